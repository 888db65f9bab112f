//! Positions of a small one-way network, as bit sets.
//!
//! A position is the count of each link, and the sets of places and heads still in play. A move
//! changes one count. Only when that reaches zero can anything be decided, so most moves cost a
//! few instructions, a short search for what is still in reach, and one subtraction for the key.
//!
//! Under misère, a place is *wild* while a player can win by being stuck on it. A place with a link
//! into a won place is not: nobody takes that link but to lose, so it is there to the end. On the
//! other places misère is normal play, and every reduction applies.

pub(super) mod guess;
mod layout;
mod opening;
mod play;
mod position;
mod reductions;
mod shape;
mod shrinking;
mod taming;
#[cfg(test)]
mod tests;
mod trap_credit;
mod traps;

pub(crate) use layout::{Layout, MOST_NUMBERS, NodeLink};
pub(crate) use opening::Opening;
pub(super) use position::Packed;
pub(super) use shrinking::Shrinking;
