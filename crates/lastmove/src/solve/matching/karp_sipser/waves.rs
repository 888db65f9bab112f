//! For scattered numbers: all leaves at once, and then all that this makes leaves.

use std::hint::select_unpredictable;

use super::super::vertex_set::VertexSet;
use super::Greedy;
use crate::collections::NONE;
use crate::collections::keep::keep;
use crate::collections::lists::BATCH;
use crate::collections::prefetch::prefetch;
use crate::solve::matching::tuning;

impl Greedy<'_> {
    pub(super) fn in_waves(mut self, mut wave: Vec<u32>) {
        let len = self.neighbours.len() as u32;
        let mut covered = Vec::new();
        let mut edges = Vec::new();
        // Each guess comes from its own stretch of the vertices.
        let stretch = len.div_ceil(tuning::GUESSES).max(1);
        let mut stretches: Vec<_> = (0..len)
            .step_by(stretch as usize)
            .map(|first| first..len.min(first + stretch))
            .collect();
        loop {
            keep(&mut wave, |vertex| self.is_open(vertex));
            if wave.is_empty() {
                wave.extend(stretches.iter_mut().filter_map(|rest| self.guess(rest)));
            }
            if wave.is_empty() {
                return;
            }
            self.sort_if_dense(&mut wave);
            for batch in wave.chunks(BATCH) {
                self.neighbours.flatten(batch, &mut edges);
                self.keep_least(&mut edges);
                self.match_along(&edges, &mut covered);
            }
            wave.clear();
            self.sort_if_dense(&mut covered);
            for batch in covered.chunks(BATCH) {
                self.neighbours.flatten(batch, &mut edges);
                self.lower_degrees(&edges, &mut wave);
            }
            covered.clear();
        }
    }

    fn sort_if_dense(&self, vertices: &mut Vec<u32>) {
        if vertices.len() >= self.neighbours.len() / tuning::DENSE_SHARE {
            let mut set = VertexSet::new(self.neighbours.len());
            for vertex in vertices.drain(..) {
                set.add(vertex);
            }
            set.append_to(vertices);
        }
    }

    /// Keeps one edge of each vertex: that to its open neighbour of least degree, if it has any.
    #[inline(always)]
    fn keep_least(&self, edges: &mut Vec<[u32; 2]>) {
        for &[_, other] in edges.iter() {
            prefetch(self.degrees, other as usize);
        }
        let mut kept = 0;
        let mut last = NONE;
        let mut best = 0;
        for index in 0..edges.len() {
            let [vertex, other] = edges[index];
            let worst = u64::MAX << 32 | u64::from(other);
            let rank = select_unpredictable(other == vertex, worst, self.rank(other));
            let is_first = vertex != last;
            best = select_unpredictable(is_first, rank, rank.min(best));
            kept += usize::from(is_first);
            edges[kept - 1] = [vertex, best as u32];
            last = vertex;
        }
        edges.truncate(kept);
    }

    /// Matches the ends of those edges, and lists the ones whose neighbours must be told.
    #[inline(always)]
    fn match_along(&mut self, edges: &[[u32; 2]], covered: &mut Vec<u32>) {
        for &end in edges.as_flattened() {
            prefetch(self.mates, end as usize);
        }
        for &[vertex, least] in edges {
            let degree = self.close(vertex);
            if degree == 0 {
                continue;
            }
            // Another of the batch may have taken the least.
            let is_open = |other: &u32| self.is_open(*other);
            let any_other = || self.neighbours[vertex].iter().copied().find(is_open);
            let Some(mate) = Some(least).filter(is_open).or_else(any_other) else {
                continue;
            };
            self.pair(vertex, mate);
            covered.push(mate);
            // A leaf has no other neighbour to tell.
            if degree > 1 {
                covered.push(vertex);
            }
        }
    }

    /// Takes one neighbour from each edge's far end, and lists those that become leaves. Every one
    /// is written, since a branch could not be predicted.
    #[inline(always)]
    fn lower_degrees(&mut self, edges: &[[u32; 2]], leaves: &mut Vec<u32>) {
        for &[_, vertex] in edges {
            prefetch(self.degrees, vertex as usize);
        }
        let mut end = leaves.len();
        leaves.resize(end + edges.len(), 0);
        for &[_, vertex] in edges {
            leaves[end] = vertex;
            end += usize::from(self.lower(vertex));
        }
        leaves.truncate(end);
    }
}
