//! The constants that tune the search for nimbers. None of them can change a verdict.

/// This many moves are looked up together. More overlap more reads of memory, but waste work after
/// a move that answers the question.
pub(super) const BATCH: usize = 6;
/// Full valuation looks up every move anyway, so its batch is bounded only by the cache.
pub(super) const FULL_VALUATION_BATCH: usize = 64;
/// Full valuation starts at one repeated visit for this many positions, where pruning saves little.
pub(super) const POSITIONS_PER_REPEAT: usize = 8;
/// Sums repeat visits even where pruning pays, so they need more repeats to start it.
pub(super) const POSITIONS_PER_REPEAT_WITH_SUMS: usize = 2;
/// A move that may well have the wanted value counts as this many times cheaper. A higher factor
/// tries likely moves before cheap ones.
pub(super) const LIKELY_DISCOUNT: f32 = 8.0;
