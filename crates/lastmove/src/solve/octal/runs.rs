//! The innermost loop of the planes: uniting runs of sets.

/// A long run fills so many AVX2 registers, each with so many sets.
#[cfg(target_arch = "x86_64")]
const REGISTERS: usize = 8;
#[cfg(target_arch = "x86_64")]
const LANES: usize = 16;

/// Sets of 16 values, for `N` heaps in a row.
#[derive(Debug, Clone, Copy)]
#[repr(align(32))]
pub(super) struct Run<const N: usize>(pub [u16; N]);

impl<const N: usize> Run<N> {
    pub const EMPTY: Self = Self([0; N]);

    #[inline(always)]
    pub fn add(&mut self, more: &[u16; N]) {
        for (set, more) in self.0.iter_mut().zip(more) {
            *set |= more;
        }
    }

    /// Adds the runs that begin at these places of a plane.
    #[inline(always)]
    pub fn add_all(&mut self, plane: &[u16], places: &[u32]) {
        #[cfg(target_arch = "x86_64")]
        if N == REGISTERS * LANES && is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has the feature that the function is compiled for.
            return unsafe { self.add_all_in_registers(plane, places) };
        }
        self.add_all_portably(plane, places);
    }

    #[inline(always)]
    fn add_all_portably(&mut self, plane: &[u16], places: &[u32]) {
        let mut sets = *self;
        // Where the sets do not fit the registers, this loads and stores them less often.
        let (fours, rest) = places.as_chunks::<4>();
        for &[a, b, c, d] in fours {
            let read = |place| run_at::<N>(plane, place);
            let [a, b, c, d] = [read(a), read(b), read(c), read(d)];
            for lane in 0..N {
                sets.0[lane] |= a[lane] | b[lane] | c[lane] | d[lane];
            }
        }
        for &place in rest {
            sets.add(run_at(plane, place));
        }
        *self = sets;
    }

    /// Left to itself, the compiler keeps the sets in memory.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    #[inline]
    fn add_all_in_registers(&mut self, plane: &[u16], places: &[u32]) {
        use std::arch::x86_64::{__m256i, _mm256_or_si256};
        use wide::bytemuck::cast;

        let (own, _) = self.0.as_chunks_mut::<LANES>();
        let mut sets: [__m256i; REGISTERS] = std::array::from_fn(|index| cast(own[index]));
        for &place in places {
            let (more, _) = run_at::<N>(plane, place).as_chunks::<LANES>();
            for index in 0..REGISTERS {
                sets[index] = _mm256_or_si256(sets[index], cast(more[index]));
            }
        }
        for index in 0..REGISTERS {
            own[index] = cast(sets[index]);
        }
    }
}

#[inline(always)]
fn run_at<const N: usize>(plane: &[u16], place: u32) -> &[u16; N] {
    let run = &plane[place as usize..place as usize + N];
    run.try_into().expect("the range has that length")
}

#[test]
fn every_way_gives_the_union() {
    let mut rng = fastrand::Rng::with_seed(1);
    let plane: Vec<u16> = (0..1000).map(|_| 1 << rng.u8(..16)).collect();
    for count in 0..12 {
        let places: Vec<u32> = (0..count).map(|_| rng.u32(..=1000 - 128)).collect();
        let union_at = |lane| {
            places
                .iter()
                .fold(1, |set, &place| set | plane[place as usize + lane])
        };
        let expected: [u16; 128] = std::array::from_fn(union_at);
        let [mut detected, mut portable] = [Run([1; 128]); 2];
        detected.add_all(&plane, &places);
        portable.add_all_portably(&plane, &places);
        assert_eq!([detected.0, portable.0], [expected; 2]);
    }
}
