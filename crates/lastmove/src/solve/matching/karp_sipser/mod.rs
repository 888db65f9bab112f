//! A matching that is nearly maximum, by the heuristic of Karp and Sipser (1981).
//!
//! Matching a leaf is never a mistake, so leaves go first. Without any, it makes a *guess*: a
//! vertex is matched to its neighbour of least degree.

mod sweep;
mod waves;

use std::ops::Range;

use super::locality::Locality;
use crate::collections::NONE;
use crate::collections::lists::Lists;

/// Degrees are bytes, to stay in the cache. This one is "many", and never falls.
const MANY: u8 = u8::MAX;

/// Each vertex's mate, or `NONE`.
pub(super) fn karp_sipser(neighbours: &Lists, locality: Locality) -> Vec<u32> {
    let all = 0..neighbours.len() as u32;
    let degree = |vertex| neighbours.range(vertex).len().min(MANY.into()) as u8;
    let mut degrees: Vec<u8> = all.clone().map(degree).collect();
    let is_leaf = |&vertex: &u32| degrees[vertex as usize] == 1;
    let leaves = all.filter(is_leaf).collect();
    let mut mates = vec![NONE; neighbours.len()];
    let greedy = Greedy {
        neighbours,
        degrees: &mut degrees,
        mates: &mut mates,
    };
    match locality {
        Locality::Local => greedy.sweep(leaves),
        Locality::Scattered => greedy.in_waves(leaves),
    }
    mates
}

struct Greedy<'a> {
    neighbours: &'a Lists,
    /// Uncovered neighbours; zero once the vertex is covered itself.
    degrees: &'a mut [u8],
    mates: &'a mut [u32],
}

impl Greedy<'_> {
    /// Whether it is uncovered, and may have an uncovered neighbour.
    #[inline(always)]
    fn is_open(&self, vertex: u32) -> bool {
        self.degrees[vertex as usize] > 0
    }

    /// Closes a vertex, and returns the degree that it had.
    #[inline(always)]
    fn close(&mut self, vertex: u32) -> u8 {
        std::mem::take(&mut self.degrees[vertex as usize])
    }

    /// Takes the next vertex to make a guess at from these.
    #[inline(always)]
    fn guess(&self, rest: &mut Range<u32>) -> Option<u32> {
        rest.find(|&vertex| self.is_open(vertex))
    }

    /// The better a vertex is as a mate, the lower this is. Its low half is the vertex.
    #[inline(always)]
    fn rank(&self, vertex: u32) -> u64 {
        // Closed vertices wrap round to the worst rank.
        let degree = self.degrees[vertex as usize].wrapping_sub(1);
        u64::from(degree) << 32 | u64::from(vertex)
    }

    /// Matches a vertex that has just been closed to an open one.
    #[inline(always)]
    fn pair(&mut self, vertex: u32, mate: u32) {
        self.close(mate);
        self.mates[vertex as usize] = mate;
        self.mates[mate as usize] = vertex;
    }

    /// Takes one neighbour from a vertex, and returns whether that makes it a leaf.
    #[inline(always)]
    fn lower(&mut self, vertex: u32) -> bool {
        let degree = self.degrees[vertex as usize];
        self.degrees[vertex as usize] = degree - u8::from(degree != 0 && degree != MANY);
        degree == 2
    }
}
