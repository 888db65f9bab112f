//! Which vertices some maximum matching leaves uncovered.
//!
//! In undirected vertex geography the mover wins exactly when every maximum matching covers the
//! start (Fraenkel, Scheinerman and Ullman, 1993). By the Gallai-Edmonds theorem, the others are
//! the even vertices of the alternating forest that Edmonds's algorithm ends with.
//!
//! The Karp-Sipser heuristic finds nearly all of the matching. Then alternating trees grow from
//! all uncovered vertices at once. When two meet, the matching grows and just those two are torn
//! down; the rest are kept, and take over the freed vertices. Blossoms are sets in a union-find
//! structure, and paths through them are recovered from bridges, as in Gabow's implementation.

mod ears;
mod exchanges;
mod grower;
mod karp_sipser;
#[cfg(test)]
mod tests;
mod vertex;

use exchanges::Phase;
use grower::Grower;
use karp_sipser::karp_sipser;
use lastmove_check::format;
use vertex::Vertex;

use crate::collections::NONE;
use crate::collections::lists::Lists;

/// A maximum matching.
#[derive(Debug)]
pub(crate) struct Matching {
    vertices: Vec<Vertex>,
}

impl Matching {
    pub fn maximum(neighbours: &Lists) -> Self {
        let outside = |mate| Vertex {
            mate,
            ..Vertex::OUTSIDE
        };
        let vertices = karp_sipser(neighbours).into_iter().map(outside).collect();
        Self {
            vertices: Grower::new(neighbours, vertices).finish(),
        }
    }

    pub fn mate(&self, vertex: u32) -> Option<u32> {
        let mate = self.vertices[vertex as usize].mate;
        (mate != NONE).then_some(mate)
    }

    /// Whether every maximum matching covers the vertex.
    pub fn is_essential(&self, vertex: u32) -> bool {
        !self.vertices[vertex as usize].is_even()
    }

    /// The step that proves this matching to be a maximum one, and frees those of the wanted vertices
    /// that can be.
    pub fn certificate(
        self,
        neighbours: &Lists,
        wanted: impl Iterator<Item = u32>,
    ) -> format::Matching {
        let all = 0..neighbours.len() as u32;
        let mates: Vec<u32> = all
            .clone()
            .map(|vertex| self.mate(vertex).unwrap_or(NONE))
            .collect();
        let pairs = all
            .clone()
            .zip(&mates)
            .filter(|&(vertex, &mate)| vertex < mate && mate != NONE);
        // The barrier is the odd vertices of the forest, each of which has an even mate.
        let is_barrier = |&vertex: &u32| {
            self.is_essential(vertex)
                && self
                    .mate(vertex)
                    .is_some_and(|mate| !self.is_essential(mate))
        };
        let mut step = format::Matching {
            pairs: pairs.map(|(vertex, &mate)| [vertex, mate]).collect(),
            barrier: all.filter(is_barrier).collect(),
            exchanges: Vec::new(),
        };
        let needs_exchange =
            |&vertex: &u32| !self.is_essential(vertex) && self.mate(vertex).is_some();
        let wanted: Vec<u32> = wanted.filter(needs_exchange).collect();
        drop(self);
        if !wanted.is_empty() {
            step.exchanges = Phase::new(mates).exchanges(neighbours, &wanted);
        }
        step
    }
}
