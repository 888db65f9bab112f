//! The transposition table of proof numbers. All threads share it without locks, and it grows.
//!
//! A position is known by a 128-bit hash, all of which is stored and compared. Each half is
//! stored XORed with the entry's value, so an entry that two threads have torn matches no key.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU32, AtomicU64, AtomicUsize};

use super::space::ProofNumbers;
use super::tuning;
use crate::collections::prefetch::prefetch;

/// The entries that fit a cache line.
const WAYS: usize = 3;

/// One cache line.
///
/// ```text
/// | keys: 3 × (high ^ value, low ^ value) | values: 3 × u32 | priority: 3 × u8 | unused |
/// |               48 bytes                |       12        |        3         |   1    |
/// ```
#[derive(Debug, Default)]
#[repr(align(64))]
struct Bucket {
    keys: [[AtomicU64; 2]; WAYS],
    values: [AtomicU32; WAYS],
    /// About the logarithm of the work behind each entry; 0 if it is empty. The lowest is replaced.
    priority: [AtomicU8; WAYS],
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
    fn write(&self, way: usize, key: u128, value: u32, priority: u8) {
        self.keys[way][0].store((key >> 64) as u64 ^ u64::from(value), Relaxed);
        self.keys[way][1].store(key as u64 ^ u64::from(value), Relaxed);
        self.values[way].store(value, Relaxed);
        self.priority[way].store(priority, Relaxed);
    }
}

#[derive(Debug, Default)]
pub(super) struct ProofTable {
    buckets: Vec<Bucket>,
    /// Entries added, as far as threads have reported them.
    pub added: AtomicUsize,
}

impl ProofTable {
    /// The priority of a proof from elsewhere, which is stored as if it had taken 2^32 steps.
    pub const IMPORTED_PRIORITY: u8 = 32 + tuning::PROOF_BONUS;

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
    pub fn get(&self, key: u128) -> Option<ProofNumbers> {
        let bucket = &self.buckets[Self::index(key, self.buckets.len())];
        for way in 0..WAYS {
            let (found, value) = bucket.read(way);
            if found == key {
                return Some(unpack(value));
            }
        }
        None
    }

    /// As `get`, with the entry's priority.
    pub fn get_with_priority(&self, key: u128) -> Option<(ProofNumbers, u8)> {
        let bucket = &self.buckets[Self::index(key, self.buckets.len())];
        let way = (0..WAYS).find(|&way| bucket.read(way).0 == key)?;
        Some((self.get(key)?, bucket.priority[way].load(Relaxed)))
    }

    /// Stores numbers that took `work` steps to find. Returns whether the key was new.
    #[inline]
    pub fn put(&self, key: u128, numbers: ProofNumbers, work: u64) -> bool {
        let bonus = if numbers.is_proved() {
            tuning::PROOF_BONUS
        } else {
            tuning::ESTIMATE_BONUS
        };
        let priority = (work + 1).ilog2() as u8 + bonus;
        self.store(key, pack(numbers), priority)
    }

    /// Never overwrites the same key's proof. A new key takes the place of the cheapest entry.
    #[inline(always)]
    fn store(&self, key: u128, value: u32, priority: u8) -> bool {
        let bucket = &self.buckets[Self::index(key, self.buckets.len())];
        for way in 0..WAYS {
            let (found, old) = bucket.read(way);
            if found == key {
                if !unpack(old).is_proved() {
                    let priority = priority.max(bucket.priority[way].load(Relaxed));
                    bucket.write(way, key, value, priority);
                }
                return false;
            }
        }
        let cheapest = (0..WAYS)
            .min_by_key(|&way| bucket.priority[way].load(Relaxed))
            .unwrap_or(0);
        bucket.write(cheapest, key, value, priority);
        true
    }

    /// The number of buckets that the table should have now.
    pub fn wanted_len(&self, memory: usize) -> usize {
        let len = self.buckets.len();
        let most = (memory / size_of::<Bucket>()).max(1);
        let is_half_full = self.added.load(Relaxed) >= len * WAYS / 2;
        if !is_half_full {
            return len.min(most);
        }
        let growth = if len < tuning::SMALL_BUCKETS { 4 } else { 2 };
        (len * growth).max(tuning::FIRST_BUCKETS).min(most)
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
        // From the end, since entries only move up.
        for index in (0..old_len).rev() {
            let bucket = std::mem::take(&mut self.buckets[index]);
            for way in (0..WAYS).filter(|&way| bucket.priority[way].load(Relaxed) > 0) {
                let (key, value) = bucket.read(way);
                self.store(key, value, bucket.priority[way].load(Relaxed));
            }
        }
    }
}

/// The low bits of an `f32` that a packed number lacks.
const DROPPED_BITS: u32 = 14;

/// Makes 1.0 the code 1, which leaves the code 0 for 0.0.
const FLOAT_BIAS: u32 = 1f32.to_bits() - (1 << DROPPED_BITS);

/// Keeps both numbers as 16-bit floats, rounded up. Each is 0, or at least 1.
///
/// ```text
///  31      25 24      16 15       9 8        0
/// | exponent | mantissa | exponent | mantissa |
/// |         win         |         loss        |
/// ```
#[inline(always)]
fn pack(numbers: ProofNumbers) -> u32 {
    shorten(numbers.win) << 16 | shorten(numbers.loss)
}

#[inline(always)]
fn unpack(value: u32) -> ProofNumbers {
    ProofNumbers {
        win: lengthen(value >> 16),
        loss: lengthen(value & 0xffff),
    }
}

#[inline(always)]
fn shorten(number: f32) -> u32 {
    if number == 0.0 {
        0
    } else {
        (number.max(1.0).to_bits() - FLOAT_BIAS).div_ceil(1 << DROPPED_BITS)
    }
}

#[inline(always)]
fn lengthen(code: u32) -> f32 {
    if code == 0 {
        0.0
    } else {
        f32::from_bits((code << DROPPED_BITS) + FLOAT_BIAS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::collections::hash::mix_wide;

    #[test]
    fn growing_keeps_what_is_stored_and_proofs_stay_proofs() {
        let guess = ProofNumbers {
            win: 1.0,
            loss: 300.0,
        };
        let numbers =
            |index: u64| [ProofNumbers::WON, ProofNumbers::LOST, guess][index as usize % 3];
        let mut table = ProofTable::default();
        table.resize(1000);
        for index in 0..2000 {
            table.put(mix_wide(index), numbers(index), index);
        }
        let kept: Vec<u64> = (0..2000)
            .filter(|&index| table.get(mix_wide(index)).is_some())
            .collect();
        assert!(kept.len() > 1500);
        table.resize(4000);
        let is_kept = |&index: &u64| table.get(mix_wide(index)) == Some(numbers(index));
        assert!(kept.iter().all(is_kept));
    }
}
