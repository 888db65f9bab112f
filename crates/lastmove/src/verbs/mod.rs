//! The questions that a solver answers, each written once for every game.

mod map;
pub(crate) mod pattern;
mod plies;
pub(crate) mod review;
mod solve;
mod stake;
pub(crate) mod strategy;
pub(crate) mod suggest;
mod table;
