//! For local numbers: one pair at a time, from the lowest numbers up.

use std::ops::Range;

use super::Greedy;
use crate::collections::prefetch::prefetch_all;
use crate::solve::matching::tuning;

/// Leaves that wait. Every candidate is written, since a branch could not be predicted.
struct LeafStack {
    vertices: Vec<u32>,
    len: usize,
}

impl LeafStack {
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
        let mut leaves = LeafStack {
            vertices: vec![0; len as usize + 1],
            len: 0,
        };
        let mut first_leaves = first_leaves.into_iter().peekable();
        for first in (0..len).step_by(tuning::SWEEP_STEP as usize) {
            self.prefetch_ahead_of(first);
            while let Some(leaf) = first_leaves.next_if(|&leaf| leaf < first + tuning::SWEEP_STEP) {
                self.cover_from(leaf, &mut leaves);
            }
        }
        for first in (0..len).step_by(tuning::SWEEP_STEP as usize) {
            self.prefetch_ahead_of(first);
            let mut rest = self.step_from(first);
            while let Some(vertex) = self.guess(&mut rest) {
                self.cover_from(vertex, &mut leaves);
            }
        }
    }

    #[inline(always)]
    fn step_from(&self, first: u32) -> Range<u32> {
        let len = self.neighbours.len() as u32;
        len.min(first)..len.min(first + tuning::SWEEP_STEP)
    }

    /// Prefetches a step that is far enough ahead for this one not to touch it.
    #[inline(always)]
    fn prefetch_ahead_of(&self, first: u32) {
        let ahead = self.step_from(first + 2 * tuning::CLOSE);
        prefetch_all(&self.mates[ahead.start as usize..ahead.end as usize]);
        self.neighbours.prefetch_run(ahead);
    }

    /// Covers a vertex, and then all that this makes leaves.
    #[inline(always)]
    fn cover_from(&mut self, first: u32, leaves: &mut LeafStack) {
        leaves.push_if(true, first);
        while let Some(vertex) = leaves.pop() {
            self.cover(vertex, leaves);
        }
    }

    #[inline(always)]
    fn cover(&mut self, vertex: u32, leaves: &mut LeafStack) {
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
    fn tell_neighbours(&mut self, covered: u32, leaves: &mut LeafStack) {
        for &other in &self.neighbours[covered] {
            leaves.push_if(self.lower(other), other);
        }
    }
}
