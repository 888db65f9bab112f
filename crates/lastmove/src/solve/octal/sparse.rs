//! The sparse-space method (Berlekamp, Conway and Guy; Gangolli and Plambeck, 1989).
//!
//! Colour each heap by the parity of some bits of its value, and perhaps of its size. For a good
//! choice of bits nearly all heaps have one colour; the others are *rare*. Two common heaps add up
//! to values of one colour only, so the other colour's values all come from the few splits with a
//! rare heap. A value that those miss and that has the first colour is looked for among all splits,
//! a vector at a time, and is nearly always found at once. Any choice of bits gives exact values.
//! The rare splits, and a sample of the others, are done for many heaps at once: see [`Planes`].

use wide::u8x16;

use super::colouring::Colouring;
use super::planes::{LONG, PLANE, Planes, SHORT, Term};
use super::takes::{Take, Takes};
use super::value::Value;

/// Splits that are compared at once.
const LANES: usize = 64;

/// So many common splits go into the planes too, which leaves few values to look for one by one.
const SAMPLES_PER_VALUE: usize = 6;
const MOST_SAMPLES: usize = 2048;

/// Planes for the largest values cost as much as the others, and are seldom needed. So they cover
/// only this percentage of the last so many values.
const COVERED_PERCENT: usize = 95;
const RECENT_HEAPS: usize = 512;

/// A mark for every value of 16 bits, and room to read a vector past the last.
const MARKS: usize = (1 << 16) + 64;

/// Marks are cleared a vector at a time, which for so few is quicker than a call to fill them.
const MARKS_CLEARED_AT_ONCE: usize = 32;

/// A mark has its top bit set, which is what a vector's bit mask reads.
const SEEN: u8 = u8::MAX;

#[derive(Debug, Clone)]
pub(super) struct Sparse<T> {
    pub values: Vec<T>,
    /// The same from the end backwards, so that both heaps of a run of splits lie side by side.
    mirrored: Vec<T>,
    /// Takes that leave at most one heap, and the stones of those that leave two.
    takes: Vec<Take>,
    splits: Vec<usize>,
    unequal: bool,
    misere: bool,
    colouring: Colouring,
    /// The length at which the colouring is chosen again.
    next_colouring: usize,
    /// The sizes of the rare heaps.
    rare: Vec<u32>,
    planes: Planes,
    /// The rare splits that the planes do not do.
    loose: Vec<Split>,
    largest: usize,
    /// Scratch space: a mark for each value that a move from the current heap gives.
    seen: Vec<u8>,
}

#[derive(Debug, Clone, Copy)]
struct Split {
    term: Term,
    /// The heap that it would cut into equal halves, where that is no move.
    barred: usize,
}

impl Split {
    /// Marks the value that it gives the heap after these.
    #[inline(always)]
    fn mark<T: Value>(self, values: &[T], seen: &mut [u8]) {
        if self.term.distance < values.len() && self.barred != values.len() {
            seen[values[values.len() - self.term.distance].into() ^ self.term.value] = SEEN;
        }
    }
}

impl<T: Value> Sparse<T> {
    pub fn new(takes: &Takes, values: Vec<T>) -> Self {
        let all = takes.takes.iter().copied();
        let splits = all.clone().filter(Take::may_split);
        let largest = values.iter().map(|&value| value.into()).max().unwrap_or(0);
        Self {
            values,
            mirrored: Vec::new(),
            takes: all.filter(Take::may_leave_whole).collect(),
            splits: splits.map(|take| take.stones as usize).collect(),
            unequal: takes.unequal,
            misere: takes.misere,
            colouring: Colouring::default(),
            next_colouring: 0,
            rare: Vec::new(),
            planes: Planes::default(),
            loose: Vec::new(),
            largest,
            seen: vec![0; MARKS],
        }
    }

    /// Computes values until there are `len`. Returns false if one is too large for `T`.
    // A browser optimises a function only between its calls, so this must not be part of a longer one.
    #[inline(never)]
    pub fn extend(&mut self, len: usize) -> bool {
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
            return unsafe { self.extend_with_avx2(len) };
        }
        self.extend_portably(len)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,popcnt")]
    fn extend_with_avx2(&mut self, len: usize) -> bool {
        self.extend_portably(len)
    }

    #[inline(always)]
    fn extend_portably(&mut self, len: usize) -> bool {
        for size in self.values.len()..len {
            if size >= self.planes.end && !self.splits.is_empty() {
                self.lay_planes();
            }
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

    /// The splits that leave this heap as one of the two.
    fn splits_with(&self, heap: usize) -> impl Iterator<Item = Split> {
        self.splits.iter().map(move |stones| Split {
            term: Term {
                distance: heap + stones,
                value: self.values[heap].into(),
            },
            barred: if self.unequal { 2 * heap + stones } else { 0 },
        })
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
        let sample = (LONG..len).flat_map(|heap| self.splits_with(heap));
        let sample = sample
            .take((SAMPLES_PER_VALUE * self.largest).min(MOST_SAMPLES))
            .filter(fits);
        let terms: Vec<Term> = fitting
            .into_iter()
            .chain(sample)
            .map(|split| split.term)
            .collect();
        self.planes = Planes::new(&self.values, &terms, self.largest, self.usual_bound());
        self.loose = loose;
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
        // No sum of two values so far reaches this.
        let bound = (self.largest + 1)
            .next_power_of_two()
            .max(MARKS_CLEARED_AT_ONCE);
        let (chunks, _) = self.seen[..bound].as_chunks_mut();
        for chunk in chunks {
            *chunk = [0; MARKS_CLEARED_AT_ONCE];
        }
        for take in self.takes.iter().filter(|take| take.stones <= size as u64) {
            let rest = size - take.stones as usize;
            if take.leaves[usize::from(rest > 0)] {
                self.seen[self.values[rest].into()] = SEEN;
            }
        }
        if self.misere {
            // The mover wins with a move into a loss, or with no move at all.
            return usize::from(self.seen[0] != 0 || self.seen[1] == 0);
        }
        for split in &self.loose {
            split.mark(&self.values, &mut self.seen);
        }
        self.planes.advance_to(size);
        let mut first = 0;
        for known in self.planes.values_of(size) {
            if let Some(found) = self.first_missing(size, first, known) {
                return found;
            }
            first += PLANE;
        }
        // Above the planes, the rare splits are done one by one.
        self.mark_rare_splits();
        while first < bound {
            if let Some(found) = self.first_missing(size, first, 0) {
                return found;
            }
            first += PLANE;
        }
        bound
    }

    #[inline(always)]
    fn mark_rare_splits(&mut self) {
        let mut seen = std::mem::take(&mut self.seen);
        for &heap in &self.rare {
            for split in self.splits_with(heap as usize) {
                split.mark(&self.values, &mut seen);
            }
        }
        self.seen = seen;
    }

    /// The least of the 16 values from `first` that no move gives. The rare splits are in `known`
    /// or seen.
    #[inline(always)]
    fn first_missing(&self, size: usize, first: usize, known: u16) -> Option<usize> {
        let marks = self.seen[first..].first_chunk();
        let marks = u8x16::from_array(*marks.expect("there is room past the bound"));
        let mut unseen = !(known | marks.to_bitmask() as u16);
        while unseen != 0 {
            let candidate = first + unseen.trailing_zeros() as usize;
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
        self.next_colouring = len + len / 2;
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
                assert!(detected.extend(len) && portable.extend_portably(len));
            }
            assert!(
                detected.values == scalar(&takes, 2000) && portable.values == detected.values,
                "{takes:?}"
            );
        }
    }
}
