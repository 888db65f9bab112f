//! The moves from a heap, sorted by how many heaps they leave.
//!
//! A function that gets the values of the heaps from 0 is about the next heap.

use super::takes::Takes;
use super::value::StoredValue;

/// A split that leaves a fixed smaller heap, after taking the fewest stones that allow one. It
/// gives every heap n the value `G(n - distance) ^ value`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Term {
    pub distance: usize,
    pub value: usize,
}

#[derive(Debug, Clone)]
pub(super) struct HeapMoves {
    /// The stones of the takes that may leave no heap, one and two, each in ascending order.
    clearings: Vec<usize>,
    pub shortenings: Vec<usize>,
    pub splits: Vec<usize>,
    /// How many more stones each of the splits takes than the first. It leaves what the first
    /// leaves of a heap that is so much smaller, so the terms serve all of them.
    pub delays: Vec<usize>,
    pub unequal: bool,
    pub misere: bool,
}

impl HeapMoves {
    pub fn new(takes: &Takes) -> Self {
        let splits = takes.leaving(2);
        Self {
            clearings: takes.leaving(0),
            shortenings: takes.leaving(1),
            delays: splits.iter().map(|stones| stones - splits[0]).collect(),
            splits,
            unequal: takes.unequal,
            misere: takes.misere,
        }
    }

    /// Whether all shortenings are moves from this heap on, and no clearing is.
    #[inline(always)]
    pub fn is_large(&self, size: usize) -> bool {
        self.clearings.last().max(self.shortenings.last()) < Some(&size)
    }

    /// Calls `visit` with the value of each move that does not split.
    #[inline(always)]
    pub fn for_each_unsplit<T: StoredValue>(&self, values: &[T], mut visit: impl FnMut(usize)) {
        let size = values.len();
        if self.clearings.last() >= Some(&size) && self.clearings.binary_search(&size).is_ok() {
            visit(values[0].into());
        }
        for &stones in &self.shortenings {
            if stones >= size {
                break;
            }
            visit(values[size - stones].into());
        }
    }

    /// The term that leaves this heap as one of the two.
    pub fn term<T: StoredValue>(&self, values: &[T], heap: usize) -> Term {
        Term {
            distance: heap + self.splits[0],
            value: values[heap].into(),
        }
    }

    /// The heap that a term would cut into equal halves, where that is no move.
    #[inline(always)]
    pub fn barred(&self, term: Term) -> Option<usize> {
        self.unequal.then(|| 2 * term.distance - self.splits[0])
    }

    /// The value that a term gives, if it is a move.
    #[inline(always)]
    pub fn sum<T: StoredValue>(&self, values: &[T], term: Term) -> Option<usize> {
        let size = values.len();
        let is_move = term.distance < size && self.barred(term) != Some(size);
        is_move.then(|| values[size - term.distance].into() ^ term.value)
    }
}
