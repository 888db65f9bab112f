//! The questions that a solver answers, each written once for every game.

pub(crate) mod check;
mod map;
pub(crate) mod pattern;
mod plies;
pub(crate) mod portion;
pub(crate) mod prove;
pub(crate) mod review;
pub(crate) mod save;
mod solve;
mod stake;
pub(crate) mod strategy;
pub(crate) mod suggest;
mod table;
mod words;
