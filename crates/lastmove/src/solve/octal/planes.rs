//! The values of many splits, for a block of heaps at once.
//!
//! Each recent heap is kept as a set with one member, its value, cut into planes of 16 bits. One
//! vector OR then applies a [`Term`] to 16 heaps. Its XOR is a choice of plane, and a shuffle
//! within it: see [`Bundle`].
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

use hashbrown::HashMap;

use super::bundle::{BLOCK, Bundle, Read, Sets};
use super::colouring::Colouring;
use super::moves::Term;
use super::value::StoredValue;
use crate::machine::cpu::Cpu;

/// The values in one plane.
pub(super) const PLANE: usize = u16::BITS as usize;

/// The values that are looked at together. Results come in whole words.
pub(super) const WORD: usize = u64::BITS as usize;

/// A term, whose distance is from `BLOCK` to below the first heap that is served.
#[derive(Debug, Clone, Copy)]
pub(super) struct FarTerm {
    pub term: Term,
    /// The plane that it reads, unless it reads all.
    pub only: Option<usize>,
}

/// What the terms of a bundle have in common.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct BundleKey {
    only: Option<usize>,
    /// What the number of a plane is XORed with.
    plane_xor: usize,
    are_results_rare: bool,
}

/// The use of a bundle on one plane.
#[derive(Debug, Clone, Copy)]
struct Pass {
    bundle: usize,
    source: usize,
    result: usize,
    are_results_rare: bool,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Planes {
    pub served: Range<usize>,
    /// How many heaps before those are kept, and how many in all.
    reach: usize,
    stride: usize,
    colouring: Colouring,
    /// A plane whose number has this bit is folded into the one without. It may be 0.
    fold: usize,
    sources: usize,
    /// The planes, one after another. They have the heaps below `recorded`.
    members: Vec<u16>,
    recorded: usize,
    pub far_terms: Vec<FarTerm>,
    bundles: Vec<Bundle>,
    /// In the order of their sources, since one plane at a time stays in the fastest cache.
    passes: Vec<Pass>,
    /// For each plane of the result and each heap of a block, the values that would be rare.
    rare: Vec<Sets>,
    /// For each plane of the result, the sets of the current block.
    found: Vec<Sets>,
}

impl Planes {
    /// They serve whole blocks of heaps, keep the values up to `largest`, and find at least the
    /// results below `bound`.
    pub fn new(
        served: Range<usize>,
        largest: usize,
        bound: usize,
        colouring: Colouring,
        far_terms: Vec<FarTerm>,
    ) -> Self {
        let distances = far_terms.iter().map(|far_term| far_term.term.distance);
        let reach = distances.max().unwrap_or(0);
        let stride = reach + served.len();
        let sources = largest / PLANE + 1;
        let fold = colouring.lowest_bit_from(PLANE) / PLANE;
        let mut results = bound.div_ceil(PLANE);
        // A folded plane costs nothing once its partner is computed.
        while results & fold != 0 {
            results += 1;
        }
        let mut planes = Self {
            recorded: served.start - reach,
            served,
            reach,
            stride,
            colouring,
            fold,
            sources,
            members: vec![0; sources * stride],
            found: vec![[0; BLOCK]; results.next_multiple_of(WORD / PLANE)],
            ..Self::default()
        };
        planes.rare = (0..results).map(|plane| planes.rare_in(plane)).collect();
        planes.set_far_terms(far_terms);
        planes
    }

    fn rare_in(&self, plane: usize) -> Sets {
        let by_parity = [0, 1].map(|lane| {
            let heap = self.served.start + lane;
            let is_rare = |bit: &usize| self.colouring.is_rare(heap, plane * PLANE + bit);
            (0..PLANE).filter(is_rare).map(|bit| 1 << bit).sum()
        });
        std::array::from_fn(|lane| by_parity[lane % 2])
    }

    /// These terms must reach no further back than those that the planes were made with.
    pub fn set_far_terms(&mut self, far_terms: Vec<FarTerm>) {
        let mut alike: HashMap<BundleKey, Vec<Read>> = HashMap::new();
        for &FarTerm { term, only } in &far_terms {
            let key = BundleKey {
                only,
                plane_xor: self.plane_of(term.value),
                are_results_rare: self.colouring.of(term.distance, term.value) != 0,
            };
            alike.entry(key).or_default().push(Read {
                place: (self.reach - term.distance) as u32,
                shuffle: (term.value % PLANE) as u8,
            });
        }
        self.far_terms = far_terms;
        self.bundles.clear();
        self.passes.clear();
        for (key, reads) in alike {
            let sources = key.only.map_or(0..self.sources, |only| only..only + 1);
            for source in sources.filter(|source| source & self.fold == 0) {
                let result = source ^ key.plane_xor;
                if result < self.rare.len() {
                    self.passes.push(Pass {
                        bundle: self.bundles.len(),
                        source,
                        result,
                        are_results_rare: key.are_results_rare,
                    });
                }
            }
            self.bundles.push(Bundle::new(&reads));
        }
        self.passes.sort_unstable_by_key(|pass| pass.source);
    }

    /// Whether it serves this heap, after values up to `largest`.
    #[inline(always)]
    pub fn serves(&self, heap: usize, largest: usize) -> bool {
        heap < self.served.end && largest / PLANE < self.sources
    }

    /// Results below this are found.
    #[inline(always)]
    pub fn bound(&self) -> usize {
        self.rare.len() * PLANE
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.members[..])
    }

    /// About how many of its planes a term reads.
    pub fn planes_read(&self, far_term: &FarTerm) -> usize {
        match far_term.only {
            Some(_) => 1,
            None if self.fold == 0 => self.rare.len(),
            None => self.rare.len().div_ceil(2),
        }
    }

    /// For each plane of the result, the sets of the current block.
    pub fn found(&self) -> &[Sets] {
        &self.found
    }

    /// Adds to those what other terms have found.
    pub fn add_found(&mut self, more: &[Sets]) {
        let more = more.as_flattened();
        for (set, more) in self.found.as_flattened_mut().iter_mut().zip(more) {
            *set |= more;
        }
    }

    /// Records those of these values that are new.
    #[inline(always)]
    pub fn catch_up<T: StoredValue>(&mut self, values: &[T]) {
        self.record(&values[self.recorded..]);
    }

    /// Records the values of the next heaps.
    #[inline(always)]
    pub fn record<T: StoredValue>(&mut self, values: &[T]) {
        let first_kept = self.served.start - self.reach;
        for (heap, &value) in (self.recorded..).zip(values) {
            let value = value.into();
            if !self.colouring.is_rare(heap, value) {
                let index = self.plane_of(value) * self.stride + heap - first_kept;
                self.members[index] = 1 << (value % PLANE);
            }
        }
        self.recorded += values.len();
    }

    /// The plane that a common value is kept in.
    #[inline(always)]
    pub fn plane_of(&self, value: usize) -> usize {
        (value / PLANE) & !self.fold
    }

    /// Where a heap is in its block.
    #[inline(always)]
    pub fn lane(&self, heap: usize) -> usize {
        (heap - self.served.start) % BLOCK
    }

    /// Finds the sets of the block that begins at this heap.
    pub fn find(&mut self, heap: usize, cpu: Cpu) {
        cpu.run(
            #[inline(always)]
            |cpu| self.make_passes(heap, cpu),
        );
    }

    #[inline(always)]
    fn make_passes(&mut self, heap: usize, cpu: Cpu) {
        self.found.fill([0; BLOCK]);
        for pass in &self.passes {
            let plane = &self.members[pass.source * self.stride + heap - self.served.start..];
            let sets = self.bundles[pass.bundle].unite(plane, cpu);
            let other_colour = if pass.are_results_rare { 0 } else { u16::MAX };
            for result in [pass.result, pass.result | self.fold] {
                let Some(rare) = self.rare.get(result) else {
                    continue;
                };
                add_one_colour(&mut self.found[result], &sets, rare, other_colour);
            }
        }
    }
}

/// A function of its own, so that the page's build knows that the sets do not overlap, and uses
/// vectors.
#[inline]
fn add_one_colour(found: &mut Sets, sets: &Sets, rare: &Sets, other_colour: u16) {
    for lane in 0..BLOCK {
        found[lane] |= sets[lane] & (rare[lane] ^ other_colour);
    }
}
