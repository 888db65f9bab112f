//! The questions that a solver answers, each written once for every game.

pub(crate) mod check;
pub(crate) mod chosen;
mod map;
mod matches;
pub(crate) mod pattern;
mod plies;
pub(crate) mod prove;
pub(crate) mod review;
pub(crate) mod save;
mod solve;
pub(crate) mod strategy;
pub(crate) mod suggest;
mod table;
mod words;
