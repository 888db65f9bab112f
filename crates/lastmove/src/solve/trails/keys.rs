//! Zobrist hashing: a position's key is the sum of a random number for each of its features.
//!
//! Walkers and bit sets share one table, so every feature of either has a code of its own:
//!
//! ```text
//!  63     34 33      2 1    0
//! |  detail |   id    | kind |
//! ```

use crate::collections::hash::mix_wide;

// The kinds: three for walkers, and one for bit sets.
const TOKEN: u64 = 0;
const LOSING_MOVE: u64 = 1;
const ARC: u64 = 2;
const PACKED: u64 = 3;

// The details of `PACKED`.
const PACKED_LINK: u32 = 0;
const PACKED_TOKEN: u32 = 1;
const PACKED_MISERE: u32 = 2;

#[inline]
fn feature(kind: u64, id: u32, detail: u32) -> u128 {
    mix_wide((u64::from(detail) << 32 | u64::from(id)) << 2 | kind)
}

#[inline]
pub(super) fn token(place: u32, misere: bool) -> u128 {
    feature(TOKEN, place, misere.into())
}

#[inline]
pub(super) fn losing_move(node: u32) -> u128 {
    feature(LOSING_MOVE, node, 0)
}

#[inline]
pub(super) fn arc(arc: usize, count: u32) -> u128 {
    feature(ARC, arc as u32, count)
}

/// Odd, so that its multiples by different counts differ.
#[inline]
pub(super) fn packed_link(arc: u32) -> u128 {
    feature(PACKED, arc, PACKED_LINK) | 1
}

#[inline]
pub(super) fn packed_token(place: u32) -> u128 {
    feature(PACKED, place, PACKED_TOKEN) | 1
}

#[inline]
pub(super) fn packed_misere(place: u32) -> u128 {
    feature(PACKED, place, PACKED_MISERE)
}
