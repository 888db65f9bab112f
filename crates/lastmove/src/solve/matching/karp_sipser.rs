//! A matching that is nearly maximum, by the heuristic of Karp and Sipser (1981).
//!
//! Matching a leaf is never a mistake, so leaves go first; without any, a vertex is matched to its
//! neighbour of least degree. Work goes in waves, so that reads of memory overlap.

use crate::collections::NONE;
use crate::collections::lists::Lists;

/// Degrees are bytes, to stay in the cache. This one is "many", and never falls.
const MANY: u8 = u8::MAX;

/// One guess at a time is made for this many vertices, up to `MOST_GUESSES`.
const VERTICES_PER_GUESS: u32 = 1 << 13;
const MOST_GUESSES: u32 = 64;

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
    // Guesses that are made together come from far apart, where they seldom spoil one another.
    let stretch = len
        .div_ceil((len / VERTICES_PER_GUESS).clamp(1, MOST_GUESSES))
        .max(1);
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
        neighbours.visit_all(&wave, |vertex, others| {
            let degree = std::mem::take(&mut degrees[vertex as usize]);
            if degree == 0 {
                return;
            }
            let Some(mate) = least_uncovered(others, &degrees) else {
                return;
            };
            mates[vertex as usize] = mate;
            mates[mate as usize] = vertex;
            degrees[mate as usize] = 0;
            covered.push(mate);
            // A leaf has no other neighbour to tell.
            if degree > 1 {
                covered.push(vertex);
            }
        });
        wave.clear();
        neighbours.visit_all(&covered, |_, others| {
            lower_degrees(others, &mut degrees, &mut wave)
        });
        covered.clear();
    }
}

/// The uncovered vertex of least degree among these, found without branches.
#[inline(always)]
fn least_uncovered(vertices: &[u32], degrees: &[u8]) -> Option<u32> {
    // `degree - 1` in the high half, so that covered vertices wrap round to the worst rank.
    let rank = |&vertex: &u32| {
        u64::from(degrees[vertex as usize].wrapping_sub(1)) << 32 | u64::from(vertex)
    };
    let best = vertices.iter().map(rank).min()?;
    let is_uncovered = best >> 32 != u64::from(u8::MAX);
    is_uncovered.then_some(best as u32)
}

/// Takes one neighbour from each of these vertices, and lists those that become leaves. Every one
/// is written, since a branch could not be predicted.
#[inline(always)]
fn lower_degrees(vertices: &[u32], degrees: &mut [u8], leaves: &mut Vec<u32>) {
    let mut end = leaves.len();
    leaves.resize(end + vertices.len(), 0);
    for &vertex in vertices {
        let degree = degrees[vertex as usize];
        degrees[vertex as usize] = degree - u8::from(degree != 0 && degree != MANY);
        leaves[end] = vertex;
        end += usize::from(degree == 2);
    }
    leaves.truncate(end);
}
