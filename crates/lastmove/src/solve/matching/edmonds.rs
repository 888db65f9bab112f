//! Edmonds's algorithm, with trees growing from all uncovered vertices at once.

use super::forest::{AlternatingForest, TreeLabel};
use super::tiles::Tiles;
use super::tuning;
use crate::collections::keep::keep;
use crate::collections::lists::{BATCH, Lists};
use crate::collections::prefetch::prefetch;

pub(super) struct Edmonds<'a> {
    pub neighbours: &'a Lists,
    pub forest: AlternatingForest,
    /// Even vertices whose edges are still to be followed.
    pub queue: Vec<u32>,
    /// A vertex of each tree that has been augmented, and is still to be freed.
    augmented: Vec<u32>,
    /// For each root, how many of its tree's odd vertices blossoms have made even.
    shrunk: Vec<u32>,
    /// A tree that has shrunk more than `large` vertices has a blossom that is worth adding ears
    /// to.
    large: u32,
    large_blossom: Option<u32>,
}

impl<'a> Edmonds<'a> {
    pub fn new(neighbours: &'a Lists, mates: Vec<u32>) -> Self {
        let len = mates.len();
        let is_well_connected = neighbours.items.len() >= tuning::LEAST_DEGREE_FOR_EARS * len;
        let large = if is_well_connected {
            len as u32 / tuning::LARGE_BLOSSOM_SHARE
        } else {
            u32::MAX
        };
        let forest = AlternatingForest::new(mates);
        Self {
            neighbours,
            queue: forest.roots(),
            forest,
            augmented: Vec::new(),
            shrunk: vec![0; len],
            large,
            large_blossom: None,
        }
    }

    /// Runs to the end. It does all that it can in one tile of 2^`tile_bits` vertices at a time.
    pub fn finish(mut self, tile_bits: u32) -> AlternatingForest {
        let mut tiles = Tiles::new(self.neighbours.len(), tile_bits);
        tiles.hold_back(&mut self.queue);
        let mut edges = Vec::new();
        while let Some(mut wave) = tiles.next_turn() {
            while !wave.is_empty() {
                tiles.hold_back(&mut wave);
                self.follow_wave(&wave, &mut edges);
                if self.queue.is_empty() {
                    self.dissolve_augmented();
                }
                wave.clear();
                std::mem::swap(&mut wave, &mut self.queue);
            }
        }
        self.forest
    }

    fn follow_wave(&mut self, wave: &[u32], edges: &mut Vec<[u32; 2]>) {
        for (index, batch) in wave.chunks(BATCH).enumerate() {
            self.follow_batch(batch, edges);
            if let Some(large_blossom) = self.large_blossom.take()
                && self.forest.is_active(self.forest.label(large_blossom))
            {
                self.queue.extend(&wave[index * BATCH + batch.len()..]);
                // Doubling bounds the number of sweeps.
                self.large = 2 * self.large + 1;
                self.add_ears(large_blossom);
                return;
            }
        }
    }

    /// Prefetches in stages, each of which needs the one before, and then does the work.
    fn follow_batch(&mut self, evens: &[u32], edges: &mut Vec<[u32; 2]>) {
        if evens.len() < tuning::LEAST_BATCH {
            for &even in evens {
                for &other in &self.neighbours[even] {
                    self.follow_edge(even, other);
                }
            }
            return;
        }
        let forest = &self.forest;
        self.neighbours.flatten(evens, edges);
        for &[_, other] in edges.iter() {
            prefetch(&forest.labels, other as usize);
        }
        keep(edges, |[_, other]| {
            let label = forest.label(other);
            label.is_even() | (label == TreeLabel::OUTSIDE)
        });
        for &[even, other] in edges.iter() {
            prefetch(&forest.mates, other as usize);
            if forest.label(other).is_even() {
                prefetch(&forest.parents, other as usize);
                prefetch(&forest.bases, other as usize);
                prefetch(&forest.bases, even as usize);
            }
        }
        for &[_, other] in edges.iter() {
            let mate = forest.mate(other) as usize;
            prefetch(&forest.labels, mate);
            prefetch(&forest.parents, mate);
        }
        for &[even, other] in edges.iter() {
            self.follow_edge(even, other);
        }
    }

    #[inline(always)]
    fn follow_edge(&mut self, even: u32, other: u32) {
        let forest = &mut self.forest;
        let label = forest.label(even);
        let is_active = |label| self.augmented.is_empty() || forest.is_active(label);
        // While it waited, its tree may have been augmented, and another may have taken it.
        if !label.is_even() || !is_active(label) {
            return;
        }
        let found = forest.label(other);
        if found == TreeLabel::OUTSIDE {
            self.queue.push(forest.grow(even, other));
        } else if found == label {
            let before = self.queue.len();
            forest.shrink(even, other, &mut self.queue);
            let shrunk = &mut self.shrunk[label.root() as usize];
            *shrunk += (self.queue.len() - before) as u32;
            if *shrunk > self.large {
                self.large_blossom = Some(even);
            }
        } else if found.is_even() && is_active(found) {
            forest.augment(even, other);
            self.augmented.extend([even, other]);
        }
    }

    /// Frees the vertices of augmented trees, and lets active trees grow into them.
    fn dissolve_augmented(&mut self) {
        // All contacts are found before any tree grows. Otherwise one tree would flood the whole
        // region, only to be dissolved again.
        let mut contacts = Vec::new();
        for members in std::mem::take(&mut self.augmented).chunks(tuning::TREES_FREED_TOGETHER) {
            self.free_trees(members, &mut contacts);
        }
        for [even, vertex] in contacts {
            // If it has just joined as even, its own turn finds this edge.
            if self.forest.label(vertex) == TreeLabel::OUTSIDE {
                self.queue.push(self.forest.grow(even, vertex));
            }
        }
    }

    /// Frees the augmented trees that these vertices are in or touch, and notes the edges that lead
    /// into them from even vertices of active trees.
    fn free_trees(&mut self, members: &[u32], contacts: &mut Vec<[u32; 2]>) {
        let forest = &mut self.forest;
        let mut freed = Vec::new();
        for &member in members {
            if forest.label(member) != TreeLabel::OUTSIDE {
                forest.free(member);
                freed.push(member);
            }
        }
        let mut edges = Vec::new();
        let mut done = 0;
        while done < freed.len() {
            let end = freed.len().min(done + BATCH);
            self.neighbours.flatten(&freed[done..end], &mut edges);
            done = end;
            for &[_, other] in &edges {
                prefetch(&forest.labels, other as usize);
                prefetch(&forest.bases, other as usize);
            }
            keep(&mut edges, |[_, other]| {
                forest.label(other) != TreeLabel::OUTSIDE
            });
            for &[vertex, other] in &edges {
                let label = forest.label(other);
                if label == TreeLabel::OUTSIDE {
                    continue;
                }
                if !forest.is_active(label) {
                    forest.free(other);
                    freed.push(other);
                } else if label.is_even() {
                    contacts.push([other, vertex]);
                }
            }
        }
    }
}
