//! What a saved search holds, and how it is stored.

pub(crate) mod facts;
mod file;
pub(crate) mod selection;

pub(crate) use facts::{
    Facts, Fingerprint, Fingerprinter, Identity, Named, NimberFact, Witness, stored_seat,
};
pub(crate) use file::SavedSearch;
pub(crate) use selection::Selection;
