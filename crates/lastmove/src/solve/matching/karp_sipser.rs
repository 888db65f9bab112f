//! A matching that is nearly maximum, by the heuristic of Karp and Sipser (1981).
//!
//! Matching a leaf is never a mistake, so leaves go first; without any, a vertex is matched to its
//! neighbour of least degree. Work goes in waves, so that reads of memory overlap.

use std::hint::select_unpredictable;

use crate::collections::NONE;
use crate::collections::lists::{BATCH, Lists};
use crate::collections::prefetch::prefetch;

/// Degrees are bytes, to stay in the cache. This one is "many", and never falls.
const MANY: u8 = u8::MAX;

/// Guesses that are made together. More would overlap more reads, but spoil one another.
const GUESSES: u32 = 16;

/// Each vertex's mate, or `NONE`.
pub(super) fn karp_sipser(neighbours: &Lists) -> Vec<u32> {
    let len = neighbours.len() as u32;
    // Uncovered neighbours; zero once the vertex is covered itself.
    let mut degrees: Vec<u8> = (0..len)
        .map(|vertex| neighbours[vertex].len().min(MANY.into()) as u8)
        .collect();
    let mut wave: Vec<u32> = (0..len)
        .filter(|&vertex| degrees[vertex as usize] == 1)
        .collect();
    let mut mates = vec![NONE; len as usize];
    let mut covered = Vec::new();
    let mut edges = Vec::new();
    // Each guess comes from its own stretch of the vertices.
    let stretch = len.div_ceil(GUESSES).max(1);
    let mut stretches: Vec<_> = (0..len)
        .step_by(stretch as usize)
        .map(|first| first..len.min(first + stretch))
        .collect();
    loop {
        if wave.is_empty() {
            wave.extend(
                stretches
                    .iter_mut()
                    .filter_map(|rest| rest.find(|&vertex| degrees[vertex as usize] > 0)),
            );
        }
        if wave.is_empty() {
            return mates;
        }
        for batch in wave.chunks(BATCH) {
            neighbours.flatten(batch, &mut edges);
            keep_least(&mut edges, &degrees);
            for &[vertex, least] in &edges {
                let degree = std::mem::take(&mut degrees[vertex as usize]);
                if degree == 0 {
                    continue;
                }
                // Another of the batch may have taken the least.
                let is_uncovered = |other: &u32| degrees[*other as usize] > 0;
                let any_other = || neighbours[vertex].iter().copied().find(is_uncovered);
                let Some(mate) = Some(least).filter(is_uncovered).or_else(any_other) else {
                    continue;
                };
                mates[vertex as usize] = mate;
                mates[mate as usize] = vertex;
                degrees[mate as usize] = 0;
                covered.push(mate);
                // A leaf has no other neighbour to tell.
                if degree > 1 {
                    covered.push(vertex);
                }
            }
        }
        wave.clear();
        for batch in covered.chunks(BATCH) {
            neighbours.flatten(batch, &mut edges);
            lower_degrees(&edges, &mut degrees, &mut wave);
        }
        covered.clear();
    }
}

/// Keeps one edge of each vertex: that to its uncovered neighbour of least degree, if it has any.
#[inline(always)]
fn keep_least(edges: &mut Vec<[u32; 2]>, degrees: &[u8]) {
    let mut kept = 0;
    let mut last = NONE;
    let mut best = 0;
    for index in 0..edges.len() {
        let [vertex, other] = edges[index];
        let degree = select_unpredictable(other == vertex, 0, degrees[other as usize]);
        // `degree - 1` in the high half, so that covered vertices wrap round to the worst rank.
        let rank = u64::from(degree.wrapping_sub(1)) << 32 | u64::from(other);
        let is_first = vertex != last;
        best = select_unpredictable(is_first, rank, rank.min(best));
        kept += usize::from(is_first);
        edges[kept - 1] = [vertex, best as u32];
        last = vertex;
    }
    edges.truncate(kept);
}

/// Takes one neighbour from each edge's far end, and lists those that become leaves. Every one is
/// written, since a branch could not be predicted.
#[inline(always)]
fn lower_degrees(edges: &[[u32; 2]], degrees: &mut [u8], leaves: &mut Vec<u32>) {
    for &[_, vertex] in edges {
        prefetch(degrees, vertex as usize);
    }
    let mut end = leaves.len();
    leaves.resize(end + edges.len(), 0);
    for &[_, vertex] in edges {
        let degree = degrees[vertex as usize];
        degrees[vertex as usize] = degree - u8::from(degree != 0 && degree != MANY);
        leaves[end] = vertex;
        end += usize::from(degree == 2);
    }
    leaves.truncate(end);
}
