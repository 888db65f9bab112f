//! Algorithms that know no game by name.

pub(crate) mod bounds;
pub(crate) mod components;
pub(crate) mod depth_first;
pub(crate) mod explore;
pub(crate) mod forest;
pub(crate) mod forms;
pub(crate) mod impartial;
pub(crate) mod kernels;
pub(crate) mod matching;
pub(crate) mod nimbers;
pub(crate) mod octal;
pub(crate) mod pruning;
pub(crate) mod referee;
pub(crate) mod retrograde;
pub(crate) mod search;
pub(crate) mod symbols;
pub(crate) mod trails;
pub(crate) mod trie;
pub(crate) mod written;
