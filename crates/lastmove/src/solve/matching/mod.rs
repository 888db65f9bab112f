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
mod grower;
mod karp_sipser;
#[cfg(test)]
mod tests;
mod vertex;

use grower::Grower;
use karp_sipser::karp_sipser;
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
}
