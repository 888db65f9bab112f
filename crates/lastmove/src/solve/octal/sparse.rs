//! The sparse-space method (Berlekamp, Conway and Guy; Gangolli and Plambeck, 1989).
//!
//! Colour each heap by the parity of some bits of its value, and perhaps of its size. For a good
//! choice of bits nearly all heaps have one colour; the others are *rare*. Two common heaps add up
//! to values of one colour only, so the other colour's values all come from the few splits with a
//! rare heap. A value that those miss and that has the first colour is looked for among all splits,
//! a vector at a time, and is nearly always found at once. Any choice of bits gives exact values.
//! The rare splits, and a sample of the others, are done for many heaps at once: see [`Planes`].

use std::ops::Range;

use wide::u8x16;

use super::colouring::Colouring;
use super::helper::Helper;
use super::planes::{LONG, Planes, SHORT, Term, WORD};
use super::takes::Takes;
use super::value::Value;

/// Splits that are compared at once.
const LANES: usize = 64;

/// So many common splits go into the planes too, which leaves few values to look for one by one.
const SAMPLES_PER_VALUE: usize = 4;
const MOST_SAMPLES: usize = 2048;

/// The first heaps have only small values, so samples are spread out. A prime meets every phase of
/// a short period.
const SAMPLE_SPACING: usize = 17;

/// Planes for the largest values cost as much as the others, and are seldom needed. So they cover
/// only this percentage of the last so many values.
const COVERED_PERCENT: usize = 98;
const RECENT_HEAPS: usize = 512;

/// A mark for every value of 16 bits.
const MARKS: usize = 1 << 16;

/// A mark has its top bit set, which is what a vector's bit mask reads.
const SEEN: u8 = u8::MAX;

#[derive(Debug, Clone)]
pub(super) struct Sparse<T> {
    pub values: Vec<T>,
    /// The same from the end backwards, so that both heaps of a run of splits lie side by side.
    mirrored: Vec<T>,
    /// The stones of the takes that may leave no heap, one and two, each in ascending order.
    clearings: Vec<usize>,
    shortenings: Vec<usize>,
    splits: Vec<usize>,
    unequal: bool,
    misere: bool,
    colouring: Colouring,
    /// The length at which the colouring is chosen again.
    next_colouring: usize,
    /// The sizes of the rare heaps.
    rare: Vec<u32>,
    planes: Planes,
    /// The rare splits that the planes do, and those that they do not.
    in_planes: Vec<Term>,
    loose: Vec<Split>,
    largest: usize,
    /// Scratch space: a mark for each value that a move from the current heap gives.
    marks: Vec<u8>,
}

#[derive(Debug, Clone, Copy)]
struct Split {
    term: Term,
    /// The heap that it would cut into equal halves, where that is no move.
    barred: usize,
}

impl Split {
    /// The value that it gives a heap, if it is a move. `before` has the values from that heap's
    /// predecessor down to that of 1.
    #[inline(always)]
    fn value<T: Value>(self, before: &[T]) -> Option<usize> {
        let larger = *before.get(self.term.distance - 1)?;
        (self.barred != before.len() + 1).then_some(larger.into() ^ self.term.value)
    }
}

impl<T: Value> Sparse<T> {
    pub fn new(takes: &Takes, values: Vec<T>) -> Self {
        let largest = values.iter().map(|&value| value.into()).max().unwrap_or(0);
        Self {
            values,
            mirrored: Vec::new(),
            clearings: takes.leaving(0),
            shortenings: takes.leaving(1),
            splits: takes.leaving(2),
            unequal: takes.unequal,
            misere: takes.misere,
            colouring: Colouring::default(),
            next_colouring: 0,
            rare: Vec::new(),
            planes: Planes::default(),
            in_planes: Vec::new(),
            loose: Vec::new(),
            largest,
            marks: vec![0; MARKS],
        }
    }

    /// Computes values until there are `len`. Returns false if one is too large for `T`.
    // A browser optimises a function only between its calls, so this must not be part of a longer one.
    #[inline(never)]
    pub fn extend(&mut self, len: usize, helper: &mut Helper) -> bool {
        if self.mirrored.len() < len {
            self.mirrored = vec![T::default(); 2 * len];
            for (slot, &value) in self.mirrored.iter_mut().rev().zip(&self.values) {
                *slot = value;
            }
        }
        if self.values.len() >= self.next_colouring && !self.splits.is_empty() {
            self.choose_colouring();
        }
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("popcnt")
        {
            // SAFETY: the processor has the features that the function is compiled for.
            return unsafe { self.extend_with_avx2(len, helper) };
        }
        self.extend_portably(len, helper)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,popcnt")]
    fn extend_with_avx2(&mut self, len: usize, helper: &mut Helper) -> bool {
        self.extend_portably(len, helper)
    }

    #[inline(always)]
    fn extend_portably(&mut self, len: usize, helper: &mut Helper) -> bool {
        for size in self.values.len()..len {
            if size >= self.planes.end && !self.splits.is_empty() {
                self.lay_planes();
                helper.take_over(&mut self.planes);
            }
            self.planes.advance_to(size);
            helper.contribute(&self.values, &mut self.planes);
            let found = self.mex(size);
            let Ok(value) = T::try_from(found) else {
                return false;
            };
            self.largest = self.largest.max(found);
            let last = self.mirrored.len() - 1;
            self.mirrored[last - size] = value;
            self.values.push(value);
            self.planes.record(size, found);
            if size > 0 && self.colouring.is_rare(size, found) {
                self.rare.push(size as u32);
                let splits: Vec<Split> = self.splits_with(size).collect();
                self.loose.extend(splits);
            }
        }
        true
    }

    /// Makes ready to go on without the helper.
    pub fn dismiss(&mut self, helper: &Helper) {
        if matches!(helper, Helper::Working(_)) {
            self.planes.end_service();
        }
    }

    /// The splits that leave this heap as one of the two.
    fn splits_with(&self, heap: usize) -> impl Iterator<Item = Split> {
        self.splits
            .iter()
            .map(move |&stones| self.split(heap, stones))
    }

    fn split(&self, heap: usize, stones: usize) -> Split {
        Split {
            term: Term {
                distance: heap + stones,
                value: self.values[heap].into(),
            },
            barred: if self.unequal { 2 * heap + stones } else { 0 },
        }
    }

    fn lay_planes(&mut self) {
        let len = self.values.len();
        let fits =
            |split: &Split| (SHORT..len).contains(&split.term.distance) && split.barred < len;
        let rare = self
            .rare
            .iter()
            .flat_map(|&heap| self.splits_with(heap as usize));
        let (fitting, loose): (Vec<_>, _) = rare.partition(fits);
        self.in_planes = fitting.iter().map(|split| split.term).collect();
        let bound = self.usual_bound();
        let sample = self.sample(bound).filter(fits).map(|split| split.term);
        let terms: Vec<Term> = sample.chain(self.in_planes.iter().copied()).collect();
        self.planes = Planes::new(&self.values, &terms, self.colouring, self.largest, bound);
        self.loose = loose;
    }

    /// Some splits, common or not, for planes that find the values below a bound.
    fn sample(&self, bound: usize) -> impl Iterator<Item = Split> {
        let heaps = (LONG..self.values.len()).step_by(SAMPLE_SPACING);
        let splits = heaps.flat_map(|heap| self.splits_with(heap));
        splits.take((SAMPLES_PER_VALUE * bound).min(MOST_SAMPLES))
    }

    /// A bound that nearly all recent values are below.
    fn usual_bound(&self) -> usize {
        let recent = self.values.iter().rev().take(RECENT_HEAPS);
        let mut recent: Vec<usize> = recent.map(|&value| value.into()).collect();
        recent.sort_unstable();
        let usual = recent.get(recent.len() * COVERED_PERCENT / 100);
        usual.map_or(0, |value| value + 1)
    }

    /// The value of the next heap, which has this size.
    #[inline(always)]
    fn mex(&mut self, size: usize) -> usize {
        // Small values need no marks in memory, whose writes would hold up the reads after them.
        let mut low = 0;
        self.for_each_loose_value(size, |value| low |= 1u64.unbounded_shl(value as u32));
        if self.misere {
            // The mover wins with a move into a loss, or with no move at all.
            return usize::from(low & 1 != 0 || low == 0);
        }
        let covered = if self.splits.is_empty() {
            usize::MAX
        } else {
            self.planes.bound
        };
        let seen = low | self.planes.values_of(size, 0);
        if let Some(found) = self.first_missing(size, 0..covered.min(WORD), seen) {
            return found;
        }
        let mut marks = std::mem::take(&mut self.marks);
        let found = self.mex_with_marks(size, covered, &mut marks);
        self.marks = marks;
        found
    }

    /// The same for a larger value. The planes have the rare splits below `covered`.
    #[inline(always)]
    fn mex_with_marks(&self, size: usize, covered: usize, marks: &mut [u8]) -> usize {
        // No sum of two values so far reaches this.
        let bound = (self.largest + 1).next_power_of_two().max(WORD);
        let (words, _) = marks[..bound].as_chunks_mut();
        for word in words {
            *word = [0; WORD];
        }
        self.for_each_loose_value(size, |value| marks[value] = SEEN);
        let covered = covered.min(bound);
        if let Some(found) = self.first_unmarked(size, WORD..covered, marks) {
            return found;
        }
        let before = self.before(size);
        for term in &self.in_planes {
            marks[before[term.distance - 1].into() ^ term.value] = SEEN;
        }
        self.first_unmarked(size, covered..bound, marks)
            .unwrap_or(bound)
    }

    /// The values from that of the heap before this one down to that of 1.
    #[inline(always)]
    fn before(&self, size: usize) -> &[T] {
        let end = self.mirrored.len() - 1;
        &self.mirrored[end - size.saturating_sub(1)..end]
    }

    /// Calls `visit` with the value of each move that does not split, and of each loose split.
    #[inline(always)]
    fn for_each_loose_value(&self, size: usize, mut visit: impl FnMut(usize)) {
        let before = self.before(size);
        if self.clearings.last() >= Some(&size) && self.clearings.binary_search(&size).is_ok() {
            visit(self.values[0].into());
        }
        for &stones in &self.shortenings {
            let Some(&value) = before.get(stones - 1) else {
                break;
            };
            visit(value.into());
        }
        for split in &self.loose {
            if let Some(value) = split.value(before) {
                visit(value);
            }
        }
    }

    /// The least of these values that no move gives. Their rare splits are in the planes or marked.
    #[inline(always)]
    fn first_unmarked(&self, size: usize, values: Range<usize>, marks: &[u8]) -> Option<usize> {
        let mut first = values.start;
        while first < values.end {
            let word = first - first % WORD;
            let (lanes, _) = marks[word..][..WORD].as_chunks();
            let mut seen = 0;
            for &lane in lanes.iter().rev() {
                seen = seen << lane.len() | u64::from(u8x16::from_array(lane).to_bitmask());
            }
            seen |= self.planes.values_of(size, word) | ((1 << (first - word)) - 1);
            if let Some(found) = self.first_missing(size, word..values.end, seen) {
                return Some(found);
            }
            first = word + WORD;
        }
        None
    }

    /// The least of the first 64 of these values that is not `seen`, and that no common split gives.
    #[inline(always)]
    fn first_missing(&self, size: usize, values: Range<usize>, seen: u64) -> Option<usize> {
        let mut unseen = !seen;
        while unseen != 0 {
            let candidate = values.start + unseen.trailing_zeros() as usize;
            if candidate >= values.end {
                break;
            }
            let Ok(wanted) = T::try_from(candidate) else {
                return Some(candidate);
            };
            if !self.has_common_split(size, wanted) {
                return Some(candidate);
            }
            unseen &= unseen - 1;
        }
        None
    }

    /// Whether a split gives this value. It looks only where two common heaps could.
    #[inline(always)]
    fn has_common_split(&self, size: usize, wanted: T) -> bool {
        for &stones in &self.splits {
            if stones + 2 > size {
                continue;
            }
            let rest = size - stones;
            if self.colouring.of(rest, wanted.into()) != 0 {
                continue;
            }
            let most_smaller = (rest - usize::from(self.unequal)) / 2;
            let larger = &self.mirrored[self.mirrored.len() - rest..][..most_smaller];
            if has_sum(&self.values[1..=most_smaller], larger, wanted) {
                return true;
            }
        }
        false
    }

    fn choose_colouring(&mut self) {
        let len = self.values.len();
        self.next_colouring = 2 * len;
        self.colouring = Colouring::best(&self.values, self.largest);
        self.rare = (1..len)
            .filter(|&size| self.colouring.is_rare(size, self.values[size].into()))
            .map(|size| size as u32)
            .collect();
        self.planes.end_service();
    }
}

/// Whether two values side by side add up to `wanted`.
#[inline(always)]
fn has_sum<T: Value>(smaller: &[T], larger: &[T], wanted: T) -> bool {
    let (blocks, tail) = smaller.as_chunks::<LANES>();
    let (other_blocks, other_tail) = larger.as_chunks::<LANES>();
    for (block, other) in blocks.iter().zip(other_blocks) {
        // No early exit within a block, so that it compiles to vector instructions.
        let mut any = false;
        for lane in 0..LANES {
            any |= block[lane] ^ other[lane] == wanted;
        }
        if any {
            return true;
        }
    }
    tail.iter().zip(other_tail).any(|(&a, &b)| a ^ b == wanted)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::octal::Take;

    fn scalar(takes: &Takes, len: usize) -> Vec<u16> {
        let mut values: Vec<u16> = Vec::new();
        for size in 0..len {
            let mut seen = vec![false; 2 * len];
            for take in takes
                .takes
                .iter()
                .filter(|take| take.stones as usize <= size)
            {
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
                ],
            };
            let takes = Takes {
                takes: (0..=1 + round % 3).map(&mut take).collect(),
                unequal: round % 10 == 0,
                misere: false,
            };
            let mut detected = Sparse::<u16>::new(&takes, Vec::new());
            let mut portable = detected.clone();
            portable.mirrored = vec![0; 2000];
            for len in (100..=2000).step_by(100) {
                portable.choose_colouring();
                assert!(
                    detected.extend(len, &mut Helper::Absent)
                        && portable.extend_portably(len, &mut Helper::Absent)
                );
            }
            assert!(
                detected.values == scalar(&takes, 2000) && portable.values == detected.values,
                "{takes:?}"
            );
        }
    }
}
