//! Traps are looked for at every position while that pays, and otherwise now and then.

use crate::solve::trails::tuning;

/// The looks that are paid for; or below zero, the positions since the last look.
#[derive(Debug, Clone, Copy)]
pub(super) struct TrapCredit(i32);

impl TrapCredit {
    pub const FIRST: Self = Self(tuning::LOOKS_PER_TRAP);

    /// Counts a position, and returns whether to look at it.
    #[inline(always)]
    pub fn allows_look(&mut self) -> bool {
        self.0 -= 1;
        self.0 >= 0 || self.0 <= -tuning::TRAP_PAUSE
    }

    #[inline(always)]
    pub fn note_look(&mut self, has_found_trap: bool) {
        let earned = if has_found_trap {
            tuning::LOOKS_PER_TRAP
        } else {
            0
        };
        self.0 = (self.0.max(0) + earned).min(tuning::MOST_TRAP_CREDIT);
    }
}
