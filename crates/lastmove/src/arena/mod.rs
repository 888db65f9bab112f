//! The traits between the verbs and the games. Dynamic dispatch ends here.
//!
//! Every game implements [`Play`] and [`Arena`]. Each other trait is an ability that some games
//! have, and that a verb asks the [`Arena`] for.

mod advice_guide;
mod play;
mod proofs;
mod question;
mod saving;
mod strategy;
mod verdicts;
mod views;

pub(crate) use advice_guide::AdviceGuide;
pub(crate) use play::Play;
pub(crate) use proofs::{Proofs, prove_by_positions};
pub(crate) use question::Question;
pub(crate) use saving::SavedSearches;
pub(crate) use strategy::{CheatSheets, Guidance, Guide, Strategies};
pub(crate) use verdicts::{Arena, Scope};
pub(crate) use views::{Maps, Remainder, WordLists};
