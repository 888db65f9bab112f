//! When to value positions in full, whatever is asked.
//!
//! In some games little is pruned, and a position is asked about one value after another. While
//! such repeats are a large share of the work, each position is valued in full at its first visit.
//! What that adds stays within a fixed multiple of what the repeats cost.

/// Eagerness starts at more than one repeat for this many positions, when pruning saves little.
const POSITIONS_PER_REPEAT_TO_START: usize = 8;

/// Sums ask about many values even where pruning pays, so they must repeat more to call for it.
const POSITIONS_PER_REPEAT_TO_START_WITH_SUMS: usize = 2;

/// Eagerness itself prevents repeats, so it goes on with fewer than it took to start. This is the
/// fixed multiple.
const POSITIONS_PER_REPEAT_TO_GO_ON: usize = 16;

#[derive(Debug, Default)]
pub(super) struct Eagerness {
    pub is_on: bool,
    /// How often the moves of a position in the memo were listed again.
    pub repeats: usize,
    /// Some move has led to several parts.
    pub has_sums: bool,
}

impl Eagerness {
    /// Turns on or off, given how many positions are in the memo.
    #[inline]
    pub fn reconsider(&mut self, positions: usize) {
        let positions_per_repeat = if self.is_on {
            POSITIONS_PER_REPEAT_TO_GO_ON
        } else if self.has_sums {
            POSITIONS_PER_REPEAT_TO_START_WITH_SUMS
        } else {
            POSITIONS_PER_REPEAT_TO_START
        };
        self.is_on = positions_per_repeat * self.repeats > positions;
    }
}
