//! The sparse-space method (Berlekamp, Conway and Guy; Gangolli and Plambeck, 1989).
//!
//! Colour each heap by the parity of some bits of its value, and perhaps of its size. For a good
//! choice of bits nearly all heaps have one colour; the others are *rare*. Two common heaps add up
//! to values of one colour only, so the other colour's values all come from the few splits with a
//! rare heap. A value that those miss and that has the first colour is looked for among all splits,
//! a vector at a time, and is nearly always found at once. Any choice of bits gives exact values.
//! The rare splits, and a sample of the others, are done for many heaps at once: see
//! [`RareSplits`].

use std::ops::Range;

use wide::u8x16;

use super::bundle::BLOCK;
use super::helper::Helper;
use super::moves::HeapMoves;
use super::planes::WORD;
use super::rare::RareSplits;
use super::reversed::ReversedValues;
use super::takes::Takes;
use super::value::StoredValue;

/// A mark for every value of 16 bits.
const MARKS: usize = 1 << 16;

/// A mark has its top bit set, which is what a vector's bit mask reads.
const SEEN: u8 = u8::MAX;

/// The values so far. Its private methods are about the next heap.
#[derive(Debug, Clone)]
pub(super) struct Sparse<T> {
    pub values: Vec<T>,
    largest: usize,
    reversed: ReversedValues<T>,
    moves: HeapMoves,
    pub rare: RareSplits,
    /// Scratch space: a mark for each value that a move gives.
    marks: Vec<u8>,
}

impl<T: StoredValue> Sparse<T> {
    pub fn new(takes: &Takes, values: Vec<T>) -> Self {
        Self {
            largest: values.iter().map(|&value| value.into()).max().unwrap_or(0),
            values,
            reversed: ReversedValues::default(),
            moves: HeapMoves::new(takes),
            rare: RareSplits::default(),
            marks: vec![0; MARKS],
        }
    }

    /// Computes values until there are `len`. Returns false if one is too large for `T`.
    // A browser optimises a function only between its calls, so this must not be part of a longer
    // one.
    #[inline(never)]
    pub fn extend(&mut self, len: usize, helper: &mut Helper) -> bool {
        self.rare.cpu.run(
            #[inline(always)]
            |_| self.compute(len, helper),
        )
    }

    #[inline(always)]
    fn compute(&mut self, len: usize, helper: &mut Helper) -> bool {
        if self.moves.splits.is_empty() {
            return self.extend_without_splits(len);
        }
        self.rare.review_colouring(&self.values, self.largest);
        while self.values.len() < len {
            let (values, moves) = (&self.values, &self.moves);
            let lane = self.rare.open(values, self.largest, moves, helper);
            let value = self.mex(lane);
            if !self.push(value) {
                return false;
            }
            self.rare.close(&self.values, &self.moves);
            self.rare.extend_plainly(&mut self.values, len, &self.moves);
        }
        true
    }

    #[inline(always)]
    fn extend_without_splits(&mut self, len: usize) -> bool {
        while self.values.len() < len {
            // Small values need no marks in memory, whose writes would delay the reads after them.
            let small = self.unsplit(0);
            let value = if self.moves.misere {
                // The mover wins with a move into a loss, or with no move at all.
                usize::from(small & 1 != 0 || small == 0)
            } else if small != u64::MAX {
                small.trailing_ones() as usize
            } else {
                self.mex_from(WORD)
            };
            if !self.push(value) {
                return false;
            }
        }
        true
    }

    /// Returns false if the value is too large for `T`.
    #[inline(always)]
    fn push(&mut self, value: usize) -> bool {
        let Ok(narrowed) = T::try_from(value) else {
            return false;
        };
        self.largest = self.largest.max(value);
        self.values.push(narrowed);
        true
    }

    /// One word of the set of values that moves without a split give.
    #[inline(always)]
    fn unsplit(&self, word: usize) -> u64 {
        let mut set = 0;
        self.moves.for_each_unsplit(&self.values, |value| {
            set |= 1u64.unbounded_shl((value ^ (word * WORD)) as u32);
        });
        set
    }

    /// The least value that no move gives. The heap is at this lane of the window.
    #[inline(always)]
    fn mex(&mut self, lane: usize) -> usize {
        let covered = self.rare.covered();
        for word in 0..covered.div_ceil(WORD) {
            let seen = self.rare.window.splits(word, lane, &self.moves) | self.unsplit(word);
            if let Some(found) = self.first_missing(word * WORD..covered, seen) {
                return found;
            }
        }
        self.mex_from(covered)
    }

    /// The same without the window, where moves give all values below `least`.
    #[inline(always)]
    fn mex_from(&mut self, least: usize) -> usize {
        // No sum of two values so far reaches this.
        let bound = (self.largest + 1).next_power_of_two().max(WORD);
        let marks = &mut self.marks[..bound];
        marks.fill(0);
        let mut mark = |value: usize| marks[value] = SEEN;
        self.moves.for_each_unsplit(&self.values, &mut mark);
        self.rare.for_each_value(&self.values, &self.moves, mark);
        let mut too_small = (1 << (least % WORD)) - 1;
        for first in (least - least % WORD..bound).step_by(WORD) {
            let seen = marked(&self.marks[first..][..WORD]) | std::mem::take(&mut too_small);
            if let Some(found) = self.first_missing(first..bound, seen) {
                return found;
            }
        }
        bound
    }

    /// The least of the first 64 of these values that is neither `seen` nor a common split's.
    #[inline(always)]
    fn first_missing(&mut self, values: Range<usize>, seen: u64) -> Option<usize> {
        let mut unseen = !seen;
        while unseen != 0 {
            let candidate = values.start + unseen.trailing_zeros() as usize;
            if candidate >= values.end {
                break;
            }
            let Ok(wanted) = T::try_from(candidate) else {
                return Some(candidate);
            };
            if !self.has_common_split(wanted) {
                return Some(candidate);
            }
            unseen &= unseen - 1;
        }
        None
    }

    /// Whether a split gives this value. It looks only where two common heaps could.
    #[inline(always)]
    fn has_common_split(&mut self, wanted: T) -> bool {
        let values = &self.values[..];
        for &stones in &self.moves.splits {
            let rest = values.len().saturating_sub(stones);
            if rest < 2 || !self.rare.colouring.may_be_common_sum(rest, wanted.into()) {
                continue;
            }
            self.reversed.catch_up(values);
            let end = (rest - usize::from(self.moves.unequal)) / 2 + 1;
            // Small heaps come last, since nothing is learnt from them.
            let small = end.min(BLOCK + 1);
            if let Some(heap) = self.reversed.find(values, small..end, rest, wanted) {
                if wanted.into() < self.rare.covered() {
                    self.rare.learn(heap, values[rest - heap].into());
                }
                return true;
            }
            if self.reversed.find(values, 1..small, rest, wanted).is_some() {
                return true;
            }
        }
        false
    }
}

/// A word of marks as a set.
#[inline(always)]
fn marked(marks: &[u8]) -> u64 {
    let (vectors, _) = marks.as_chunks();
    let mut set = 0;
    for &vector in vectors.iter().rev() {
        set = set << vector.len() | u64::from(u8x16::from_array(vector).to_bitmask());
    }
    set
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::cpu::Cpu;
    use crate::solve::octal::Take;

    fn scalar(takes: &Takes, len: usize) -> Vec<u16> {
        let mut values: Vec<u16> = Vec::new();
        for size in 0..len {
            let mut seen = vec![false; 2 * len];
            let is_possible = |take: &&Take| take.stones as usize <= size;
            for take in takes.takes.iter().filter(is_possible) {
                let rest = size - take.stones as usize;
                let splits = (1..rest)
                    .filter(|&a| take.leaves[2] && !(takes.unequal && 2 * a == rest))
                    .map(|a| values[a] ^ values[rest - a]);
                let whole = take.leaves[usize::from(rest > 0)]
                    .then(|| if rest > 0 { values[rest] } else { 0 });
                for value in splits.chain(whole) {
                    seen[usize::from(value)] = true;
                }
            }
            values.push(seen.iter().take_while(|&&seen| seen).count() as u16);
        }
        values
    }

    #[test]
    fn vector_and_portable_paths_match_the_definition() {
        let mut rng = fastrand::Rng::with_seed(1);
        for round in 0..120 {
            let mut take = |stones| Take {
                stones,
                leaves: [
                    stones > 0 && rng.bool(),
                    stones > 0 && rng.bool(),
                    rng.u8(..3) == 0,
                    false,
                ],
            };
            // Some splits take more stones than others by more than a block.
            let large = (round % 4 == 0).then_some(5 + 2 * round);
            let takes = Takes {
                repetition: None,
                takes: (0..=1 + round % 3).chain(large).map(&mut take).collect(),
                unequal: round % 10 == 0,
                misere: false,
            };
            let expected = scalar(&takes, 2000);
            for cpu in Cpu::all() {
                let mut sparse = Sparse::<u16>::new(&takes, Vec::new());
                sparse.rare.cpu = cpu;
                for len in (100..=2000).step_by(100) {
                    assert!(sparse.extend(len, &mut Helper::Absent));
                }
                assert!(sparse.values == expected, "{takes:?} {cpu:?}");
            }
        }
    }
}
