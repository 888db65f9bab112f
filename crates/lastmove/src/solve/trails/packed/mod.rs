//! Positions of a small one-way network under normal play, as bit sets.
//!
//! A position is the count of each link, and the sets of places and heads still in play. A move
//! changes one count. Only when that reaches zero can anything be decided, so most moves cost a
//! few instructions, a short search for what is still in reach, and one subtraction for the key.

mod bits;
mod layout;
mod play;
mod position;
mod reductions;
mod shape;
mod shrinking;
#[cfg(test)]
mod tests;
mod trap_credit;
mod traps;

pub(super) use bits::WIDEST;
pub(super) use layout::{Layout, MOST_NUMBERS};
pub(super) use position::Packed;
pub(super) use shrinking::Shrinking;
