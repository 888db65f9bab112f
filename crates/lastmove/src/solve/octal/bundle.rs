//! The innermost loop of the planes: terms that lead from one plane to one other.

use wide::bytemuck::{Pod, cast_slice, pod_read_unaligned};
use wide::u16x32;

use crate::collections::lists::Lists;
use crate::machine::cpu::{Cpu, Level};

/// Heaps are done in blocks of this size. Their sets in one plane fill half the AVX2 registers.
pub(super) const BLOCK: usize = 128;

/// For each i, the lower of each two runs of 2^i bits. Swapping those runs XORs every member of a
/// set with 2^i.
const LOWER_RUNS: [u16; 4] = [0x5555, 0x3333, 0x0f0f, 0x00ff];

/// A set of 16 values for each heap of a block.
pub(super) type Sets = [u16; BLOCK];

/// A term, as the place where its sets begin in a plane, and what their members are XORed with.
#[derive(Debug, Clone, Copy)]
pub(super) struct Read {
    pub place: u32,
    pub shuffle: u8,
}

/// By Horner's rule: each step adds its sets, and then shuffles all that there are so far.
#[derive(Debug, Clone)]
pub(super) struct Bundle {
    places: Vec<u32>,
    steps: Vec<Step>,
}

#[derive(Debug, Clone)]
struct Step {
    /// How many of the next places it reads.
    places: u32,
    shuffle: u8,
}

impl Bundle {
    pub fn new(reads: &[Read]) -> Self {
        let reads = reads.iter().map(|read| (read.shuffle.into(), read.place));
        let by_shuffle = Lists::group(16, reads);
        let mut steps = Vec::new();
        let mut places = Vec::with_capacity(by_shuffle.items.len());
        let mut later_shuffles = 0;
        // In the order of a Gray code, one swap leads from each shuffle to the next.
        for shuffle in (0..16u8).map(|rank| rank ^ (rank >> 1)) {
            let own = &by_shuffle[shuffle.into()];
            if !own.is_empty() {
                places.extend_from_slice(own);
                steps.push(Step {
                    places: own.len() as u32,
                    shuffle: shuffle ^ later_shuffles,
                });
                later_shuffles = shuffle;
            }
        }
        steps.reverse();
        places.reverse();
        Self { places, steps }
    }

    /// The union of its terms' shuffled sets.
    #[inline(always)]
    pub fn unite(&self, plane: &[u16], cpu: Cpu) -> Sets {
        match cpu.level() {
            Level::Portable => self.unite_portably(plane),
            // SAFETY: the processor has the features of its level.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { self.unite_with_avx2(plane) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { self.unite_with_avx512(plane) },
        }
    }

    #[inline(always)]
    fn unite_portably(&self, plane: &[u16]) -> Sets {
        let swap = |sets: u16x32, lower, run: u32| {
            let lower = u16x32::splat(lower);
            (sets & lower) << run | (sets >> run) & lower
        };
        // One wide vector, since the page's build unrolls no loop and would keep several in memory.
        self.unite_in::<_, 1>(plane, |a, b| a | b, swap)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    #[inline]
    fn unite_with_avx2(&self, plane: &[u16]) -> Sets {
        use std::arch::x86_64::{
            _mm_cvtsi32_si128, _mm256_and_si256, _mm256_or_si256, _mm256_set1_epi16,
            _mm256_sll_epi16, _mm256_srl_epi16,
        };

        let swap = |sets, lower: u16, run: u32| {
            let lower = _mm256_set1_epi16(lower.cast_signed());
            let run = _mm_cvtsi32_si128(run.cast_signed());
            let raised = _mm256_sll_epi16(_mm256_and_si256(sets, lower), run);
            let lowered = _mm256_and_si256(_mm256_srl_epi16(sets, run), lower);
            _mm256_or_si256(raised, lowered)
        };
        self.unite_in::<_, 8>(plane, |a, b| _mm256_or_si256(a, b), swap)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx512bw")]
    #[inline]
    fn unite_with_avx512(&self, plane: &[u16]) -> Sets {
        use std::arch::x86_64::{
            _mm_cvtsi32_si128, _mm512_and_si512, _mm512_or_si512, _mm512_set1_epi16,
            _mm512_sll_epi16, _mm512_srl_epi16,
        };

        let swap = |sets, lower: u16, run: u32| {
            let lower = _mm512_set1_epi16(lower.cast_signed());
            let run = _mm_cvtsi32_si128(run.cast_signed());
            let raised = _mm512_sll_epi16(_mm512_and_si512(sets, lower), run);
            let lowered = _mm512_and_si512(_mm512_srl_epi16(sets, run), lower);
            _mm512_or_si512(raised, lowered)
        };
        self.unite_in::<_, 4>(plane, |a, b| _mm512_or_si512(a, b), swap)
    }

    /// The same in so many vectors of the type `V` at a time, which must leave registers to spare.
    /// With plain arrays, the compiler keeps the sets in memory.
    #[inline(always)]
    fn unite_in<V: Pod, const VECTORS: usize>(
        &self,
        plane: &[u16],
        or: impl Fn(V, V) -> V,
        swap: impl Fn(V, u16, u32) -> V,
    ) -> Sets
    where
        [V; VECTORS]: Pod,
    {
        let heaps = VECTORS * size_of::<V>() / size_of::<u16>();
        let mut united = [0; BLOCK];
        for (index, part) in united.chunks_mut(heaps).enumerate() {
            let plane = &plane[index * heaps..];
            let mut vectors = [V::zeroed(); VECTORS];
            let mut places = &self.places[..];
            for step in &self.steps {
                let (now, later) = places.split_at(step.places as usize);
                places = later;
                for &place in now {
                    let sets = &plane[place as usize..place as usize + heaps];
                    let more: [V; VECTORS] = pod_read_unaligned(cast_slice(sets));
                    for index in 0..VECTORS {
                        vectors[index] = or(vectors[index], more[index]);
                    }
                }
                let mut bits = step.shuffle;
                while bits != 0 {
                    let bit = bits.trailing_zeros();
                    for vector in &mut vectors {
                        *vector = swap(*vector, LOWER_RUNS[bit as usize], 1 << bit);
                    }
                    bits &= bits - 1;
                }
            }
            part.copy_from_slice(cast_slice(&vectors));
        }
        united
    }
}

#[test]
fn every_way_gives_the_shuffled_union() {
    let mut rng = fastrand::Rng::with_seed(1);
    let values: Vec<u8> = (0..1000).map(|_| rng.u8(..16)).collect();
    let plane: Vec<u16> = values.iter().map(|value| 1 << value).collect();
    for count in 0..30 {
        let read = |_| Read {
            place: rng.u32(..=1000 - BLOCK as u32),
            shuffle: rng.u8(..16),
        };
        let reads: Vec<Read> = (0..count).map(read).collect();
        let mut expected = [0; BLOCK];
        for read in &reads {
            for (set, value) in expected.iter_mut().zip(&values[read.place as usize..]) {
                *set |= 1 << (value ^ read.shuffle);
            }
        }
        let bundle = Bundle::new(&reads);
        for cpu in Cpu::all() {
            assert_eq!(bundle.unite(&plane, cpu), expected);
        }
    }
}
