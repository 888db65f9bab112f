//! Colours heaps so that as few as possible have one of the two colours.

use super::tuning;
use super::value::StoredValue;

/// Which bits decide a heap's colour: of its value, and 1 or 0 for its size's lowest. By default
/// none does, and every heap is common.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Colouring {
    mask: usize,
    size_bit: usize,
    /// The common colour, 0 or 1.
    common: usize,
}

impl Colouring {
    /// The colouring with the fewest rare heaps, which a Walsh-Hadamard transform finds.
    pub fn best<T: StoredValue>(values: &[T], largest: usize) -> Self {
        // An index is `value << 1 | size % 2` before the transform, and `mask << 1 | size_bit`
        // after it. Then it holds the lead of the colour 0 over the colour 1.
        let mut balance = vec![0i64; 2 * (largest + 1).next_power_of_two()];
        for (size, &value) in values.iter().enumerate().skip(1) {
            balance[2 * value.into() + size % 2] += 1;
        }
        walsh_hadamard(&mut balance);
        let with_mask = balance.into_iter().enumerate().skip(2);
        // Common heaps must add up to a colour that values seldom have, or nothing is gained.
        let (bits, lead) = with_mask
            .max_by_key(|&(bits, lead)| if bits % 2 == 1 { lead.abs() } else { -lead })
            .unwrap_or_default();
        let rare_heaps = (values.len() - lead.unsigned_abs() as usize) / 2;
        if rare_heaps >= values.len() / tuning::RARE_SHARE {
            return Self::default();
        }
        Self {
            mask: bits / 2,
            size_bit: bits % 2,
            common: usize::from(lead <= 0),
        }
    }

    /// The lowest bit of a value that counts, from this one up; or 0.
    pub fn lowest_bit_from(self, least: usize) -> usize {
        let bits = self.mask & !(least - 1);
        bits & bits.wrapping_neg()
    }

    pub fn bits(self) -> u32 {
        (self.mask << 1 | self.size_bit) as u32
    }

    #[inline(always)]
    pub fn of(self, size: usize, value: usize) -> usize {
        ((value & self.mask).count_ones() as usize ^ (size & self.size_bit)) & 1
    }

    /// Whether two heaps of one colour, with so many stones in all, could add up to this value.
    #[inline(always)]
    pub fn may_be_common_sum(self, stones: usize, value: usize) -> bool {
        self.of(stones, value) == 0
    }

    #[inline(always)]
    pub fn is_rare(self, size: usize, value: usize) -> bool {
        self.of(size, value) != self.common
    }
}

fn walsh_hadamard(numbers: &mut [i64]) {
    debug_assert!(numbers.len().is_power_of_two());
    for bit in 0..numbers.len().ilog2() {
        let half = 1 << bit;
        for block in numbers.chunks_mut(2 * half) {
            let (low, high) = block.split_at_mut(half);
            for (a, b) in low.iter_mut().zip(high) {
                let difference = *a - *b;
                *a += *b;
                *b = difference;
            }
        }
    }
}
