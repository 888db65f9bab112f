//! For a proof: the exchanges that turn a maximum matching into one that leaves a vertex uncovered.
//!
//! It is one phase of Edmonds's algorithm, which finds no augmenting path. Each even vertex's way
//! to its root is its mate, that one's `new_mate`, and so on.

use super::forest::{AlternatingForest, TreeLabel};
use crate::collections::NONE;
use crate::collections::lists::Lists;
use crate::collections::prefetch::prefetch;

pub(super) struct ExchangeSearch {
    forest: AlternatingForest,
    new_mates: Vec<u32>,
    queue: Vec<u32>,
}

impl ExchangeSearch {
    pub fn new(mates: Vec<u32>) -> Self {
        let forest = AlternatingForest::new(mates);
        Self {
            new_mates: vec![NONE; forest.mates.len()],
            queue: forest.roots(),
            forest,
        }
    }

    pub fn exchanges(mut self, neighbours: &Lists, wanted: &[u32]) -> Vec<[u32; 2]> {
        let mut done = 0;
        for &first in wanted {
            while !self.forest.label(first).is_even() {
                neighbours.prefetch_along(&self.queue, done, |&other| {
                    prefetch(&self.forest.labels, other as usize);
                    prefetch(&self.forest.mates, other as usize);
                    prefetch(&self.forest.bases, other as usize);
                });
                let vertex = self.queue[done];
                done += 1;
                for &other in &neighbours[vertex] {
                    self.follow(vertex, other);
                }
            }
        }
        let mut is_listed = vec![false; neighbours.len()];
        let mut exchanges = Vec::new();
        for &first in wanted {
            let listed = exchanges.len();
            let mut vertex = first;
            while self.forest.mate(vertex) != NONE && !is_listed[vertex as usize] {
                is_listed[vertex as usize] = true;
                let next = self.new_mates[self.forest.mate(vertex) as usize];
                exchanges.push([vertex, next]);
                vertex = next;
            }
            exchanges[listed..].reverse();
        }
        exchanges
    }

    fn follow(&mut self, even: u32, other: u32) {
        let label = self.forest.label(other);
        if label == TreeLabel::OUTSIDE {
            self.new_mates[other as usize] = even;
            self.queue.push(self.forest.grow(even, other));
        } else if label.is_even() {
            debug_assert_eq!(label, self.forest.label(even), "the matching is maximum");
            let bases = [self.forest.base(even), self.forest.base(other)];
            if bases[0] != bases[1] {
                let top = self.forest.common_ancestor(bases);
                self.turn_round(even, other, top);
                self.turn_round(other, even, top);
                self.forest.shrink(even, other, &mut self.queue);
            }
        }
    }

    /// Lets the way from a vertex up to the base be walked backwards too, and on over the edge to
    /// `across`.
    fn turn_round(&mut self, mut vertex: u32, mut across: u32, base: u32) {
        while self.forest.base(vertex) != base {
            self.new_mates[vertex as usize] = across;
            across = self.forest.mate(vertex);
            vertex = self.new_mates[across as usize];
        }
    }
}
