//! Algorithms that know no game by name.

pub(crate) mod alpha_beta;
pub(crate) mod array;
mod busy;
pub(crate) mod components;
pub(crate) mod depth_first;
pub(crate) mod dfpn;
pub(crate) mod expansion;
pub(crate) mod explicit_graph;
pub(crate) mod explore;
pub(crate) mod forest;
pub(crate) mod forms;
pub(crate) mod grundy;
pub(crate) mod kernels;
pub(crate) mod lookahead;
pub(crate) mod matching;
pub(crate) mod monte_carlo;
pub(crate) mod nimbers;
pub(crate) mod octal;
pub(crate) mod retrograde;
pub(crate) mod successors;
pub(crate) mod symbols;
pub(crate) mod trails;
pub(crate) mod trie;
