//! Decides when a search should find each position's exact value, whatever it was asked.
//!
//! In some games little is pruned, and the same position is searched again for one question after
//! another. While such repeats are a large share of the work, it is cheaper to value each position
//! in full at its first visit.

use super::tuning;

#[derive(Debug, Clone, Default)]
pub(crate) struct FullValuation {
    pub is_on: bool,
    /// How many visits were to new positions, and how many to ones that the table knew.
    positions: usize,
    repeats: usize,
}

impl FullValuation {
    /// Counts a visit. Full valuation starts once repeats exceed the given rate.
    #[inline]
    pub fn count_visit(&mut self, is_repeat: bool, positions_per_repeat_to_start: usize) {
        self.repeats += usize::from(is_repeat);
        self.positions += usize::from(!is_repeat);
        let positions_per_repeat = if self.is_on {
            tuning::POSITIONS_PER_REPEAT_TO_GO_ON
        } else {
            positions_per_repeat_to_start
        };
        self.is_on = positions_per_repeat * self.repeats > self.positions;
    }
}
