//! The sparse-space method (Berlekamp, Conway and Guy; Gangolli and Plambeck, 1989).
//!
//! Colour each heap by the parity of some bits of its value, and perhaps of its size. For a good
//! choice of bits nearly all heaps have one colour; the others are *rare*. Two common heaps add up
//! to values of one colour only, so the other colour's values all come from the few splits with a
//! rare heap. A value that those miss and that has the first colour is looked for among all splits,
//! a vector at a time, and is nearly always found at once. Any choice of bits gives exact values.
//! The rare splits, and a sample of the others, are done for many heaps at once: see [`Planes`].

use std::ops::BitXor;

use wide::u8x16;

use super::Takes;
use super::planes::{LONG, Planes, SHORT, Term};

/// Splits that are compared at once.
const LANES: usize = 64;

/// So many common splits go into the planes too, which leaves few values to look for one by one.
const SAMPLES_PER_VALUE: usize = 6;
const MOST_SAMPLES: usize = 2048;

pub(super) trait Value:
    Copy + Default + Eq + BitXor<Output = Self> + Into<usize> + TryFrom<usize>
{
}
impl Value for u8 {}
impl Value for u16 {}

/// Which bits decide a heap's colour: of its value, and 1 or 0 for its size's lowest.
#[derive(Debug, Clone, Copy, Default)]
struct Colouring {
    mask: usize,
    size_bit: usize,
    rare: usize,
}

impl Colouring {
    #[inline(always)]
    fn of(self, size: usize, value: usize) -> usize {
        ((value & self.mask).count_ones() as usize ^ (size & self.size_bit)) & 1
    }
}

#[derive(Debug, Clone)]
pub(super) struct Sparse<T> {
    pub values: Vec<T>,
    /// The same from the end backwards, so that both heaps of a run of splits lie side by side.
    mirrored: Vec<T>,
    /// Takes that leave at most one heap, and the stones of those that leave two.
    takes: Vec<super::Take>,
    splits: Vec<usize>,
    unequal: bool,
    misere: bool,
    colouring: Colouring,
    next_colouring: usize,
    rare: Vec<u32>,
    planes: Planes,
    /// The rare splits that the planes do not do.
    loose: Vec<Split>,
    largest: usize,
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
            seen[values[values.len() - self.term.distance].into() ^ self.term.value] = u8::MAX;
        }
    }
}

impl<T: Value> Sparse<T> {
    pub fn new(takes: &Takes, values: Vec<T>) -> Self {
        let splits = takes
            .takes
            .iter()
            .filter(|take| take.leaves[2])
            .map(|take| take.stones as usize)
            .collect();
        let largest = values.iter().map(|&value| value.into()).max().unwrap_or(0);
        let (mirrored, colouring, rare, planes, loose) = Default::default();
        let plain = takes
            .takes
            .iter()
            .copied()
            .filter(|take| take.leaves[0] || take.leaves[1])
            .collect();
        Self {
            values,
            mirrored,
            takes: plain,
            splits,
            unequal: takes.unequal,
            misere: takes.misere,
            colouring,
            next_colouring: 0,
            rare,
            planes,
            loose,
            largest,
            seen: vec![0; (1 << 16) + 64],
        }
    }

    /// Computes values until there are `len`. Returns false if one is too large for `T`.
    pub fn extend(&mut self, len: usize) -> bool {
        if self.mirrored.len() < len {
            self.mirrored = vec![T::default(); 2 * len];
            self.mirrored
                .iter_mut()
                .rev()
                .zip(&self.values)
                .for_each(|(slot, &value)| *slot = value);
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
            if size > 0 && self.colouring.of(size, found) == self.colouring.rare {
                self.rare.push(size as u32);
                self.loose.extend(Vec::from_iter(self.splits_with(size)));
            }
        }
        true
    }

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
        // Planes for the largest values cost as much as the others, and are seldom needed.
        let mut recent: Vec<usize> = self
            .values
            .iter()
            .rev()
            .take(512)
            .map(|&value| value.into())
            .collect();
        recent.sort_unstable();
        let usual = recent
            .get(recent.len() * 95 / 100)
            .map_or(0, |value| value + 1);
        (self.planes, self.loose) = (
            Planes::new(&self.values, &terms, self.largest, usual),
            loose,
        );
    }

    #[inline(always)]
    fn mex(&mut self, size: usize) -> usize {
        let bound = (self.largest + 1).next_power_of_two().max(32);
        self.seen[..bound]
            .as_chunks_mut::<32>()
            .0
            .iter_mut()
            .for_each(|chunk| *chunk = [0; 32]);
        for take in self.takes.iter().filter(|take| take.stones <= size as u64) {
            let rest = size - take.stones as usize;
            if take.leaves[usize::from(rest > 0)] {
                self.seen[self.values[rest].into()] = u8::MAX;
            }
        }
        if self.misere {
            // The mover wins with a move into a loss, or with no move at all.
            return usize::from(self.seen[0] != 0 || self.seen[1] == 0);
        }
        self.loose
            .iter()
            .for_each(|split| split.mark(&self.values, &mut self.seen));
        self.planes.advance_to(size);
        let mut first = 0;
        for known in self.planes.values_of(size) {
            match self.first_missing(size, first, known) {
                Some(found) => return found,
                None => first += 16,
            }
        }
        let mut seen = std::mem::take(&mut self.seen);
        self.rare
            .iter()
            .flat_map(|&heap| self.splits_with(heap as usize))
            .for_each(|split| split.mark(&self.values, &mut seen));
        self.seen = seen;
        while first < bound {
            match self.first_missing(size, first, 0) {
                Some(found) => return found,
                None => first += 16,
            }
        }
        bound
    }

    /// The least of the 16 values from `first` that no move gives. The rare splits are in `known` or seen.
    #[inline(always)]
    fn first_missing(&self, size: usize, first: usize, known: u16) -> Option<usize> {
        let marks = u8x16::from_array(
            *self.seen[first..]
                .first_chunk()
                .expect("there is room past the bound"),
        );
        let mut unseen = !(known | marks.to_bitmask() as u16);
        while unseen != 0 {
            let candidate = first + unseen.trailing_zeros() as usize;
            let Ok(wanted) = T::try_from(candidate) else {
                return Some(candidate);
            };
            let mut is_found = false;
            for rest in self
                .splits
                .iter()
                .filter(|&&stones| stones + 2 <= size)
                .map(|stones| size - stones)
            {
                if !is_found && self.colouring.of(rest, candidate) == 0 {
                    let most_smaller = (rest - usize::from(self.unequal)) / 2;
                    let larger = &self.mirrored[self.mirrored.len() - rest..][..most_smaller];
                    is_found = has_sum(&self.values[1..=most_smaller], larger, wanted);
                }
            }
            if !is_found {
                return Some(candidate);
            }
            unseen &= unseen - 1;
        }
        None
    }

    /// Takes the colouring with the fewest rare heaps, which a Walsh-Hadamard transform finds.
    fn choose_colouring(&mut self) {
        let len = self.values.len();
        self.next_colouring = len + len / 2;
        let mut balance = vec![0i64; 2 * (self.largest + 1).next_power_of_two()];
        self.values
            .iter()
            .enumerate()
            .skip(1)
            .for_each(|(size, &value)| balance[2 * value.into() + size % 2] += 1);
        for half in (0..balance.len().ilog2()).map(|bit| 1 << bit) {
            for (low, high) in balance
                .chunks_mut(2 * half)
                .map(|block| block.split_at_mut(half))
            {
                low.iter_mut()
                    .zip(high)
                    .for_each(|(a, b)| (*a, *b) = (*a + *b, *a - *b));
            }
        }
        // Common heaps must add up to a colour that values seldom have, or nothing is gained.
        let (bits, lead) = balance
            .into_iter()
            .enumerate()
            .skip(2)
            .max_by_key(|&(bits, lead)| if bits % 2 == 1 { lead.abs() } else { -lead })
            .unwrap_or_default();
        let is_sparse = (len - lead.unsigned_abs() as usize) / 2 < len / 6;
        self.colouring = if is_sparse {
            Colouring {
                mask: bits / 2,
                size_bit: bits % 2,
                rare: usize::from(lead > 0),
            }
        } else {
            Colouring {
                mask: 0,
                size_bit: 0,
                rare: 1,
            }
        };
        let heaps = self
            .values
            .iter()
            .enumerate()
            .skip(1)
            .filter(|&(size, &value)| self.colouring.of(size, value.into()) == self.colouring.rare);
        self.rare = heaps.map(|(size, _)| size as u32).collect();
        self.planes.end = 0;
    }
}

/// Whether two values side by side add up to `wanted`.
#[inline(always)]
fn has_sum<T: Value>(smaller: &[T], larger: &[T], wanted: T) -> bool {
    let ((blocks, tail), (other_blocks, other_tail)) =
        (smaller.as_chunks::<LANES>(), larger.as_chunks::<LANES>());
    for (block, other) in blocks.iter().zip(other_blocks) {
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
    use super::super::Take;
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
                splits
                    .chain(whole)
                    .for_each(|value| seen[usize::from(value)] = true);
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
            let [mut detected, mut portable] =
                [(); 2].map(|()| Sparse::<u16>::new(&takes, Vec::new()));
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
