//! Grows a large blossom from outside, by sweeping through the vertices in order.
//!
//! In a well-connected graph one blossom ends up holding nearly everything, and following all its
//! edges is mostly waiting for memory. But a matched pair whose vertices both touch the blossom is
//! an ear: hang it from one contact, and the other closes an odd cycle. That holds for a pair
//! outside the forest, and for one in the blossom's own tree unless it lies on the way to the root,
//! since what hangs below it just moves along.
//!
//! The members' edges are never followed. The few that matter are found from their other ends.

use super::edmonds::Edmonds;
use super::forest::TreeLabel;
use super::tuning;
use super::vertex_set::VertexSet;
use crate::collections::NONE;
use crate::collections::prefetch::{AHEAD, prefetch};

impl Edmonds<'_> {
    /// Adds ears to the blossom of an even vertex in an active tree.
    pub(super) fn add_ears(&mut self, member: u32) {
        let top = self.forest.base(member);
        let len = self.neighbours.len();
        let (mut blossom, mut candidates) = self.find_candidates(top);
        let mut touching = VertexSet::new(len);
        let mut contacts = vec![0; len];
        loop {
            let before = candidates.len();
            self.sweep(top, &candidates, &mut blossom, &mut touching, &mut contacts);
            candidates.retain(|&[vertex, _]| !blossom.has(vertex));
            if (before - candidates.len()) * tuning::LEAST_EAR_YIELD <= before {
                break;
            }
        }
        self.queue.retain(|&even| !blossom.has(even));
        for vertex in (0..len as u32).filter(|&vertex| !blossom.has(vertex)) {
            let Some(even) = self.contact(vertex, &blossom) else {
                continue;
            };
            let label = self.forest.label(vertex);
            if label == TreeLabel::OUTSIDE {
                self.queue.push(self.forest.grow(even, vertex));
            } else if label.is_even() {
                self.queue.push(vertex);
            }
        }
    }

    /// The bases on the way from a blossom to its root, and their mates.
    fn stem(&mut self, top: u32) -> VertexSet {
        let mut stem = VertexSet::new(self.neighbours.len());
        let mut base = top;
        while base != NONE {
            stem.add(base);
            let mate = self.forest.mate(base);
            if mate != NONE {
                stem.add(mate);
            }
            base = self.forest.above(base);
        }
        stem
    }

    /// The blossom's vertices, and those that could be in an ear, each with its mate.
    fn find_candidates(&mut self, top: u32) -> (VertexSet, Vec<[u32; 2]>) {
        let label = self.forest.label(top);
        let len = self.neighbours.len();
        let stem = self.stem(top);
        let mut blossom = VertexSet::new(len);
        let mut candidates = Vec::new();
        for vertex in 0..len as u32 {
            let found = self.forest.label(vertex);
            let is_own_base =
                found.root() == label.root() && self.forest.bases[vertex as usize] == vertex;
            if found == TreeLabel::OUTSIDE || (is_own_base && !stem.has(vertex)) {
                candidates.push([vertex, self.forest.mate(vertex)]);
            } else if found == label && self.forest.base(vertex) == top {
                blossom.add(vertex);
            }
        }
        (blossom, candidates)
    }

    /// A neighbour in the blossom.
    #[inline(always)]
    fn contact(&self, vertex: u32, blossom: &VertexSet) -> Option<u32> {
        self.neighbours[vertex]
            .iter()
            .copied()
            .find(|&other| blossom.has(other))
    }

    /// Notes which candidates touch the blossom, and takes in each pair that does so twice.
    fn sweep(
        &mut self,
        top: u32,
        candidates: &[[u32; 2]],
        blossom: &mut VertexSet,
        touching: &mut VertexSet,
        contacts: &mut [u32],
    ) {
        let label = self.forest.label(top);
        for (index, &[vertex, mate]) in candidates.iter().enumerate() {
            let ahead = candidates
                .get(index + AHEAD)
                .map_or(vertex, |&[_, mate]| mate);
            let needed_soon = if touching.has(ahead) { ahead } else { vertex };
            prefetch(contacts, needed_soon as usize);
            self.forest.prefetch(needed_soon);
            if touching.has(vertex) {
                continue;
            }
            let Some(contact) = self.contact(vertex, blossom) else {
                continue;
            };
            touching.add(vertex);
            contacts[vertex as usize] = contact;
            if touching.has(mate) {
                let [odd, even] = if self.forest.label(vertex).is_even() {
                    [mate, vertex]
                } else {
                    [vertex, mate]
                };
                // As if the tree had grown to the pair from one contact, and shrunk at the other.
                self.forest
                    .attach(label, contacts[odd as usize], [odd, even]);
                let bridge = [even, contacts[even as usize]];
                self.forest.absorb([odd, even], top, bridge);
                blossom.add(vertex);
                blossom.add(mate);
            }
        }
    }
}
