//! Where a fragment stands in a word.

use crate::solve::symbols::Span;

/// One way in which the fragment fits a word.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Fit {
    /// Where the word stands among the symbols.
    pub start: u32,
    pub len: u16,
    /// Where the fragment begins in the word, in the variants that care; and `REVERSED`.
    pub at: u16,
}

/// Marks a fit of the fragment read backwards.
const REVERSED: u16 = 1 << 15;

/// The most letters in a word. Its places must stay below `REVERSED`.
pub(super) const MAX_LETTERS: usize = 10_000;

impl Fit {
    /// The empty fragment's fit.
    pub fn of(word: Span) -> Self {
        debug_assert!(word.len as usize <= MAX_LETTERS);
        Self {
            start: word.start,
            len: word.len as u16,
            at: 0,
        }
    }

    #[inline(always)]
    pub fn word(self) -> Span {
        Span {
            start: self.start,
            len: self.len.into(),
        }
    }

    /// Where the fragment begins in the word, whichever way it is read.
    #[inline(always)]
    pub fn offset(self) -> usize {
        usize::from(self.at & !REVERSED)
    }

    pub fn reverse(&mut self) {
        self.at ^= REVERSED;
    }

    #[inline(always)]
    pub fn is_reversed(self) -> bool {
        self.at & REVERSED != 0
    }
}

/// Appends to `out` each fit that `step` makes and accepts, without a branch on its answer.
#[inline(always)]
pub(super) fn keep(fits: &[Fit], out: &mut Vec<Fit>, step: impl Fn(Fit) -> (Fit, bool)) {
    /// Each fit is written to a small block on the stack, and the next overwrites one that fails.
    const BLOCK: usize = 32;
    let mut block = [Fit::default(); BLOCK];
    for chunk in fits.chunks(BLOCK) {
        let mut kept = 0;
        for &fit in chunk {
            let (next, is_kept) = step(fit);
            // The remainder changes nothing, and saves the bounds check.
            block[kept % BLOCK] = next;
            kept += usize::from(is_kept);
        }
        out.extend_from_slice(&block[..kept]);
    }
}
