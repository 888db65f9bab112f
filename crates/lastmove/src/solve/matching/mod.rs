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

mod cells;
mod ears;
mod edmonds;
mod exchanges;
mod forest;
mod karp_sipser;
mod locality;
#[cfg(test)]
mod tests;
mod tiles;
mod tuning;
mod vertex_set;

use edmonds::Edmonds;
use exchanges::ExchangeSearch;
use karp_sipser::karp_sipser;
use lastmove_check::format::MatchingStep;
use locality::Locality;

use crate::collections::NONE;
use crate::collections::lists::Lists;

/// A maximum matching.
#[derive(Debug)]
pub(crate) struct Matching {
    mates: Vec<u32>,
    is_essential: Vec<bool>,
}

impl Matching {
    pub fn maximum(neighbours: &Lists) -> Self {
        if cells::would_help(neighbours) {
            Self::renumbered(neighbours)
        } else {
            Self::as_numbered(neighbours)
        }
    }

    fn renumbered(neighbours: &Lists) -> Self {
        // The old number of each new one, and the reverse.
        let old = cells::cell_by_cell(neighbours);
        let mut new = vec![0; old.len()];
        for (&vertex, number) in old.iter().zip(0..) {
            new[vertex as usize] = number;
        }
        let mut lists = neighbours.picked(&old);
        for item in &mut lists.items {
            *item = new[*item as usize];
        }
        let found = Self::as_numbered(&lists);
        drop(lists);
        let mate = |&number: &u32| found.mate(number).map_or(NONE, |mate| old[mate as usize]);
        let is_essential = |&number: &u32| found.is_essential(number);
        Self {
            mates: new.iter().map(mate).collect(),
            is_essential: new.iter().map(is_essential).collect(),
        }
    }

    fn as_numbered(neighbours: &Lists) -> Self {
        let locality = Locality::of(neighbours);
        let mates = karp_sipser(neighbours, locality);
        Self::grown_from(mates, neighbours, locality.tile_bits())
    }

    fn grown_from(mates: Vec<u32>, neighbours: &Lists, tile_bits: u32) -> Self {
        let forest = Edmonds::new(neighbours, mates).finish(tile_bits);
        Self {
            is_essential: forest.labels.iter().map(|label| !label.is_even()).collect(),
            mates: forest.mates,
        }
    }

    pub fn mate(&self, vertex: u32) -> Option<u32> {
        let mate = self.mates[vertex as usize];
        (mate != NONE).then_some(mate)
    }

    /// Whether every maximum matching covers the vertex.
    pub fn is_essential(&self, vertex: u32) -> bool {
        self.is_essential[vertex as usize]
    }

    /// The step that proves this matching to be a maximum one, and frees those of the wanted
    /// vertices that can be.
    pub fn certificate(
        self,
        neighbours: &Lists,
        wanted: impl Iterator<Item = u32>,
    ) -> MatchingStep {
        let all = 0..neighbours.len() as u32;
        let pairs = all.clone().zip(&self.mates);
        let pairs = pairs.filter(|&(vertex, &mate)| vertex < mate && mate != NONE);
        // The barrier is the odd vertices of the forest, each of which has an even mate.
        let is_barrier = |&vertex: &u32| {
            let mate = self.mate(vertex);
            self.is_essential(vertex) && mate.is_some_and(|mate| !self.is_essential(mate))
        };
        let mut step = MatchingStep {
            pairs: pairs.map(|(vertex, &mate)| [vertex, mate]).collect(),
            barrier: all.filter(is_barrier).collect(),
            exchanges: Vec::new(),
        };
        let needs_exchange =
            |&vertex: &u32| !self.is_essential(vertex) && self.mate(vertex).is_some();
        let wanted: Vec<u32> = wanted.filter(needs_exchange).collect();
        if !wanted.is_empty() {
            step.exchanges = ExchangeSearch::new(self.mates).exchanges(neighbours, &wanted);
        }
        step
    }
}
