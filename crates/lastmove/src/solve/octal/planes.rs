//! The values of many splits, for many heaps at once.
//!
//! A *term* is a fixed smaller heap: it gives heap n the value `G(n - distance) ^ value`. Each
//! recent heap is kept as a set with one member, its value, cut into planes of 16 bits. One vector
//! OR then applies a term to 16 heaps. The XOR is a choice of plane and a shuffle within it, and
//! terms that need the same shuffle share it.
//!
//! ```text
//! value = 16 × plane + bit
//!
//!            first - reach    first            end
//! plane 0   | u16 | u16 | .. | u16 | u16 | .. |      values 0 to 15
//! plane 1   | u16 | u16 | .. | u16 | u16 | .. |      values 16 to 31
//!           |<------------ stride ----------->|
//! ```
//!
//! Only common heaps are kept, so half the bits of each plane stay clear. Two planes whose other
//! halves are in use are folded into one, and the colour that a result must have parts them again.

use std::ops::Range;

use super::colouring::Colouring;
use super::runs::Run;
use super::value::Value;

/// The values in one plane.
pub(super) const PLANE: usize = u16::BITS as usize;

/// The values that are looked at together.
pub(super) const WORD: usize = u64::BITS as usize;

/// For each i, the lower of each two runs of 2^i bits. Swapping those runs XORs every member of a
/// set with 2^i.
const LOWER_RUNS: [u16; 4] = [0x5555, 0x3333, 0x0f0f, 0x00ff];

/// Planes serve until the sequence has grown by one of this many parts, so that laying them is a
/// small share of the work. To bound their size, they serve no more heaps than they keep from
/// before, or than `SHORT_SERVICE`.
const SERVED_SHARE: usize = 8;
const SHORT_SERVICE: usize = 1 << 13;

/// Heaps are done in blocks of these sizes. A term serves a block that is no longer than its
/// distance.
pub(super) const LONG: usize = 128;
pub(super) const SHORT: usize = 16;

#[derive(Debug, Clone, Copy)]
pub(super) struct Term {
    pub distance: usize,
    pub value: usize,
}

/// Terms that serve blocks of `N` heaps, and whose results have one colour.
#[derive(Debug, Clone)]
struct Tier<const N: usize> {
    /// For each value, where its terms read in a plane.
    reads: Vec<(usize, Vec<u32>)>,
    /// For each plane of the result and each shuffle, the sets before it.
    unshuffled: Vec<[Run<N>; PLANE]>,
    /// For each plane of the result and each heap of a block, the values that have that colour.
    possible: Vec<[u16; N]>,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Planes {
    /// The heaps served.
    pub first: usize,
    pub end: usize,
    /// How many heaps before the first are kept, and how many in all.
    reach: usize,
    stride: usize,
    colouring: Colouring,
    /// A plane whose number has this bit is folded into the one without. It may be 0.
    fold: usize,
    /// The planes, one after another.
    members: Vec<u16>,
    long: Vec<Tier<LONG>>,
    short: Vec<Tier<SHORT>>,
    /// Results below this are found.
    pub bound: usize,
    /// For each plane of the result, the sets of the current long block of heaps.
    found: Vec<[u16; LONG]>,
}

impl Planes {
    /// Serves the next heaps, with the results below `bound`. Distances are from `SHORT` to below
    /// the next heap.
    pub fn new<T: Value>(
        values: &[T],
        terms: &[Term],
        colouring: Colouring,
        largest: usize,
        bound: usize,
    ) -> Self {
        let first = values.len();
        let reach = terms.iter().map(|term| term.distance).max().unwrap_or(0);
        let served = (first / SERVED_SHARE)
            .clamp(LONG, reach.max(SHORT_SERVICE))
            .next_multiple_of(LONG);
        let stride = reach + served;
        let sources = largest / PLANE + 1;
        let fold = colouring.lowest_bit_from(PLANE) / PLANE;
        let mut results = bound.div_ceil(PLANE);
        // A folded plane costs nothing once its partner is computed.
        while results & fold != 0 {
            results += 1;
        }
        let mut planes = Self {
            first,
            end: first + served,
            reach,
            stride,
            members: vec![0; sources * stride],
            colouring,
            fold,
            long: Vec::new(),
            short: Vec::new(),
            bound: results * PLANE,
            found: vec![[0; LONG]; results.next_multiple_of(WORD / PLANE)],
        };
        let (long, short) = terms.iter().partition(|term| term.distance >= LONG);
        planes.long = planes.tiers(long);
        planes.short = planes.tiers(short);
        for (heap, &value) in values.iter().enumerate().skip(first - reach) {
            planes.record(heap, value.into());
        }
        planes
    }

    fn tiers<const N: usize>(&self, terms: Vec<Term>) -> Vec<Tier<N>> {
        let colour = |term: &Term| self.colouring.of(term.distance, term.value);
        let (keeping, changing): (Vec<_>, _) =
            terms.into_iter().partition(|term| colour(term) == 0);
        let mut tiers = Vec::new();
        for (terms, are_rare) in [(keeping, false), (changing, true)] {
            if !terms.is_empty() {
                tiers.push(self.tier(terms, are_rare));
            }
        }
        tiers
    }

    /// `are_rare` is said of the terms' results.
    fn tier<const N: usize>(&self, mut terms: Vec<Term>, are_rare: bool) -> Tier<N> {
        for term in &mut terms {
            term.value &= !(self.fold * PLANE);
        }
        terms.sort_unstable_by_key(|term| (term.value, term.distance));
        let mut reads = Vec::new();
        for alike in terms.chunk_by(|a, b| a.value == b.value) {
            let offsets = alike.iter().map(|term| (self.reach - term.distance) as u32);
            reads.push((alike[0].value, offsets.collect()));
        }
        let possible = |plane: usize| {
            let by_parity = [self.first, self.first + 1].map(|heap| {
                let fits =
                    |bit: &usize| self.colouring.is_rare(heap, plane * PLANE + bit) == are_rare;
                (0..PLANE).filter(fits).map(|bit| 1 << bit).sum()
            });
            std::array::from_fn(|lane| by_parity[lane % 2])
        };
        let results = self.bound / PLANE;
        Tier {
            reads,
            unshuffled: vec![[Run::EMPTY; PLANE]; results],
            possible: (0..results).map(possible).collect(),
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.members[..])
    }

    /// Leaves only the terms at these distances, which begin at 0 or past the short ones.
    pub fn keep_terms(&mut self, distances: Range<usize>) {
        let reach = self.reach;
        let is_kept = |&place: &u32| distances.contains(&(reach - place as usize));
        for tier in &mut self.long {
            tier.retain(is_kept);
        }
        if distances.start >= LONG {
            self.short.clear();
        }
    }

    /// The distance that this percentage of the long terms are nearer than. There are some.
    pub fn distance_beyond(&self, percent: usize) -> usize {
        let groups = self.long.iter().flat_map(|tier| &tier.reads);
        let places = groups.flat_map(|(_, places)| places);
        let mut distances: Vec<usize> = places.map(|&place| self.reach - place as usize).collect();
        let nearer = distances.len() * percent / 100;
        *distances.select_nth_unstable(nearer).1
    }

    /// About how many runs of sets it reads for a long block of heaps.
    pub fn reads(&self) -> usize {
        let groups = self.long.iter().flat_map(|tier| &tier.reads);
        let terms: usize = groups.map(|(_, places)| places.len()).sum();
        let results = (0..self.bound / PLANE).filter(|plane| plane & self.fold == 0);
        terms * results.count()
    }

    /// For each plane of the result, the sets of the current long block of heaps.
    pub fn found(&self) -> &[[u16; LONG]] {
        &self.found
    }

    /// Adds to those what other terms have found.
    pub fn add_found(&mut self, more: &[[u16; LONG]]) {
        let more = more.as_flattened();
        for (set, more) in self.found.as_flattened_mut().iter_mut().zip(more) {
            *set |= more;
        }
    }

    /// Makes the next heap need new planes.
    #[inline(always)]
    pub fn end_service(&mut self) {
        self.end = 0;
    }

    /// Takes note of a heap's value. One that has no plane ends the service.
    #[inline(always)]
    pub fn record(&mut self, heap: usize, value: usize) {
        if self.colouring.is_rare(heap, value) {
            return;
        }
        let plane = (value / PLANE) & !self.fold;
        let index = plane * self.stride + heap + self.reach - self.first;
        match self.members.get_mut(index) {
            Some(member) => *member = 1 << (value % PLANE),
            None => self.end_service(),
        }
    }

    /// Called for each heap in turn, before `values_of`.
    #[inline(always)]
    pub fn advance_to(&mut self, heap: usize) {
        let at = heap - self.first;
        let lane = at % LONG;
        if at.is_multiple_of(SHORT) && !self.found.is_empty() {
            let planes = self.members.chunks(self.stride).map(|plane| &plane[at..]);
            let planes = planes
                .enumerate()
                .filter(|(index, _)| index & self.fold == 0);
            if lane == 0 {
                self.found.fill([0; LONG]);
                for tier in &mut self.long {
                    tier.gather(planes.clone());
                    tier.deliver(self.fold, &mut self.found, 0);
                }
            }
            for tier in &mut self.short {
                tier.gather(planes.clone());
                tier.deliver(self.fold, &mut self.found, lane);
            }
        }
    }

    /// Which of the 64 values from `first` the terms give a heap.
    #[inline(always)]
    pub fn values_of(&self, heap: usize, first: usize) -> u64 {
        let lane = (heap - self.first) % LONG;
        let (words, _) = self.found.as_chunks::<{ WORD / PLANE }>();
        let mut values = 0;
        for plane in words.get(first / WORD).into_iter().flatten().rev() {
            values = values << PLANE | u64::from(plane[lane]);
        }
        values
    }
}

impl<const N: usize> Tier<N> {
    fn retain(&mut self, is_kept: impl Fn(&u32) -> bool) {
        for (_, places) in &mut self.reads {
            places.retain(&is_kept);
        }
        self.reads.retain(|(_, places)| !places.is_empty());
    }

    /// Unites the sets that need the same shuffle.
    #[inline(always)]
    fn gather<'a>(&mut self, planes: impl Iterator<Item = (usize, &'a [u16])>) {
        // One plane at a time stays in the fastest cache.
        for (index, plane) in planes {
            for (value, reads) in &self.reads {
                let Some(result) = self.unshuffled.get_mut(index ^ (value / PLANE)) else {
                    continue;
                };
                result[value % PLANE].add_all(plane, reads);
            }
        }
    }

    /// Shuffles and unfolds the sets, and adds them to `found` for the block of heaps from `lane` on.
    #[inline(always)]
    fn deliver(&mut self, fold: usize, found: &mut [[u16; LONG]], lane: usize) {
        for (index, unshuffled) in self.unshuffled.iter_mut().enumerate() {
            if index & fold != 0 {
                continue;
            }
            let mut sets = Run::EMPTY;
            // In the order of a Gray code, one swap leads from each shuffle to the next.
            for step in (0..PLANE).rev() {
                let shuffle = step ^ (step >> 1);
                let waiting = std::mem::replace(&mut unshuffled[shuffle], Run::EMPTY);
                sets.add(&waiting.0);
                let changed_bit = step.trailing_zeros();
                if let Some(mask) = LOWER_RUNS.get(changed_bit as usize) {
                    let run = 1 << changed_bit;
                    for set in &mut sets.0 {
                        *set = (*set & mask) << run | (*set >> run) & mask;
                    }
                }
            }
            for plane in [index, index | fold] {
                let Some(possible) = self.possible.get(plane) else {
                    continue;
                };
                let block = &mut found[plane][lane..][..N];
                for lane in 0..N {
                    block[lane] |= sets.0[lane] & possible[lane];
                }
            }
        }
    }
}
