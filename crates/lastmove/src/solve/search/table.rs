//! What a search remembers: one table for all threads, without locks, that grows as it fills.
//!
//! A position is known by a 128-bit hash, all of which is stored and compared. Each half is
//! stored XORed with the entry's value, so an entry that two threads have torn matches no key.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU32, AtomicU64, AtomicUsize};

use super::Numbers;
use crate::collections::prefetch::prefetch;

const WAYS: usize = 3;
const FIRST_BUCKETS: usize = 1 << 10;

/// One cache line.
#[derive(Debug, Default)]
#[repr(align(64))]
struct Bucket {
    keys: [[AtomicU64; 2]; WAYS],
    values: [AtomicU32; WAYS],
    /// About the logarithm of the work behind each entry; 0 for an empty one.
    worth: [AtomicU8; WAYS],
}

impl Bucket {
    #[inline(always)]
    fn read(&self, way: usize) -> (u128, u32) {
        let value = self.values[way].load(Relaxed);
        let [high, low] = self.keys[way]
            .each_ref()
            .map(|half| u128::from(half.load(Relaxed) ^ u64::from(value)));
        (high << 64 | low, value)
    }

    #[inline(always)]
    fn write(&self, way: usize, key: u128, value: u32, worth: u8) {
        self.keys[way][0].store((key >> 64) as u64 ^ u64::from(value), Relaxed);
        self.keys[way][1].store(key as u64 ^ u64::from(value), Relaxed);
        self.values[way].store(value, Relaxed);
        self.worth[way].store(worth, Relaxed);
    }
}

#[derive(Debug, Default)]
pub(super) struct Table {
    buckets: Vec<Bucket>,
    /// Entries added, as far as threads have reported them.
    pub added: AtomicUsize,
}

impl Table {
    /// A key's bucket rises with the key, so a larger table keeps the order of a smaller one.
    #[inline(always)]
    fn index(key: u128, buckets: usize) -> usize {
        (((key >> 64) * buckets as u128) >> 64) as usize
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u128) {
        prefetch(&self.buckets, Self::index(key, self.buckets.len()));
    }

    #[inline(always)]
    pub fn get(&self, key: u128) -> Option<Numbers> {
        let bucket = &self.buckets[Self::index(key, self.buckets.len())];
        (0..WAYS)
            .map(|way| bucket.read(way))
            .find(|&(found, _)| found == key)
            .map(|(_, value)| unpack(value))
    }

    /// Stores numbers that took `work` steps to find. Returns whether the key was new.
    #[inline]
    pub fn put(&self, key: u128, numbers: Numbers, work: u64) -> bool {
        // A proof is worth more than a guess that took as long.
        let worth = (work + 1).ilog2() as u8 + if numbers.is_proved() { 3 } else { 1 };
        self.store(key, pack(numbers), worth)
    }

    #[inline(always)]
    fn store(&self, key: u128, value: u32, worth: u8) -> bool {
        let bucket = &self.buckets[Self::index(key, self.buckets.len())];
        for way in 0..WAYS {
            let (found, old) = bucket.read(way);
            if found == key {
                if !unpack(old).is_proved() {
                    bucket.write(way, key, value, worth.max(bucket.worth[way].load(Relaxed)));
                }
                return false;
            }
        }
        let cheapest = (0..WAYS)
            .min_by_key(|&way| bucket.worth[way].load(Relaxed))
            .unwrap_or(0);
        bucket.write(cheapest, key, value, worth);
        true
    }

    /// The number of buckets that the table should have now.
    pub fn wanted_len(&self, memory: usize) -> usize {
        let (len, most) = (self.buckets.len(), (memory / size_of::<Bucket>()).max(1));
        let is_crowded = self.added.load(Relaxed) >= len + len / 2;
        if is_crowded {
            (len * if len < 1 << 18 { 4 } else { 2 }).max(FIRST_BUCKETS)
        } else {
            len
        }
        .min(most)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.buckets[..])
    }

    pub fn len(&self) -> usize {
        self.buckets.len()
    }

    /// Grows in place, so that two tables never stand side by side. Shrinking forgets everything.
    pub fn resize(&mut self, len: usize) {
        if len < self.buckets.len() {
            *self = Self::default();
        }
        let old_len = self.buckets.len();
        if self.buckets.try_reserve_exact(len - old_len).is_err() && old_len > 0 {
            // The machine has less memory than the budget allows; carry on with what there is.
            *self.added.get_mut() = 0;
            return;
        }
        self.buckets.resize_with(len, Bucket::default);
        for index in (0..old_len).rev() {
            let bucket = std::mem::take(&mut self.buckets[index]);
            for way in (0..WAYS).filter(|&way| bucket.worth[way].load(Relaxed) > 0) {
                let (key, value) = bucket.read(way);
                self.store(key, value, bucket.worth[way].load(Relaxed));
            }
        }
    }
}

/// Numbers from 1 up are kept as 16-bit floats, with 7 bits of exponent; 0 stays 0.
const FLOAT_BIAS: u32 = 1f32.to_bits() - (1 << DROPPED_BITS);
const DROPPED_BITS: u32 = 14;

#[inline(always)]
fn pack(numbers: Numbers) -> u32 {
    let half = |number: f32| {
        if number == 0.0 {
            0
        } else {
            (number.max(1.0).to_bits() - FLOAT_BIAS).div_ceil(1 << DROPPED_BITS)
        }
    };
    half(numbers.win) << 16 | half(numbers.loss)
}

#[inline(always)]
fn unpack(value: u32) -> Numbers {
    let half = |bits: u32| {
        if bits == 0 {
            0.0
        } else {
            f32::from_bits((bits << DROPPED_BITS) + FLOAT_BIAS)
        }
    };
    Numbers {
        win: half(value >> 16),
        loss: half(value & 0xffff),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::collections::hash::mix_wide;

    #[test]
    fn growing_keeps_what_is_stored_and_proofs_stay_proofs() {
        let numbers = |index: u64| {
            [
                Numbers::WON,
                Numbers::LOST,
                Numbers {
                    win: 1.0,
                    loss: 300.0,
                },
            ][index as usize % 3]
        };
        let mut table = Table::default();
        table.resize(1000);
        (0..2000).for_each(|index| _ = table.put(mix_wide(index), numbers(index), index));
        let kept: Vec<u64> = (0..2000)
            .filter(|&index| table.get(mix_wide(index)).is_some())
            .collect();
        assert!(kept.len() > 1500);
        table.resize(4000);
        assert!(
            kept.iter()
                .all(|&index| table.get(mix_wide(index)) == Some(numbers(index)))
        );
    }
}
