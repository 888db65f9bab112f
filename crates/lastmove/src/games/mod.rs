//! The games: each one's rules, and which method fits which position.

pub(crate) mod chain;
pub(crate) mod geography;
pub(crate) mod ghost;
mod letters;
pub(crate) mod token;
