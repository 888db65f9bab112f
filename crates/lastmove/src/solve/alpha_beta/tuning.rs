//! The constants that tune alpha-beta search. None of them can change a verdict.

/// MTD moves its guess by one point this many times, and then by doubling steps. Single steps reuse
/// the table best, but are slow to reach a distant margin.
pub(super) const SINGLE_STEP_PASSES: usize = 4;
/// A scored game turns to full valuation at one repeated visit for this many positions, where
/// narrow windows cost more in repeats than they prune.
pub(super) const POSITIONS_PER_REPEAT: usize = 1;
/// Moves are checked for a win in one while at least 1/8 of the positions end with a winner. The
/// check costs a call of the rules for each move.
pub(super) const POSITIONS_PER_DECISIVE_END: u64 = 8;
/// A higher rate adapts the move order sooner, but makes it noisier.
pub(super) const LEARNING_RATE: f32 = 0.03;
/// This many bytes of a position, at most 128, inform the move order. More see more, and slower.
pub(super) const INPUT_BYTES: usize = 80;
/// Depths that differ by this much share their killer moves, which keeps that table small.
pub(super) const KILLER_DEPTHS: usize = 256;
/// What other searches prove is kept like an entry that took 2 to this power of nodes, or more.
pub(super) const COST_OF_SHORT_PROOFS: u8 = 12;
/// Of a line of forced moves, one position in this many gets an entry.
pub(super) const LONGEST_FORCED_LINE: usize = 64;
