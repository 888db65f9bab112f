//! Traps are looked for at every position while that pays, and otherwise now and then.

/// A trap that is found pays for this many vain looks.
const WORTH: i32 = 48;

/// Without credit, looks are this many positions apart.
const PAUSE: i32 = 24;

/// Credit is capped, so that looking stops soon after the traps do.
const MOST: i32 = 16 * WORTH;

/// The looks that are paid for; or below zero, the positions since the last look.
#[derive(Debug, Clone, Copy)]
pub(super) struct TrapCredit(i32);

impl TrapCredit {
    pub const FIRST: Self = Self(WORTH);

    /// Counts a position, and returns whether to look at it.
    #[inline(always)]
    pub fn allows_look(&mut self) -> bool {
        self.0 -= 1;
        self.0 >= 0 || self.0 <= -PAUSE
    }

    #[inline(always)]
    pub fn note_look(&mut self, has_found_trap: bool) {
        let earned = if has_found_trap { WORTH } else { 0 };
        self.0 = (self.0.max(0) + earned).min(MOST);
    }
}
