//! For a proof: the exchanges that turn a maximum matching into one that leaves a vertex uncovered.
//!
//! It is one phase of Edmonds's algorithm, which finds no augmenting path. Each even vertex's way
//! to its root is its mate, that one's `new_mate`, and so on.

use crate::collections::lists::Lists;
use crate::collections::prefetch::prefetch;
use crate::collections::{NONE, union_find};

pub(super) struct ExchangeSearch {
    mates: Vec<u32>,
    new_mates: Vec<u32>,
    is_even: Vec<bool>,
    /// Union-find whose roots are the bases of blossoms.
    bases: Vec<u32>,
    /// The last search for a common base that came past each vertex.
    visits: Vec<u32>,
    searches: u32,
    queue: Vec<u32>,
}

impl ExchangeSearch {
    pub fn new(mates: Vec<u32>) -> Self {
        let all = 0..mates.len() as u32;
        Self {
            new_mates: vec![NONE; mates.len()],
            is_even: mates.iter().map(|&mate| mate == NONE).collect(),
            bases: all.clone().collect(),
            visits: vec![0; mates.len()],
            searches: 0,
            queue: all
                .filter(|&vertex| mates[vertex as usize] == NONE)
                .collect(),
            mates,
        }
    }

    pub fn exchanges(mut self, neighbours: &Lists, wanted: &[u32]) -> Vec<[u32; 2]> {
        let mut done = 0;
        let mut found = 0;
        while found < wanted.len() {
            if self.is_even[wanted[found] as usize] {
                found += 1;
                continue;
            }
            neighbours.prefetch_along(&self.queue, done, |&other| {
                prefetch(&self.mates, other as usize);
                prefetch(&self.new_mates, other as usize);
                prefetch(&self.bases, other as usize);
            });
            let vertex = self.queue[done];
            done += 1;
            for &other in &neighbours[vertex] {
                self.follow(vertex, other);
            }
        }
        let mut is_listed = vec![false; self.mates.len()];
        let mut exchanges = Vec::new();
        for &first in wanted {
            let listed = exchanges.len();
            let mut vertex = first;
            while self.mates[vertex as usize] != NONE && !is_listed[vertex as usize] {
                is_listed[vertex as usize] = true;
                exchanges.push([vertex, self.next(vertex)]);
                vertex = self.next(vertex);
            }
            exchanges[listed..].reverse();
        }
        exchanges
    }

    /// The next even vertex on the way to the root; `NONE` from there.
    fn next(&self, even: u32) -> u32 {
        let mate = self.mates[even as usize];
        self.new_mates.get(mate as usize).copied().unwrap_or(NONE)
    }

    fn make_even(&mut self, vertex: u32) {
        if !std::mem::replace(&mut self.is_even[vertex as usize], true) {
            self.queue.push(vertex);
        }
    }

    fn follow(&mut self, even: u32, other: u32) {
        if !self.is_even[other as usize] {
            if self.new_mates[other as usize] == NONE {
                self.new_mates[other as usize] = even;
                self.make_even(self.mates[other as usize]);
            }
        } else if self.base(even) != self.base(other) {
            let base = self.common_base(even, other);
            let mut members = self.turn_round(even, other, base);
            members.extend(self.turn_round(other, even, base));
            for member in members {
                let own = self.base(member);
                self.bases[own as usize] = base;
                self.make_even(member);
            }
        }
    }

    fn base(&mut self, vertex: u32) -> u32 {
        union_find::root(&mut self.bases, vertex)
    }

    /// Climbs from two vertices of one tree in turn.
    fn common_base(&mut self, mut one: u32, mut other: u32) -> u32 {
        self.searches += 1;
        loop {
            debug_assert!(
                one != NONE || other != NONE,
                "the matching is a maximum one"
            );
            if one != NONE {
                let base = self.base(one);
                if std::mem::replace(&mut self.visits[base as usize], self.searches)
                    == self.searches
                {
                    return base;
                }
                one = self.next(base);
            }
            std::mem::swap(&mut one, &mut other);
        }
    }

    /// Lets the way from a vertex up to the base be walked backwards too, and on over the edge to
    /// `across`. Returns its vertices.
    fn turn_round(&mut self, mut vertex: u32, mut across: u32, base: u32) -> Vec<u32> {
        let mut members = Vec::new();
        while self.base(vertex) != base {
            self.new_mates[vertex as usize] = across;
            across = self.mates[vertex as usize];
            members.extend([vertex, across]);
            vertex = self.new_mates[across as usize];
        }
        members
    }
}
