//! Positions of a small one-way network, as bit sets.
//!
//! A position is the count of each link, and the sets of places and heads still in play. A move
//! changes one count. Only when that reaches zero can anything be decided, so most moves cost a
//! few instructions, a short search for what is still in reach, and one subtraction for the key.
//!
//! A player who is stuck wins on a *misère place*, and loses on a *normal* one. Under misère play,
//! a place with a link into a won place counts as normal: nobody takes that link except to lose, so
//! it stays to the end. Every reduction applies to normal places.

mod layout;
pub(super) mod mcts;
mod misere;
mod network;
mod opening;
mod per_job;
mod play;
mod position;
mod reductions;
#[cfg(test)]
mod tests;
mod traps;

pub(crate) use layout::{BitLayout, MOST_NUMBERS, NodeLink};
pub(crate) use opening::Opening;
pub(super) use per_job::PerJobSpace;
pub(super) use position::PackedPosition;
