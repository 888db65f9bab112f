//! Edmonds's algorithm, with trees growing from all uncovered vertices at once.

use std::hint::select_unpredictable;

use super::vertex::{Tag, Vertex};
use crate::collections::NONE;
use crate::collections::lists::Lists;
use crate::collections::prefetch::prefetch;

/// Vertices whose memory is asked for together.
const BATCH: usize = 32;

/// Sweeps for ears pay from this average degree on, once a tree has shrunk one of this many
/// vertices.
const LEAST_DEGREE: usize = 4;
const LARGE_SHARE: u32 = 25;

#[derive(Debug)]
struct Tree {
    /// The last vertex to join. `Vertex::previous` leads to all others.
    last: u32,
    /// How many of its odd vertices blossoms have made even.
    shrunk: u32,
    standing: bool,
}

pub(super) struct Grower<'a> {
    pub neighbours: &'a Lists,
    pub vertices: Vec<Vertex>,
    trees: Vec<Tree>,
    /// Even vertices whose edges are still to be followed.
    pub queue: Vec<u32>,
    /// Trees that an augmenting path has run through, and whose vertices are still to be freed.
    fallen: Vec<u32>,
    /// Scratch space for `augment`: even vertices, each with its new mate.
    rematches: Vec<[u32; 2]>,
    /// Counts the searches for a common ancestor.
    stamp: u32,
    /// Once a tree has shrunk more than `large` vertices, `ripe` names a blossom to add ears to.
    large: u32,
    ripe: u32,
}

impl<'a> Grower<'a> {
    pub fn new(neighbours: &'a Lists, vertices: Vec<Vertex>) -> Self {
        let is_well_connected = neighbours.items.len() >= LEAST_DEGREE * vertices.len();
        let large = if is_well_connected {
            vertices.len() as u32 / LARGE_SHARE
        } else {
            u32::MAX
        };
        let mut grower = Self {
            large,
            ripe: NONE,
            neighbours,
            vertices,
            trees: Vec::new(),
            queue: Vec::new(),
            fallen: Vec::new(),
            rematches: Vec::new(),
            stamp: 0,
        };
        for root in 0..neighbours.len() as u32 {
            if grower.at(root).mate == NONE {
                let tag = Tag::even_in(grower.trees.len());
                grower.trees.push(Tree {
                    last: NONE,
                    shrunk: 0,
                    standing: true,
                });
                grower.join(root, tag, NONE);
                grower.queue.push(root);
            }
        }
        grower
    }

    pub fn finish(mut self) -> Vec<Vertex> {
        let mut wave = Vec::new();
        while !self.queue.is_empty() || !self.fallen.is_empty() {
            while !self.queue.is_empty() {
                std::mem::swap(&mut wave, &mut self.queue);
                self.follow_wave(&wave);
                wave.clear();
            }
            self.hand_over_fallen();
        }
        self.vertices
    }

    fn follow_wave(&mut self, wave: &[u32]) {
        for (index, batch) in wave.chunks(BATCH).enumerate() {
            self.follow_batch(batch);
            let ripe = std::mem::replace(&mut self.ripe, NONE);
            if ripe != NONE && self.is_standing(self.vertices[ripe as usize].tag) {
                self.queue
                    .extend_from_slice(&wave[index * BATCH + batch.len()..]);
                // Doubling bounds the number of sweeps.
                self.large = 2 * self.large + 1;
                self.add_ears(ripe);
                return;
            }
        }
    }

    /// Asks for memory in stages, each of which needs the one before, and then does the work.
    fn follow_batch(&mut self, evens: &[u32]) {
        for &even in evens {
            prefetch(&self.vertices, even as usize);
        }
        self.neighbours.visit_all(evens, |_, others| {
            for &other in others {
                prefetch(&self.vertices, other as usize);
            }
        });
        for &even in evens {
            for &other in self.neighbours[even].iter().chain([&even]) {
                // A vertex deep in a blossom needs no more. Asking for it again costs nothing.
                let found = &self.vertices[other as usize];
                let is_inside = !found.is_outside() & (found.base != other);
                let mate = select_unpredictable(is_inside, other, found.mate);
                prefetch(&self.vertices, mate as usize);
                let needs_no_parent = is_inside | found.is_outside();
                let parent = select_unpredictable(needs_no_parent, other, found.parent);
                prefetch(&self.vertices, parent as usize);
            }
        }
        for &even in evens {
            self.follow_edges(even);
        }
    }

    #[inline(always)]
    fn is_standing(&self, tag: Tag) -> bool {
        self.trees[tag.tree()].standing
    }

    #[inline(always)]
    pub fn at(&mut self, vertex: u32) -> &mut Vertex {
        &mut self.vertices[vertex as usize]
    }

    #[inline(always)]
    pub fn join(&mut self, vertex: u32, tag: Tag, parent: u32) {
        let previous = std::mem::replace(&mut self.trees[tag.tree()].last, vertex);
        *self.at(vertex) = Vertex {
            mate: self.at(vertex).mate,
            tag,
            base: vertex,
            parent,
            previous,
            ..Vertex::OUTSIDE
        };
    }

    /// Hangs a matched pair from outside the forest on an even vertex.
    #[inline(always)]
    pub fn grow(&mut self, even: u32, outside: u32) {
        debug_assert!(self.at(even).is_even() && self.at(outside).is_outside());
        let tag = self.at(even).tag;
        let mate = self.at(outside).mate;
        self.join(outside, tag.odd(), even);
        self.join(mate, tag, even);
        self.queue.push(mate);
    }

    fn follow_edges(&mut self, even: u32) {
        let tag = self.at(even).tag;
        let neighbours = self.neighbours;
        if !self.is_standing(tag) {
            return;
        }
        // Points straight at the base, so that most edges within a blossom are seen to be so.
        self.at(even).base = self.base(even);
        for &other in &neighbours[even] {
            let found = *self.at(other);
            if found.is_outside() {
                self.grow(even, other);
            } else if found.tag == tag {
                if found.base != self.at(even).base {
                    self.shrink(even, other);
                }
            } else if found.is_even() && self.is_standing(found.tag) {
                self.augment(even, other);
                for tree in [tag.tree(), found.tag.tree()] {
                    self.trees[tree].standing = false;
                    self.fallen.push(tree as u32);
                }
                return;
            }
        }
    }

    /// Frees the vertices of fallen trees, and lets standing trees grow into them.
    fn hand_over_fallen(&mut self) {
        let mut freed = Vec::new();
        for tree in std::mem::take(&mut self.fallen) {
            let mut member = self.trees[tree as usize].last;
            while member != NONE {
                freed.push(member);
                self.at(member).tag = Tag::OUTSIDE;
                member = self.at(member).previous;
            }
        }
        // All contacts are found before any tree grows. Otherwise one tree would flood the
        // whole region, only to fall again.
        let mut contacts = Vec::new();
        for (index, &vertex) in freed.iter().enumerate() {
            self.neighbours.prefetch_along(&freed, index, |&other| {
                prefetch(&self.vertices, other as usize)
            });
            let even = self.neighbours[vertex]
                .iter()
                .find(|&&other| self.vertices[other as usize].is_even());
            if let Some(&even) = even {
                contacts.push([even, vertex]);
            }
        }
        for [even, vertex] in contacts {
            // If it has just joined as even, its own turn in the queue finds this edge.
            if self.at(vertex).is_outside() {
                self.grow(even, vertex);
            }
        }
    }

    /// The base of a vertex's blossom. Halves the path to it on the way.
    #[inline(always)]
    pub fn base(&mut self, mut vertex: u32) -> u32 {
        while self.at(vertex).base != vertex {
            let above = self.at(vertex).base;
            self.at(vertex).base = self.at(above).base;
            vertex = self.at(vertex).base;
        }
        vertex
    }

    /// The base of the next blossom towards the root.
    pub fn above(&mut self, base: u32) -> u32 {
        match self.at(base).parent {
            NONE => NONE,
            parent => self.base(parent),
        }
    }

    /// Shrinks the odd cycle that an edge between two even vertices of one tree closes.
    fn shrink(&mut self, a: u32, b: u32) {
        let bases = [self.base(a), self.base(b)];
        if bases[0] == bases[1] {
            return;
        }
        let top = self.common_ancestor(bases);
        let tree = self.at(a).tag.tree();
        for mut base in bases {
            while base != top {
                let odd = self.at(base).mate;
                let next = self.above(base);
                self.at(base).base = top;
                self.at(odd).base = top;
                debug_assert_eq!(self.at(odd).tag, Tag::even_in(tree).odd());
                self.at(odd).tag = Tag::even_in(tree);
                self.at(odd).bridge = [a, b];
                self.queue.push(odd);
                self.trees[tree].shrunk += 1;
                base = next;
            }
        }
        if self.trees[tree].shrunk > self.large {
            self.ripe = top;
        }
    }

    /// Climbs from both sides in turn, so that the cost is in proportion to the blossom.
    fn common_ancestor(&mut self, mut sides: [u32; 2]) -> u32 {
        if self.stamp == u32::MAX {
            for vertex in &mut self.vertices {
                vertex.mark = 0;
            }
            self.stamp = 0;
        }
        self.stamp += 1;
        loop {
            if sides[0] != NONE {
                let mark = &mut self.vertices[sides[0] as usize].mark;
                if *mark == self.stamp {
                    return sides[0];
                }
                *mark = self.stamp;
                sides[0] = self.above(sides[0]);
            }
            sides.swap(0, 1);
        }
    }

    /// Matches the ends of an edge between two trees, and flips the paths to both roots.
    fn augment(&mut self, a: u32, b: u32) {
        self.rematches.extend([[a, b], [b, a]]);
        while let Some([even, mate]) = self.rematches.pop() {
            let old = std::mem::replace(&mut self.at(even).mate, mate);
            if old == NONE || self.at(old).mate != even {
                continue;
            }
            match self.at(even).bridge {
                [NONE, _] => {
                    let parent = self.at(old).parent;
                    self.at(old).mate = parent;
                    self.rematches.push([parent, old]);
                }
                [a, b] => self.rematches.extend([[a, b], [b, a]]),
            }
        }
    }
}
