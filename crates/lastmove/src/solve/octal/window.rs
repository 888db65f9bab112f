//! The values that terms give the last few heaps and the next few, as far as they are known.
//!
//! A term whose distance is less than a block reads heaps of the same block, so the planes cannot
//! apply it. Instead, each new value is propagated through these *near* terms at once.

use std::ops::Range;

use super::bundle::{BLOCK, Sets};
use super::moves::{HeapMoves, Term};
use super::planes::{PLANE, WORD};
use super::tuning;
use super::value::StoredValue;

/// A distance is a byte, so with so many sets ahead it needs no check.
const AHEAD: usize = 1 << u8::BITS;

#[derive(Debug, Clone, Default)]
pub(super) struct NearWindow {
    near: NearTerms,
    /// How many heaps before the block are kept.
    history: usize,
    /// For each word of values, the sets of those heaps, of the block, and of what lies `AHEAD`.
    words: Vec<Vec<u64>>,
}

#[derive(Debug, Clone, Default)]
struct NearTerms {
    distances: Vec<[u8; tuning::TERMS_PER_GROUP]>,
    /// For each value of a word, and each term, the set of their sum.
    sums: Vec<[u64; tuning::TERMS_PER_GROUP]>,
}

impl NearTerms {
    fn new(terms: &[Term]) -> Self {
        let groups = terms.len().div_ceil(tuning::TERMS_PER_GROUP);
        let mut distances = vec![[0; tuning::TERMS_PER_GROUP]; groups];
        let mut sums = vec![[0; tuning::TERMS_PER_GROUP]; WORD * groups];
        for (index, term) in terms.iter().enumerate() {
            distances.as_flattened_mut()[index] = term.distance as u8;
            for (value, row) in sums.chunks_mut(groups).enumerate() {
                row.as_flattened_mut()[index] = 1 << (value ^ term.value);
            }
        }
        Self { distances, sums }
    }

    /// `sets` begin at a heap with this value, and are in the value's word.
    #[inline(always)]
    fn propagate(&self, value: usize, sets: &mut [u64]) {
        let sets = &mut sets[..AHEAD];
        let groups = self.distances.len();
        let sums = &self.sums[value % WORD * groups..][..groups];
        for (distances, sums) in self.distances.iter().zip(sums) {
            for index in 0..tuning::TERMS_PER_GROUP {
                sets[usize::from(distances[index])] |= sums[index];
            }
        }
    }
}

impl NearWindow {
    /// A near term also keeps a value within its word.
    pub fn is_near(term: Term) -> bool {
        term.distance < BLOCK && term.value < WORD
    }

    /// It has the values below `bound`, and stands at the block that ends with these heaps.
    pub fn new<T: StoredValue>(values: &[T], near: &[Term], bound: usize, history: usize) -> Self {
        let mut window = Self {
            near: NearTerms::new(near),
            history,
            words: vec![vec![0; history + BLOCK + AHEAD]; bound.div_ceil(WORD)],
        };
        for (lane, &value) in (0..BLOCK).rev().zip(values.iter().rev()) {
            window.propagate(lane, value.into());
        }
        window
    }

    /// Moves to the next block, for which the planes have found these sets.
    #[inline(always)]
    pub fn advance(&mut self, found: &[Sets]) {
        let (found, _) = found.as_chunks::<{ WORD / PLANE }>();
        for (word, planes) in self.words.iter_mut().zip(found) {
            word.copy_within(BLOCK..BLOCK + self.history, 0);
            let (block, next) = word[self.history..].split_at_mut(BLOCK);
            let next = &mut next[..BLOCK];
            for lane in 0..BLOCK {
                let mut set = std::mem::take(&mut next[lane]);
                for (index, plane) in planes.iter().enumerate() {
                    set |= u64::from(plane[lane]) << (PLANE * index);
                }
                block[lane] = set;
            }
        }
    }

    /// Propagates the value of the heap at this lane of the block.
    #[inline(always)]
    pub fn propagate(&mut self, lane: usize, value: usize) {
        if let Some(word) = self.words.get_mut(value / WORD) {
            self.near.propagate(value, &mut word[self.history + lane..]);
        }
    }

    /// Records that a term gives this value to the heap at this lane.
    #[inline(always)]
    pub fn add(&mut self, lane: usize, value: usize) {
        if let Some(word) = self.words.get_mut(value / WORD) {
            word[self.history + lane] |= 1 << (value % WORD);
        }
    }

    /// One word of the set of values that splits give the heap at this lane.
    #[inline(always)]
    pub fn splits(&self, word: usize, lane: usize, moves: &HeapMoves) -> u64 {
        union(&self.words[word][..=self.history + lane], &moves.delays)
    }

    /// Values the heaps at these lanes, which are [large](HeapMoves::is_large), for as long as
    /// the least value that is not seen is one of the `plain` ones for its heap's parity.
    #[inline(always)]
    pub fn extend<T: StoredValue>(
        &mut self,
        values: &mut Vec<T>,
        lanes: Range<usize>,
        moves: &HeapMoves,
        plain: [u64; 2],
    ) {
        let Some(sets) = self.words.first_mut() else {
            return;
        };
        for at in self.history + lanes.start..self.history + lanes.end {
            let size = values.len();
            let mut seen = union(&sets[..=at], &moves.delays);
            for stones in &moves.shortenings {
                seen |= 1u64.unbounded_shl(values[size - stones].into() as u32);
            }
            let least_unseen = !seen & seen.wrapping_add(1);
            if least_unseen & plain[size % 2] == 0 {
                return;
            }
            let value = seen.trailing_ones() as u8;
            values.push(value.into());
            self.near.propagate(value.into(), &mut sets[at..]);
        }
    }
}

/// The union of the sets that are so far before the last.
#[inline(always)]
fn union(sets: &[u64], delays: &[usize]) -> u64 {
    let mut union = 0;
    for delay in delays {
        union |= sets[sets.len() - 1 - delay];
    }
    union
}
