//! A matching, and the alternating trees that grow from its uncovered vertices.
//!
//! Each fact has an array of its own, so that a graph with few blossoms reads little memory.

use crate::collections::prefetch::prefetch;
use crate::collections::{NONE, union_find};

/// Where a vertex stands in the forest.
///
/// ```text
///  31           1    0
/// | tree's root  | odd |      all ones outside the forest, which is thus not even
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct TreeLabel(u32);

impl TreeLabel {
    pub const OUTSIDE: Self = Self(u32::MAX);

    #[inline(always)]
    pub fn even_under(root: u32) -> Self {
        Self(2 * root)
    }

    /// The label of the same tree's odd vertices.
    #[inline(always)]
    pub fn odd(self) -> Self {
        Self(self.0 | 1)
    }

    #[inline(always)]
    pub fn root(self) -> u32 {
        self.0 / 2
    }

    #[inline(always)]
    pub fn is_even(self) -> bool {
        self.0 & 1 == 0
    }
}

/// A bridge is never a loop. All zeros, so that the array costs nothing until it is used.
const NO_BRIDGE: [u32; 2] = [0, 0];

pub(super) struct AlternatingForest {
    pub mates: Vec<u32>,
    pub labels: Vec<TreeLabel>,
    /// For a vertex that was even from the first, the even one from which its mate was reached.
    pub parents: Vec<u32>,
    /// Leads to the base of a vertex's blossom.
    pub bases: Vec<u32>,
    /// For an odd vertex that a blossom made even, the edge that closed the blossom.
    bridges: Vec<[u32; 2]>,
    /// The last search for a common ancestor that passed each vertex.
    marks: Vec<u32>,
    searches: u32,
    /// Scratch space for `augment`: even vertices, each with its new mate.
    rematches: Vec<[u32; 2]>,
}

impl AlternatingForest {
    /// With each uncovered vertex as a tree.
    pub fn new(mates: Vec<u32>) -> Self {
        let len = mates.len();
        let label = |(vertex, &mate): (u32, &u32)| match mate {
            NONE => TreeLabel::even_under(vertex),
            _ => TreeLabel::OUTSIDE,
        };
        Self {
            labels: (0..).zip(&mates).map(label).collect(),
            mates,
            parents: vec![NONE; len],
            bases: (0..len as u32).collect(),
            bridges: vec![NO_BRIDGE; len],
            marks: vec![0; len],
            searches: 0,
            rematches: Vec::new(),
        }
    }

    pub fn roots(&self) -> Vec<u32> {
        let all = 0..self.mates.len() as u32;
        all.filter(|&vertex| self.mate(vertex) == NONE).collect()
    }

    #[inline(always)]
    pub fn label(&self, vertex: u32) -> TreeLabel {
        self.labels[vertex as usize]
    }

    #[inline(always)]
    pub fn mate(&self, vertex: u32) -> u32 {
        self.mates[vertex as usize]
    }

    /// A tree is active until an augmenting path runs through it, which covers its root.
    #[inline(always)]
    pub fn is_active(&self, label: TreeLabel) -> bool {
        self.mate(label.root()) == NONE
    }

    /// Prefetches what a vertex needs to join a blossom.
    #[inline(always)]
    pub fn prefetch(&self, vertex: u32) {
        prefetch(&self.labels, vertex as usize);
        prefetch(&self.parents, vertex as usize);
        prefetch(&self.bases, vertex as usize);
        prefetch(&self.bridges, vertex as usize);
    }

    /// Attaches an outside vertex to an even one. Returns its mate, which becomes even.
    #[inline(always)]
    pub fn grow(&mut self, even: u32, outside: u32) -> u32 {
        debug_assert!(self.label(even).is_even() && self.label(outside) == TreeLabel::OUTSIDE);
        let mate = self.mate(outside);
        self.attach(self.label(even), even, [outside, mate]);
        mate
    }

    /// Attaches a matched pair to a `parent` with this `label`.
    #[inline(always)]
    pub fn attach(&mut self, label: TreeLabel, parent: u32, [odd, even]: [u32; 2]) {
        self.labels[odd as usize] = label.odd();
        self.labels[even as usize] = label;
        self.parents[even as usize] = parent;
    }

    /// Takes a vertex out of its tree.
    #[inline(always)]
    pub fn free(&mut self, vertex: u32) {
        self.labels[vertex as usize] = TreeLabel::OUTSIDE;
        if self.bases[vertex as usize] != vertex {
            self.bases[vertex as usize] = vertex;
            self.bridges[vertex as usize] = NO_BRIDGE;
        }
    }

    /// The base of a vertex's blossom.
    #[inline(always)]
    pub fn base(&mut self, vertex: u32) -> u32 {
        union_find::root(&mut self.bases, vertex)
    }

    /// The base of the next blossom towards the root.
    #[inline(always)]
    pub fn above(&mut self, base: u32) -> u32 {
        match self.parents[base as usize] {
            NONE => NONE,
            parent => self.base(parent),
        }
    }

    /// Takes an odd vertex and its mate into the blossom of `top`, which `bridge` closes.
    #[inline(always)]
    pub fn absorb(&mut self, [odd, base]: [u32; 2], top: u32, bridge: [u32; 2]) {
        debug_assert_eq!(self.label(odd), self.label(top).odd());
        self.bases[base as usize] = top;
        self.bases[odd as usize] = top;
        self.labels[odd as usize] = self.label(top);
        self.bridges[odd as usize] = bridge;
    }

    /// Shrinks the odd cycle that an edge between two even vertices of one tree closes, and adds
    /// the vertices that become even to `evens`.
    pub fn shrink(&mut self, a: u32, b: u32, evens: &mut Vec<u32>) {
        let bases = [self.base(a), self.base(b)];
        if bases[0] == bases[1] {
            return;
        }
        let top = self.common_ancestor(bases);
        for mut base in bases {
            while base != top {
                let next = self.above(base);
                let odd = self.mate(base);
                self.absorb([odd, base], top, [a, b]);
                evens.push(odd);
                base = next;
            }
        }
    }

    /// Climbs from both sides in turn, so that the cost is in proportion to the blossom.
    pub fn common_ancestor(&mut self, mut sides: [u32; 2]) -> u32 {
        if self.searches == u32::MAX {
            self.marks.fill(0);
            self.searches = 0;
        }
        self.searches += 1;
        loop {
            if sides[0] != NONE {
                let mark = &mut self.marks[sides[0] as usize];
                if *mark == self.searches {
                    return sides[0];
                }
                *mark = self.searches;
                sides[0] = self.above(sides[0]);
            }
            sides.swap(0, 1);
        }
    }

    /// Matches the ends of an edge between two trees, and flips the paths to both roots.
    pub fn augment(&mut self, a: u32, b: u32) {
        self.rematches.extend([[a, b], [b, a]]);
        while let Some([even, mate]) = self.rematches.pop() {
            let old = std::mem::replace(&mut self.mates[even as usize], mate);
            if old == NONE || self.mate(old) != even {
                continue;
            }
            match self.bridges[even as usize] {
                NO_BRIDGE => {
                    let parent = self.parents[even as usize];
                    self.mates[old as usize] = parent;
                    self.rematches.push([parent, old]);
                }
                [a, b] => self.rematches.extend([[a, b], [b, a]]),
            }
        }
    }
}
