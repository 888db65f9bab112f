//! The values of all splits with a rare heap, and of a sample of the others.
//!
//! The [`NearWindow`] applies the near terms, and the [`Planes`] the far ones. Both are rebuilt
//! from time to time. Terms that have come since are *loose*, and are applied one by one.
//!
//! A function that gets the values of the heaps from 0 is about the next heap.

use std::ops::Range;

use super::bundle::BLOCK;
use super::colouring::Colouring;
use super::helper::Helper;
use super::moves::{HeapMoves, Term};
use super::planes::{FarTerm, PLANE, Planes, WORD};
use super::samples::{Sample, Samples};
use super::tuning;
use super::value::StoredValue;
use super::window::NearWindow;
use crate::machine::cpu::Cpu;

#[derive(Debug, Clone, Default)]
pub(super) struct RareSplits {
    pub cpu: Cpu,
    pub colouring: Colouring,
    /// The length at which the colouring was chosen.
    coloured: usize,
    /// The sizes of the rare heaps.
    heaps: Vec<u32>,
    samples: Samples,
    pub planes: Planes,
    pub window: NearWindow,
    /// The rare heaps' terms that the window and the planes apply, and the rest.
    batched: Vec<Term>,
    loose: Vec<Term>,
    /// For each parity of a size, the small values that are common, and no sum of two common ones.
    plain: [u64; 2],
}

impl RareSplits {
    /// Chooses the colouring again, whenever the sequence has doubled.
    pub fn review_colouring<T: StoredValue>(&mut self, values: &[T], largest: usize) {
        if values.len() < 2 * self.coloured {
            return;
        }
        let last_rare = self.heaps.last().map(|&heap| heap as usize);
        let is_settled = last_rare.is_some_and(|heap| heap < self.coloured);
        self.coloured = values.len();
        if is_settled {
            return;
        }
        let best = Colouring::best(values, largest);
        if best != self.colouring {
            self.colouring = best;
            self.heaps = (1..values.len())
                .filter(|&size| best.is_rare(size, values[size].into()))
                .map(|size| size as u32)
                .collect();
            self.free_planes();
        }
    }

    /// Frees the planes. The next heap rebuilds them.
    pub fn free_planes(&mut self) {
        self.planes = Planes::default();
    }

    /// The window has the values below this.
    #[inline(always)]
    pub fn covered(&self) -> usize {
        self.planes.bound()
    }

    /// Completes the heap's set in the window, and returns its lane there.
    #[inline(always)]
    pub fn open<T: StoredValue>(
        &mut self,
        values: &[T],
        largest: usize,
        moves: &HeapMoves,
        helper: &mut Helper,
    ) -> usize {
        if !self.planes.serves(values.len(), largest) {
            self.rebuild(values, largest, moves, helper);
        }
        self.fill_window(values, moves, helper)
    }

    #[inline(always)]
    fn fill_window<T: StoredValue>(
        &mut self,
        values: &[T],
        moves: &HeapMoves,
        helper: &mut Helper,
    ) -> usize {
        let lane = self.planes.lane(values.len());
        if lane == 0 {
            self.planes.catch_up(values);
            self.planes.find(values.len(), self.cpu);
            helper.contribute(values, &mut self.planes);
            self.window.advance(self.planes.found());
        }
        for &term in &self.loose {
            if let Some(value) = moves.sum(values, term) {
                self.window.add(lane, value);
            }
        }
        lane
    }

    /// Records the last of these values.
    #[inline(always)]
    pub fn close<T: StoredValue>(&mut self, values: &[T], moves: &HeapMoves) {
        let size = values.len() - 1;
        let value = values[size].into();
        self.window.propagate(self.planes.lane(size), value);
        if size > 0 && self.colouring.is_rare(size, value) {
            self.heaps.push(size as u32);
            self.loose.push(moves.term(values, size));
        }
    }

    /// Values more heaps of the open block, up to `len` in all, for as long as the window suffices.
    #[inline(always)]
    pub fn extend_plainly<T: StoredValue>(
        &mut self,
        values: &mut Vec<T>,
        len: usize,
        moves: &HeapMoves,
    ) {
        let size = values.len();
        if self.loose.is_empty() && moves.is_large(size) {
            let lane = self.planes.lane(size - 1) + 1;
            let lanes = lane..BLOCK.min(lane + len - size);
            self.window.extend(values, lanes, moves, self.plain);
        }
    }

    /// Calls `visit` with the value of each split with a rare heap, whether it is covered or not.
    #[inline(always)]
    pub fn for_each_value<T: StoredValue>(
        &self,
        values: &[T],
        moves: &HeapMoves,
        mut visit: impl FnMut(usize),
    ) {
        for &delay in &moves.delays {
            let values = &values[..values.len().saturating_sub(delay)];
            for term in &self.batched {
                visit(values[values.len() - term.distance].into() ^ term.value);
            }
            for &term in &self.loose {
                if let Some(value) = moves.sum(values, term) {
                    visit(value);
                }
            }
        }
    }

    /// Records a split that the window lacked, by its smaller heap and the larger one's value.
    #[inline(always)]
    pub fn learn(&mut self, heap: usize, larger_value: usize) {
        let plane = self.planes.plane_of(larger_value);
        self.samples.credit(Sample { heap, plane });
    }

    #[inline(never)]
    fn rebuild<T: StoredValue>(
        &mut self,
        values: &[T],
        largest: usize,
        moves: &HeapMoves,
        helper: &mut Helper,
    ) {
        let len = values.len();
        // The next heap needs the sets of so many before it, which are computed again.
        let history = moves.delays.last().copied().unwrap_or(0);
        let last_rare = self.heaps.last().map_or(0, |&heap| heap as usize);
        let more =
            (len / tuning::SERVED_SHARE).clamp(BLOCK, last_rare.max(tuning::SHORT_SERVED_HEAPS));
        let first = len.saturating_sub(history);
        let served = first..first + (history + more).next_multiple_of(BLOCK);
        self.samples.watch(len, more, largest / PLANE + 1);
        let (near, far) = self.assign_terms(values, moves, &served);
        self.planes = Planes::new(served, largest, usual_bound(values), self.colouring, far);
        self.window = NearWindow::new(&values[..first], &near, self.covered(), history);
        self.plain = [0, 1].map(|parity| self.plain_values(parity, largest, moves));
        self.planes.catch_up(&values[..first]);
        helper.take_over(&mut self.planes);
        for size in first..len {
            let lane = self.fill_window(&values[..size], moves, helper);
            self.window.propagate(lane, values[size].into());
        }
    }

    /// The terms for a window and for planes that serve these heaps. The others become loose.
    fn assign_terms<T: StoredValue>(
        &mut self,
        values: &[T],
        moves: &HeapMoves,
        served: &Range<usize>,
    ) -> (Vec<Term>, Vec<FarTerm>) {
        let is_always_move = |term: Term| {
            let barred = moves.barred(term);
            let is_barred = barred.is_some_and(|heap| served.contains(&heap));
            term.distance < served.start && !is_barred
        };
        let mut near = Vec::new();
        let mut far = Vec::new();
        self.batched.clear();
        self.loose.clear();
        for &heap in &self.heaps {
            let term = moves.term(values, heap as usize);
            if is_always_move(term) && NearWindow::is_near(term) {
                near.push(term);
                self.batched.push(term);
            } else if is_always_move(term) && term.distance >= BLOCK {
                far.push(FarTerm { term, only: None });
                self.batched.push(term);
            } else {
                self.loose.push(term);
            }
        }
        for sample in &self.samples.chosen {
            let term = moves.term(values, sample.heap);
            if is_always_move(term) {
                let only = Some(sample.plane);
                far.push(FarTerm { term, only });
            }
        }
        (near, far)
    }

    fn plain_values(&self, parity: usize, largest: usize, moves: &HeapMoves) -> u64 {
        let mut plain = 0;
        for value in 0..self.covered().min(largest + 1).min(WORD) {
            let may_be_sum = |stones| self.colouring.may_be_common_sum(parity + stones, value);
            if !self.colouring.is_rare(parity, value) && !moves.splits.iter().any(may_be_sum) {
                plain |= 1 << value;
            }
        }
        plain
    }
}

/// A bound that nearly all recent values are below.
fn usual_bound<T: StoredValue>(values: &[T]) -> usize {
    let recent = values.iter().rev().take(tuning::RECENT_HEAPS);
    let mut recent: Vec<usize> = recent.map(|&value| value.into()).collect();
    recent.sort_unstable();
    let usual = recent.get(recent.len() * tuning::COVERED_PERCENT / 100);
    usual.map_or(0, |value| value + 1)
}
