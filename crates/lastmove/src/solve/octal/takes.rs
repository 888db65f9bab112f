//! The rules of a take-and-break game.

/// Taking `stones` from a heap, and whether that may leave no heap, one or two.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Take {
    pub stones: u64,
    pub leaves: [bool; 3],
}

#[derive(Debug, Clone)]
pub(crate) struct Takes {
    pub takes: Vec<Take>,
    /// The two heaps of a split must differ, as in Grundy's game. No theorem proves a period then.
    pub unequal: bool,
    /// Values are misère outcomes of a single heap: 0 loses and 1 wins. No heap may split then.
    pub misere: bool,
}

impl Takes {
    pub fn splits(&self) -> bool {
        self.takes.iter().any(|take| take.leaves[2])
    }

    pub(super) fn most_taken(&self) -> u64 {
        self.takes.iter().map(|take| take.stones).max().unwrap_or(0)
    }

    /// The stones of the takes that may leave so many heaps, in ascending order.
    pub(super) fn leaving(&self, heaps: usize) -> Vec<usize> {
        let allowed = self.takes.iter().filter(|take| take.leaves[heaps]);
        // No heap that is computed has more.
        let mut stones: Vec<usize> = allowed
            .filter_map(|take| usize::try_from(take.stones).ok())
            .collect();
        stones.sort_unstable();
        stones
    }
}
