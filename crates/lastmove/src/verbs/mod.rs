//! The questions that a solver answers, each written once for every game.

pub(crate) mod check;
pub(crate) mod chosen;
pub(crate) mod formula;
mod map;
mod matches;
pub(crate) mod pattern;
mod plies;
pub(crate) mod prove;
pub(crate) mod review;
mod sample;
pub(crate) mod save;
mod solve;
pub(crate) mod strategy;
pub(crate) mod suggest;
mod table;
pub mod value;
mod words;
