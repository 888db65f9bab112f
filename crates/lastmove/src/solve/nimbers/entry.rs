//! What can be asked of a position's Grundy value, and what is known of it.

use crate::saved::NimberFact;
use crate::solve::depth_first::Knowledge;

/// How many values, from the least possible one up, an entry can rule out one by one.
const WINDOW: u32 = u16::BITS;

/// Either "what is the value?" or "is the value n?". An enum would be twice as wide.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct NimberQuestion(u32);

impl NimberQuestion {
    /// Asks for the value itself. It is encoded as a question about a number above every value and
    /// every window, which only an exact entry can answer.
    pub const VALUE: Self = Self(u32::MAX);

    #[inline]
    pub fn whether(value: u32) -> Self {
        Self(value)
    }

    /// The value asked about, which means nothing for [`Self::VALUE`].
    #[inline]
    pub fn value(self) -> u32 {
        self.0
    }

    /// Whether every entry has a bit for this value, and so can rule it out before lower ones.
    #[inline]
    pub fn fits_every_window(self) -> bool {
        self.0 < WINDOW
    }

    /// Whether one of these values, a bit each, is the one asked about.
    #[inline]
    pub fn is_among(self, values: u128) -> bool {
        values & 1u128.unbounded_shl(self.0) != 0
    }
}

/// What is known of a position's value.
///
/// ```text
/// value       0 .. least-1 | least  least+1 .. least+15 | above
/// ruled out   all          | bit 0  bit 1   .. bit 15   | not known
/// ```
///
/// Bit 0 is always clear: when `least` is ruled out, the window slides up.
pub(crate) type NimberEntry = NimberFact;

/// All that two facts about one position say.
pub(crate) fn merge_facts(one: NimberFact, other: NimberFact) -> NimberFact {
    let mut entry = NimberEntry::of_saved(one);
    entry.merge(NimberEntry::of_saved(other));
    entry
}

impl Knowledge for NimberEntry {
    type Question = NimberQuestion;
    type Stored = Self;

    #[inline]
    fn answers(self, question: NimberQuestion) -> bool {
        self.equals(question.0).is_some()
    }

    #[inline]
    fn merge(&mut self, mut other: Self) {
        if self.is_exact {
            return;
        }
        if other.is_exact || other.least > self.least {
            std::mem::swap(self, &mut other);
        }
        if !self.is_exact {
            let ruled_out = u128::from(other.ruled_out).unbounded_shr(self.least - other.least);
            self.rule_out_from_least(ruled_out);
        }
    }
}

impl NimberEntry {
    /// Clears bit 0, which a file may have set.
    pub fn of_saved(mut fact: NimberFact) -> Self {
        fact.ruled_out &= !1;
        fact
    }

    /// Whether the position has this value, if that is known.
    pub fn equals(self, value: u32) -> Option<bool> {
        let is_ruled_out = value
            .checked_sub(self.least)
            .is_none_or(|above| above < WINDOW && self.ruled_out >> above & 1 == 1);
        if self.is_exact {
            Some(value == self.least)
        } else {
            is_ruled_out.then_some(false)
        }
    }

    /// Rules out the value i for each bit i. Those that end up above the window are forgotten.
    pub fn rule_out_all(&mut self, values: u128) {
        self.rule_out_from_least(values.unbounded_shr(self.least));
    }

    pub fn rule_out(&mut self, value: u32) {
        // A value below `least` wraps round, and is shifted out.
        self.rule_out_from_least(1u128.unbounded_shl(value.wrapping_sub(self.least)));
    }

    /// Rules out `least + i` for each bit i, and slides the window.
    #[inline]
    fn rule_out_from_least(&mut self, values: u128) {
        let values = values | u128::from(self.ruled_out);
        let skipped = values.trailing_ones();
        self.least += skipped;
        self.ruled_out = values.unbounded_shr(skipped) as u16;
    }
}
