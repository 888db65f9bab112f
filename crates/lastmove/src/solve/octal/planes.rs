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

use super::value::Value;

/// The values in one plane.
pub(super) const PLANE: usize = u16::BITS as usize;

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

/// Terms that serve blocks of `N` heaps.
#[derive(Debug, Clone, Default)]
struct Tier<const N: usize> {
    /// For each value, where its terms read in a plane.
    reads: Vec<(usize, Vec<u32>)>,
    /// For each plane of the result and each shuffle, the sets before it.
    unshuffled: Vec<[[u16; N]; PLANE]>,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Planes {
    /// The heaps served.
    first: usize,
    pub end: usize,
    /// How many heaps before the first are kept, and how many in all.
    reach: usize,
    stride: usize,
    /// The planes, one after another.
    members: Vec<u16>,
    long: Tier<LONG>,
    short: Tier<SHORT>,
    /// For each plane of the result, the sets of the current long block of heaps.
    found: Vec<[u16; LONG]>,
}

impl Planes {
    /// Serves the next heaps, with the results below `bound`. Distances are from `SHORT` to below
    /// the next heap.
    pub fn new<T: Value>(values: &[T], terms: &[Term], largest: usize, bound: usize) -> Self {
        let first = values.len();
        let reach = terms.iter().map(|term| term.distance).max().unwrap_or(0);
        let served = (first / SERVED_SHARE)
            .clamp(LONG, reach.max(SHORT_SERVICE))
            .next_multiple_of(LONG);
        let stride = reach + served;
        let sources = largest / PLANE + 1;
        let results = bound.div_ceil(PLANE);
        let (long, short) = terms.iter().partition(|term| term.distance >= LONG);
        let mut planes = Self {
            first,
            end: first + served,
            reach,
            stride,
            members: vec![0; sources * stride],
            long: Tier::new(long, reach, results),
            short: Tier::new(short, reach, results),
            found: vec![[0; LONG]; results],
        };
        for (heap, &value) in values.iter().enumerate().skip(first - reach) {
            planes.record(heap, value.into());
        }
        planes
    }

    /// Makes the next heap need new planes.
    #[inline(always)]
    pub fn end_service(&mut self) {
        self.end = 0;
    }

    /// Takes note of a heap's value. One that has no plane ends the service.
    #[inline(always)]
    pub fn record(&mut self, heap: usize, value: usize) {
        let index = value / PLANE * self.stride + heap + self.reach - self.first;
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
            if lane == 0 {
                self.found.fill([0; LONG]);
                self.long.apply(planes.clone(), &mut self.found, 0);
            }
            self.short.apply(planes, &mut self.found, lane);
        }
    }

    /// The values that the terms give a heap, 16 at a time.
    #[inline(always)]
    pub fn values_of(&self, heap: usize) -> impl Iterator<Item = u16> {
        self.found
            .iter()
            .map(move |found| found[(heap - self.first) % LONG])
    }
}

impl<const N: usize> Tier<N> {
    fn new(mut terms: Vec<Term>, reach: usize, results: usize) -> Self {
        terms.sort_by_key(|term| term.value);
        let mut reads = Vec::new();
        for alike in terms.chunk_by(|a, b| a.value == b.value) {
            let offsets = alike.iter().map(|term| (reach - term.distance) as u32);
            reads.push((alike[0].value, offsets.collect()));
        }
        Self {
            reads,
            unshuffled: vec![[[0; N]; PLANE]; results],
        }
    }

    /// Adds the terms' values to `found`, for the block of heaps from `lane` on.
    #[inline(always)]
    fn apply<'a>(
        &mut self,
        planes: impl Iterator<Item = &'a [u16]>,
        found: &mut [[u16; LONG]],
        lane: usize,
    ) {
        // One plane at a time stays in the fastest cache.
        for (index, plane) in planes.enumerate() {
            for (value, reads) in &self.reads {
                let Some(result) = self.unshuffled.get_mut(index ^ (value / PLANE)) else {
                    continue;
                };
                let mut sets = result[value % PLANE];
                // Where the sets do not fit the registers, this loads and stores them less often.
                let (fours, rest) = reads.as_chunks::<4>();
                for &[a, b, c, d] in fours {
                    let read = |at: u32| block_of::<N>(&plane[at as usize..]);
                    let [a, b, c, d] = [read(a), read(b), read(c), read(d)];
                    for lane in 0..N {
                        sets[lane] |= a[lane] | b[lane] | c[lane] | d[lane];
                    }
                }
                for &at in rest {
                    unite(&mut sets, &plane[at as usize..]);
                }
                result[value % PLANE] = sets;
            }
        }
        for (unshuffled, found) in self.unshuffled.iter_mut().zip(found) {
            let mut sets = [0; N];
            // In the order of a Gray code, one swap leads from each shuffle to the next.
            for step in (0..PLANE).rev() {
                let shuffle = step ^ (step >> 1);
                let waiting = std::mem::replace(&mut unshuffled[shuffle], [0; N]);
                unite(&mut sets, &waiting);
                let changed_bit = step.trailing_zeros();
                if let Some(mask) = LOWER_RUNS.get(changed_bit as usize) {
                    let run = 1 << changed_bit;
                    for set in &mut sets {
                        *set = (*set & mask) << run | (*set >> run) & mask;
                    }
                }
            }
            let block = found[lane..].first_chunk_mut();
            unite::<N>(block.expect("blocks divide evenly"), &sets);
        }
    }
}

#[inline(always)]
fn block_of<const N: usize>(sets: &[u16]) -> &[u16; N] {
    sets.first_chunk().expect("the planes reach that far")
}

#[inline(always)]
fn unite<const N: usize>(sets: &mut [u16; N], more: &[u16]) {
    let more = block_of::<N>(more);
    for lane in 0..N {
        sets[lane] |= more[lane];
    }
}
