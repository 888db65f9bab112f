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
    let (mut mates, mut covered) = (vec![NONE; len as usize], Vec::new());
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
            // Less one, so that covered neighbours wrap round to the worst rank.
            let rank = |&other: &u32| {
                u64::from(degrees[other as usize].wrapping_sub(1)) << 32 | u64::from(other)
            };
            if let Some(best) = others
                .iter()
                .map(rank)
                .min()
                .filter(|best| best >> 32 != u64::from(u8::MAX))
            {
                let mate = best as u32;
                (
                    mates[vertex as usize],
                    mates[mate as usize],
                    degrees[mate as usize],
                ) = (mate, vertex, 0);
                covered.push(mate);
                covered.extend((degree > 1).then_some(vertex));
            }
        });
        wave.clear();
        neighbours.visit_all(&covered, |_, others| {
            let mut end = wave.len();
            wave.resize(end + others.len(), 0);
            for &other in others {
                let degree = degrees[other as usize];
                degrees[other as usize] = degree - u8::from(degree != 0 && degree != MANY);
                wave[end] = other;
                end += usize::from(degree == 2);
            }
            wave.truncate(end);
        });
        covered.clear();
    }
}
