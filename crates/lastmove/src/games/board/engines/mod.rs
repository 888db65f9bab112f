//! The engines as specialists: each takes a ruleset's positions, and gives its proofs to the checker.

pub(super) mod duels;
pub(super) mod hex;
pub(super) mod impartial;
pub(super) mod lines;
pub(super) mod partisan;
pub(super) mod pieces;
pub(super) mod sowing;
