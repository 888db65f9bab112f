//! What a saved search holds, and how it is stored.

mod facts;
mod file;
mod large_values;
mod selection;

pub(crate) use facts::*;
pub(crate) use file::SavedSearch;
pub(crate) use large_values::{forget_unsafe_values, has_large_values};
pub(crate) use selection::Selection;
