//! Algorithms that know no game by name.

pub(crate) mod forest;
pub(crate) mod matches;
pub(crate) mod trie;
pub(crate) mod union_find;
