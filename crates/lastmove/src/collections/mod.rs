//! Containers that both the readers and the algorithms use.

pub(crate) mod bits;
pub(crate) mod cells;
pub(crate) mod exact_table;
pub(crate) mod hash;
pub(crate) mod huge_pages;
pub(crate) mod keep;
pub(crate) mod labels;
pub(crate) mod lists;
pub(crate) mod numbering;
pub(crate) mod prefetch;
pub(crate) mod spelling;
pub(crate) mod strings;
pub(crate) mod union_find;

/// An absent entry in a flat array of numbers, where an `Option` would double the size.
pub(crate) const NONE: u32 = u32::MAX;
