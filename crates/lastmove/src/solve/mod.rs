//! Algorithms that know no game by name.

pub(crate) mod forest;
pub(crate) mod matches;
mod prefetch;
pub(crate) mod trie;
pub(crate) mod union_find;
