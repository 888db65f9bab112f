//! For a close layout: one pair at a time, from the lowest numbers up.

use super::super::layout::CLOSE;
use super::Greedy;
use crate::collections::lists::BATCH;
use crate::collections::prefetch::prefetch_all;

/// The vertices of one step.
const STEP: u32 = 1 << 10;

/// Leaves that wait. Every candidate is written, since a branch could not be predicted.
struct Stack {
    vertices: Vec<u32>,
    len: usize,
}

impl Stack {
    #[inline(always)]
    fn push_if(&mut self, is_leaf: bool, vertex: u32) {
        self.vertices[self.len] = vertex;
        self.len += usize::from(is_leaf);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<u32> {
        self.len = self.len.checked_sub(1)?;
        Some(self.vertices[self.len])
    }
}

impl Greedy<'_> {
    pub(super) fn sweep(mut self, first_leaves: Vec<u32>) {
        let len = self.neighbours.len() as u32;
        // A vertex becomes a leaf only once.
        let mut leaves = Stack {
            vertices: vec![0; len as usize + 1],
            len: 0,
        };
        for batch in first_leaves.chunks(BATCH) {
            self.neighbours.prefetch_batch(batch);
            for &leaf in batch {
                self.cover_from(leaf, &mut leaves);
            }
        }
        let step_from = |first: u32| len.min(first)..len.min(first + STEP);
        for first in (0..len).step_by(STEP as usize) {
            let ahead = step_from(first + CLOSE);
            self.neighbours.prefetch_run(ahead.clone());
            prefetch_all(&self.mates[ahead.start as usize..ahead.end as usize]);
            let mut rest = step_from(first);
            while let Some(vertex) = self.guess(&mut rest) {
                self.cover_from(vertex, &mut leaves);
            }
        }
    }

    /// Covers a vertex, and then all that this makes leaves.
    #[inline(always)]
    fn cover_from(&mut self, first: u32, leaves: &mut Stack) {
        leaves.push_if(true, first);
        while let Some(vertex) = leaves.pop() {
            self.cover(vertex, leaves);
        }
    }

    #[inline(always)]
    fn cover(&mut self, vertex: u32, leaves: &mut Stack) {
        let degree = self.close(vertex);
        if degree == 0 {
            return;
        }
        let mut best = u64::MAX;
        for &other in &self.neighbours[vertex] {
            best = best.min(self.rank(other));
        }
        let mate = best as u32;
        if !self.is_open(mate) {
            return;
        }
        self.pair(vertex, mate);
        self.tell_neighbours(mate, leaves);
        // A leaf has no other neighbour to tell.
        if degree > 1 {
            self.tell_neighbours(vertex, leaves);
        }
    }

    #[inline(always)]
    fn tell_neighbours(&mut self, covered: u32, leaves: &mut Stack) {
        for &other in &self.neighbours[covered] {
            leaves.push_if(self.lower(other), other);
        }
    }
}
