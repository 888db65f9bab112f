//! Four sets of cells side by side. The compiler turns too little of the plain version into vector code.

use std::fmt::Debug;
use std::ops::{BitAnd, BitOr, Not};

use crate::collections::cells::Cells;

pub(super) const LANES: usize = 4;

pub(super) trait Lanes:
    'static
    + Copy
    + Debug
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
{
    type Cells: Cells;

    /// Other lanes of the same kind.
    fn with(self, lanes: [Self::Cells; LANES]) -> Self;
    fn lanes(self) -> [Self::Cells; LANES];
    /// Each lane shifted by the number in the same lane of `by`.
    fn down(self, by: Self) -> Self;
    fn up(self, by: Self) -> Self;
    /// The cells of each lane, counted.
    fn counts(self) -> Self;
    /// Adds `weight` times each count to the low 32 bits of its lane.
    fn plus_times(self, counts: Self, weight: i32) -> Self;
    fn union(self) -> Self::Cells;
    fn any(self) -> bool;

    #[inline(always)]
    fn each(self, cells: Self::Cells) -> Self {
        self.with([cells; LANES])
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct PlainLanes<C>(pub [C; LANES]);

impl<C: Cells> PlainLanes<C> {
    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(C, C) -> C) -> Self {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        Self([combine(a, e), combine(b, f), combine(c, g), combine(d, h)])
    }
}

impl<C: Cells> BitAnd for PlainLanes<C> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, C::bitand)
    }
}

impl<C: Cells> BitOr for PlainLanes<C> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, C::bitor)
    }
}

impl<C: Cells> Not for PlainLanes<C> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.zip(self, |own, _| !own)
    }
}

impl<C: Cells> Lanes for PlainLanes<C> {
    type Cells = C;

    #[inline(always)]
    fn with(self, lanes: [C; LANES]) -> Self {
        Self(lanes)
    }

    #[inline(always)]
    fn lanes(self) -> [C; LANES] {
        self.0
    }

    #[inline(always)]
    fn down(self, by: Self) -> Self {
        self.zip(by, C::shr)
    }

    #[inline(always)]
    fn up(self, by: Self) -> Self {
        self.zip(by, C::shl)
    }

    #[inline(always)]
    fn counts(self) -> Self {
        self.zip(self, |own, _| C::narrow(own.count().into()))
    }

    #[inline(always)]
    fn plus_times(self, counts: Self, weight: i32) -> Self {
        let times = |count: C| C::narrow((count.wide() as i32 * weight) as u128);
        self.zip(counts, |sum, count| sum.plus(times(count)))
    }

    #[inline(always)]
    fn union(self) -> C {
        let [a, b, c, d] = self.0;
        a | b | c | d
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.union().any()
    }
}

#[cfg(target_arch = "x86_64")]
pub(super) mod avx2 {
    use std::arch::x86_64::*;
    use std::mem::transmute;
    use std::ops::{BitAnd, BitOr, Not};

    use super::{LANES, Lanes};
    use crate::machine::cpu::{Cpu, Level};

    /// Only `new` makes one out of nothing, so a value shows that the processor has AVX2.
    #[derive(Debug, Clone, Copy)]
    pub struct Avx2Lanes(__m256i);

    /// Evaluates intrinsics of AVX2, in a method of a value that shows them to be there.
    macro_rules! avx2 {
        ($expression:expr) => {
            // SAFETY: the caller has an `Avx2Lanes`, and none of its intrinsics touches memory.
            unsafe { $expression }
        };
    }

    impl Avx2Lanes {
        pub fn new(cpu: Cpu) -> Option<Self> {
            // SAFETY: both types are 32 bytes, of which any value is valid.
            let zero = unsafe { transmute::<[u64; LANES], __m256i>([0; LANES]) };
            (cpu.level() >= Level::Avx2).then_some(Self(zero))
        }
    }

    impl BitAnd for Avx2Lanes {
        type Output = Self;

        #[inline(always)]
        fn bitand(self, other: Self) -> Self {
            Self(avx2!(_mm256_and_si256(self.0, other.0)))
        }
    }

    impl BitOr for Avx2Lanes {
        type Output = Self;

        #[inline(always)]
        fn bitor(self, other: Self) -> Self {
            Self(avx2!(_mm256_or_si256(self.0, other.0)))
        }
    }

    impl Not for Avx2Lanes {
        type Output = Self;

        #[inline(always)]
        fn not(self) -> Self {
            Self(avx2!(_mm256_xor_si256(self.0, _mm256_set1_epi64x(-1))))
        }
    }

    impl Lanes for Avx2Lanes {
        type Cells = u64;

        #[inline(always)]
        fn with(self, lanes: [u64; LANES]) -> Self {
            let [a, b, c, d] = lanes;
            Self(avx2!(_mm256_setr_epi64x(
                a as i64, b as i64, c as i64, d as i64
            )))
        }

        #[inline(always)]
        fn lanes(self) -> [u64; LANES] {
            // SAFETY: as in `new`.
            unsafe { transmute(self.0) }
        }

        #[inline(always)]
        fn down(self, by: Self) -> Self {
            Self(avx2!(_mm256_srlv_epi64(self.0, by.0)))
        }

        #[inline(always)]
        fn up(self, by: Self) -> Self {
            Self(avx2!(_mm256_sllv_epi64(self.0, by.0)))
        }

        #[inline(always)]
        fn counts(self) -> Self {
            let [a, b, c, d] = self.lanes();
            let count = |lane: u64| u64::from(lane.count_ones());
            self.with([count(a), count(b), count(c), count(d)])
        }

        #[inline(always)]
        fn plus_times(self, counts: Self, weight: i32) -> Self {
            let products = avx2!(_mm256_mul_epi32(counts.0, _mm256_set1_epi32(weight)));
            Self(avx2!(_mm256_add_epi64(self.0, products)))
        }

        #[inline(always)]
        fn union(self) -> u64 {
            let halves = self | Self(avx2!(_mm256_permute4x64_epi64::<0b01_00_11_10>(self.0)));
            let whole = halves | Self(avx2!(_mm256_shuffle_epi32::<0b01_00_11_10>(halves.0)));
            whole.lanes()[0]
        }

        #[inline(always)]
        fn any(self) -> bool {
            avx2!(_mm256_testz_si256(self.0, self.0)) == 0
        }
    }
}
