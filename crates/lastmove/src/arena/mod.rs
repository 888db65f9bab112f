//! The traits between the verbs and the games. Dynamic dispatch ends here.
//!
//! Every game implements [`Play`] and [`Arena`]. Each other trait is an ability that some games
//! have, and that a verb asks the [`Arena`] for.

mod advice_guide;
mod map;
mod play;
mod proofs;
mod remainder;
mod saving;
mod sheets;
mod strategy;
mod verdicts;
mod words;

pub(crate) use advice_guide::AdviceGuide;
pub(crate) use map::Maps;
pub(crate) use play::Play;
pub(crate) use proofs::{Proofs, prove_by_positions};
pub(crate) use remainder::Remainder;
pub(crate) use saving::SavedSearches;
pub(crate) use sheets::CheatSheets;
pub(crate) use strategy::{Guidance, Guide, Strategies};
pub(crate) use verdicts::{Arena, Scope};
pub(crate) use words::WordLists;
