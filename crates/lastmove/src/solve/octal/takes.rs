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

impl Take {
    /// Whether it may leave two heaps.
    pub(super) fn may_split(&self) -> bool {
        self.leaves[2]
    }

    /// Whether it may leave no heap, or one.
    pub(super) fn may_leave_whole(&self) -> bool {
        self.leaves[0] || self.leaves[1]
    }
}

impl Takes {
    pub fn splits(&self) -> bool {
        self.takes.iter().any(Take::may_split)
    }
}
