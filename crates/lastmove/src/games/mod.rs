//! The games: each one's rules, and which method fits which position.

pub(crate) mod board;
pub(crate) mod chain;
pub(crate) mod custom;
pub(crate) mod geography;
pub(crate) mod ghost;
pub(crate) mod heaps;
pub mod judge;
mod letters;
#[cfg(feature = "lua")]
pub(crate) mod script;
pub(crate) mod token;
