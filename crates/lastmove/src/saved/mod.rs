//! What a saved search holds.

pub(crate) mod facts;
pub(crate) mod merge;
pub(crate) mod selection;
