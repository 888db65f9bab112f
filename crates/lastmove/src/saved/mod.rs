//! What a saved search holds, and how it is stored.

mod facts;
mod file;
mod selection;

pub(crate) use facts::*;
pub(crate) use file::SavedSearch;
pub(crate) use selection::Selection;
