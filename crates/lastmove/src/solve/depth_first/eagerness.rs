//! When to value positions in full, whatever is asked.
//!
//! In some games little is pruned, and a position is asked about one value after another. While
//! such repeats are a large share of the work, each position is valued in full at its first visit.
//! What that adds stays within a fixed multiple of what the repeats cost.

/// Eagerness itself prevents repeats, so it goes on with fewer than it took to start: one for this
/// many positions. This is the fixed multiple.
const POSITIONS_PER_REPEAT_TO_GO_ON: usize = 16;

#[derive(Debug, Clone, Default)]
pub(crate) struct Eagerness {
    pub is_on: bool,
    /// The positions whose moves were listed, and how often those of a known one were listed again.
    positions: usize,
    repeats: usize,
}

impl Eagerness {
    /// Counts a visit. Eagerness starts at more than one repeat for so many positions.
    #[inline]
    pub fn count_visit(&mut self, is_repeat: bool, positions_per_repeat_to_start: usize) {
        self.repeats += usize::from(is_repeat);
        self.positions += usize::from(!is_repeat);
        let positions_per_repeat = if self.is_on {
            POSITIONS_PER_REPEAT_TO_GO_ON
        } else {
            positions_per_repeat_to_start
        };
        self.is_on = positions_per_repeat * self.repeats > self.positions;
    }
}
