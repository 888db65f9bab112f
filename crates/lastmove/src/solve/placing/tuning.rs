//! The constants that tune the searches of placing games. None of them can change a verdict.

/// A square board has 8, and as many again that swap the sides.
pub(super) const MOST_SYMMETRIES: usize = 16;

// Cuts

/// The most pieces in a part of a first cut, once cuts have weighed so many moves. Larger parts decide
/// more, but their values cost more.
pub(super) const MOST_IN_PART: [(u64, u32); 3] = [(0, 30), (1 << 14, 36), (1 << 20, 42)];
/// The most pieces in a part that joins several later, and in one that only grows.
pub(super) const MOST_MERGED: u32 = 16;
pub(super) const MOST_GROWN: u32 = 30;
/// The first cuts are made in so many orders, and each side keeps so many.
pub(super) const ORDERS_TRIED: u64 = 64;
pub(super) const CUTS_KEPT: usize = 3;
/// In the order of moves, a piece that may yet be taken back counts as so much of a move.
pub(super) const WORTH_OF_SEAM: f32 = 0.125;
/// The same for each piece more that a move kills of the opponent's than of its own side's.
pub(super) const WORTH_OF_MOBILITY: f32 = 0.0625;
/// The values of parts may take 1/2 of the memory.
pub(super) const VALUES_SHARE: usize = 2;
/// So many parts are remembered as they lie.
pub(super) const RECENT_PARTS: usize = 1 << 14;

// Taking turns

/// Each search first gets so many positions.
pub(super) const FIRST_TURN_NODES: u64 = 256;
/// The plain search gets 1/16 as many positions as the other, and up to 8 more for each new shape.
pub(super) const PLAIN_SHARE: u64 = 16;
pub(super) const PLAIN_NODES_PER_SHAPE: f64 = 8.0;
/// What a position, a move that is weighed by cuts, and a new shape count towards the next poll.
pub(super) const WORK_OF_NODE: usize = 16;
pub(super) const WORK_OF_CUT: usize = 32;
pub(super) const WORK_OF_SHAPE: usize = 32;
