//! The values of many splits, for many heaps at once.
//!
//! A *term* is a fixed smaller heap: it gives heap n the value `G(n - distance) ^ value`. Each
//! recent heap is kept as a set with one member, its value, cut into planes of 16 bits. One vector
//! OR then applies a term to 16 heaps. The XOR is a choice of plane and a shuffle within it, and
//! terms that need the same shuffle share it.

use super::sparse::Value;

/// Heaps are done in blocks of these sizes. A term serves a block that is no longer than its distance.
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
    unshuffled: Vec<[[u16; N]; 16]>,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Planes {
    /// The heaps served.
    first: usize,
    pub end: usize,
    /// How many heaps before the first are kept, and how many in all.
    reach: usize,
    stride: usize,
    members: Vec<u16>,
    long: Tier<LONG>,
    short: Tier<SHORT>,
    found: Vec<[u16; LONG]>,
}

impl Planes {
    /// Serves the next heaps, with the results below `bound`. Distances are from `SHORT` to below the next heap.
    pub fn new<T: Value>(values: &[T], terms: &[Term], largest: usize, bound: usize) -> Self {
        let (first, sources) = (values.len(), largest / 16 + 1);
        let reach = terms.iter().map(|term| term.distance).max().unwrap_or(0);
        let served = (first / 8)
            .clamp(LONG, reach.max(1 << 13))
            .next_multiple_of(LONG);
        let stride = reach + served;
        let results = bound.div_ceil(16);
        let (long, short) = terms.iter().partition(|term| term.distance >= LONG);
        let (long, short) = (
            Tier::new(long, reach, results),
            Tier::new(short, reach, results),
        );
        let (members, found) = (vec![0; sources * stride], vec![[0; LONG]; results]);
        let mut planes = Self {
            first,
            end: first + served,
            reach,
            stride,
            members,
            long,
            short,
            found,
        };
        (first - reach..first).for_each(|heap| planes.record(heap, values[heap].into()));
        planes
    }

    /// Takes note of a heap's value. One that has no plane ends the service.
    #[inline(always)]
    pub fn record(&mut self, heap: usize, value: usize) {
        match self
            .members
            .get_mut(value / 16 * self.stride + heap + self.reach - self.first)
        {
            Some(member) => *member = 1 << (value % 16),
            None => self.end = 0,
        }
    }

    /// Called for each heap in turn, before `values_of`.
    #[inline(always)]
    pub fn advance_to(&mut self, heap: usize) {
        let (at, lane) = (heap - self.first, (heap - self.first) % LONG);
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
        let group = |alike: &[Term]| {
            (
                alike[0].value,
                alike
                    .iter()
                    .map(|term| (reach - term.distance) as u32)
                    .collect(),
            )
        };
        Self {
            reads: terms
                .chunk_by(|a, b| a.value == b.value)
                .map(group)
                .collect(),
            unshuffled: vec![[[0; N]; 16]; results],
        }
    }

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
                let Some(result) = self.unshuffled.get_mut(index ^ (value / 16)) else {
                    continue;
                };
                let mut sets = result[value % 16];
                for &at in reads {
                    unite(&mut sets, &plane[at as usize..]);
                }
                result[value % 16] = sets;
            }
        }
        for (unshuffled, found) in self.unshuffled.iter_mut().zip(found) {
            let mut sets = [0; N];
            // In the order of a Gray code, one swap leads from each shuffle to the next.
            for step in (0..16usize).rev() {
                unite(
                    &mut sets,
                    &std::mem::replace(&mut unshuffled[step ^ (step >> 1)], [0; N]),
                );
                if let Some(mask) =
                    [0x5555, 0x3333, 0x0f0f, 0x00ff].get(step.trailing_zeros() as usize)
                {
                    let shift = 1 << step.trailing_zeros();
                    for set in &mut sets {
                        *set = (*set & mask) << shift | (*set >> shift) & mask;
                    }
                }
            }
            unite::<N>(
                found[lane..]
                    .first_chunk_mut()
                    .expect("blocks divide evenly"),
                &sets,
            );
        }
    }
}

#[inline(always)]
fn unite<const N: usize>(sets: &mut [u16; N], more: &[u16]) {
    let more: &[u16; N] = more.first_chunk().expect("the planes reach that far");
    for lane in 0..N {
        sets[lane] |= more[lane];
    }
}
