//! Edmonds's algorithm, with trees growing from all uncovered vertices at once.

use super::forest::{Forest, Tag};
use super::tiles::Tiles;
use crate::collections::NONE;
use crate::collections::keep::keep;
use crate::collections::lists::{BATCH, Lists};
use crate::collections::prefetch::prefetch;

/// With fewer vertices, asking for their memory costs more than it saves.
const LEAST_BATCH: usize = 4;

/// Enough to fill batches, and few enough to stay in the cache.
const TREES_FREED_TOGETHER: usize = 32;

/// Sweeps for ears pay from this average degree on, once a tree has shrunk one of this many
/// vertices.
const LEAST_DEGREE: usize = 4;
const LARGE_SHARE: u32 = 25;

pub(super) struct Grower<'a> {
    pub neighbours: &'a Lists,
    pub forest: Forest,
    /// Even vertices whose edges are still to be followed.
    pub queue: Vec<u32>,
    /// A vertex of each tree that has fallen, and is still to be freed.
    fallen: Vec<u32>,
    /// For each root, how many of its tree's odd vertices blossoms have made even.
    shrunk: Vec<u32>,
    /// Once a tree has shrunk more than `large` vertices, `ripe` is in a blossom to add ears to.
    large: u32,
    ripe: Option<u32>,
}

impl<'a> Grower<'a> {
    pub fn new(neighbours: &'a Lists, mates: Vec<u32>) -> Self {
        let len = mates.len();
        let is_well_connected = neighbours.items.len() >= LEAST_DEGREE * len;
        let large = if is_well_connected {
            len as u32 / LARGE_SHARE
        } else {
            u32::MAX
        };
        let is_root = |&vertex: &u32| mates[vertex as usize] == NONE;
        Self {
            neighbours,
            queue: (0..len as u32).filter(is_root).collect(),
            forest: Forest::new(mates),
            fallen: Vec::new(),
            shrunk: vec![0; len],
            large,
            ripe: None,
        }
    }

    /// Does all that can be done in one tile, of 2^`tile_bits` vertices, before it goes to the
    /// next.
    pub fn finish(mut self, tile_bits: u32) -> Forest {
        let mut tiles = Tiles::new(self.neighbours.len(), tile_bits);
        tiles.hold_back(&mut self.queue);
        let mut edges = Vec::new();
        while let Some(mut wave) = tiles.next_turn() {
            while !wave.is_empty() {
                tiles.hold_back(&mut wave);
                self.follow_wave(&wave, &mut edges);
                if self.queue.is_empty() {
                    self.hand_over_fallen();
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
            if let Some(ripe) = self.ripe.take()
                && self.forest.is_standing(self.forest.tag(ripe))
            {
                self.queue.extend(&wave[index * BATCH + batch.len()..]);
                // Doubling bounds the number of sweeps.
                self.large = 2 * self.large + 1;
                self.add_ears(ripe);
                return;
            }
        }
    }

    /// Asks for memory in stages, each of which needs the one before, and then does the work.
    fn follow_batch(&mut self, evens: &[u32], edges: &mut Vec<[u32; 2]>) {
        if evens.len() < LEAST_BATCH {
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
            prefetch(&forest.tags, other as usize);
        }
        keep(edges, |[_, other]| {
            let tag = forest.tag(other);
            tag.is_even() | (tag == Tag::OUTSIDE)
        });
        for &[even, other] in edges.iter() {
            prefetch(&forest.mates, other as usize);
            if forest.tag(other).is_even() {
                prefetch(&forest.parents, other as usize);
                prefetch(&forest.bases, other as usize);
                prefetch(&forest.bases, even as usize);
            }
        }
        for &[_, other] in edges.iter() {
            let mate = forest.mate(other) as usize;
            prefetch(&forest.tags, mate);
            prefetch(&forest.parents, mate);
        }
        for &[even, other] in edges.iter() {
            self.follow_edge(even, other);
        }
    }

    #[inline(always)]
    fn follow_edge(&mut self, even: u32, other: u32) {
        let forest = &mut self.forest;
        let tag = forest.tag(even);
        let is_standing = |tag| self.fallen.is_empty() || forest.is_standing(tag);
        // While it waited, its tree may have fallen, and another may have taken it.
        if !tag.is_even() || !is_standing(tag) {
            return;
        }
        let found = forest.tag(other);
        if found == Tag::OUTSIDE {
            self.queue.push(forest.grow(even, other));
        } else if found == tag {
            let before = self.queue.len();
            forest.shrink(even, other, &mut self.queue);
            let shrunk = &mut self.shrunk[tag.root() as usize];
            *shrunk += (self.queue.len() - before) as u32;
            if *shrunk > self.large {
                self.ripe = Some(even);
            }
        } else if found.is_even() && is_standing(found) {
            forest.augment(even, other);
            self.fallen.extend([even, other]);
        }
    }

    /// Frees the vertices of fallen trees, and lets standing trees grow into them.
    fn hand_over_fallen(&mut self) {
        // All contacts are found before any tree grows. Otherwise one tree would flood the
        // whole region, only to fall again.
        let mut contacts = Vec::new();
        for members in std::mem::take(&mut self.fallen).chunks(TREES_FREED_TOGETHER) {
            self.free_trees(members, &mut contacts);
        }
        for [even, vertex] in contacts {
            // If it has just joined as even, its own turn finds this edge.
            if self.forest.tag(vertex) == Tag::OUTSIDE {
                self.queue.push(self.forest.grow(even, vertex));
            }
        }
    }

    /// Frees the fallen trees that these vertices are in or touch, and notes the edges that lead
    /// into them from even vertices of standing trees.
    fn free_trees(&mut self, members: &[u32], contacts: &mut Vec<[u32; 2]>) {
        let forest = &mut self.forest;
        let mut freed = Vec::new();
        for &member in members {
            if forest.tag(member) != Tag::OUTSIDE {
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
                prefetch(&forest.tags, other as usize);
                prefetch(&forest.bases, other as usize);
            }
            keep(&mut edges, |[_, other]| forest.tag(other) != Tag::OUTSIDE);
            for &[vertex, other] in &edges {
                let tag = forest.tag(other);
                if tag == Tag::OUTSIDE {
                    continue;
                }
                if !forest.is_standing(tag) {
                    forest.free(other);
                    freed.push(other);
                } else if tag.is_even() {
                    contacts.push([other, vertex]);
                }
            }
        }
    }
}
