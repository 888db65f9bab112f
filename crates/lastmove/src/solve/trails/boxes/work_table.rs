//! The work that has gone into positions that are still open. It only steers the search, so
//! collisions do no harm.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::tuning;
use crate::collections::prefetch::prefetch;

/// A slot holds the top bits of a key, and below them the top bits of the work as an `f32`.
const WORK_BITS: u32 = 24;
const WORK_MASK: u64 = (1 << WORK_BITS) - 1;

#[derive(Debug)]
pub(super) struct WorkTable {
    slots: Vec<AtomicU64>,
}

fn work_of(slot: u64) -> f32 {
    f32::from_bits(((slot & WORK_MASK) as u32) << (32 - WORK_BITS))
}

fn slot_of(key: u64, work: f32) -> u64 {
    key & !WORK_MASK | u64::from(work.to_bits() >> (32 - WORK_BITS))
}

impl WorkTable {
    pub fn new() -> Self {
        Self {
            slots: zeroed(1 << tuning::FIRST_WORK_TABLE_BITS),
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.slots[..])
    }

    /// Grows to at most so many slots.
    pub fn grow(&mut self, most: usize) {
        if most < 2 * self.slots.len() {
            return;
        }
        let old = std::mem::replace(&mut self.slots, zeroed(1 << most.ilog2()));
        for slot in old.into_iter().map(AtomicU64::into_inner) {
            self.slot(slot).fetch_max(slot, Relaxed);
        }
    }

    #[inline(always)]
    fn index(&self, key: u64) -> usize {
        (key >> (64 - self.slots.len().ilog2())) as usize
    }

    #[inline(always)]
    fn slot(&self, key: u64) -> &AtomicU64 {
        &self.slots[self.index(key)]
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(&self.slots, self.index(key));
    }

    #[inline(always)]
    pub fn work(&self, key: u64) -> f32 {
        let slot = self.slot(key).load(Relaxed);
        if (slot ^ key) & !WORK_MASK == 0 {
            work_of(slot)
        } else {
            0.0
        }
    }

    /// A position with far more work keeps the slot, but each collision lowers its work by one.
    pub fn record(&self, key: u64, work: f32) {
        let slot = self.slot(key);
        let old = slot.load(Relaxed);
        let is_own = (old ^ key) & !WORK_MASK == 0;
        if is_own || work_of(old) <= 2.0 * work {
            slot.store(slot_of(key, work), Relaxed);
        } else {
            slot.store(slot_of(old, work_of(old) - 1.0), Relaxed);
        }
    }
}

fn zeroed(len: usize) -> Vec<AtomicU64> {
    (0..len).map(|_| AtomicU64::new(0)).collect()
}
