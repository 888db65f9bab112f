//! The tags of eight slots in one word. Each has seven bits of a hash, and one for being taken.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// The slots of a group.
pub(super) const GROUP: usize = 8;

const LOW_BITS: u64 = 0x0101_0101_0101_0101;
const HIGH_BITS: u64 = LOW_BITS << 7;

/// Tags only say which slots to look at, so relaxed ordering is enough: slots have their own locks.
#[derive(Debug, Default)]
pub(super) struct Tags(AtomicU64);

/// Some of a group's slots, as the high bit of each one's byte.
#[derive(Debug, Clone, Copy)]
pub(super) struct SlotMask(u64);

#[inline]
fn tag(hash: u64) -> u64 {
    hash & 0x7f | 0x80
}

impl Tags {
    /// The slots whose tag matches the hash, with a rare false match; and the slots that are free.
    #[inline]
    pub fn find_slots(&self, hash: u64) -> (SlotMask, SlotMask) {
        let tags = self.0.load(Relaxed);
        let differences = tags ^ (tag(hash) * LOW_BITS);
        let matching = differences.wrapping_sub(LOW_BITS) & !differences & HIGH_BITS;
        (SlotMask(matching), SlotMask(!tags & HIGH_BITS))
    }

    #[inline]
    pub fn set_shared(&self, way: usize, hash: u64) {
        self.0.fetch_or(tag(hash) << (8 * way), Relaxed);
    }

    /// For a thread that has the table alone.
    #[inline]
    pub fn set(&self, way: usize, hash: u64) {
        self.0
            .store(self.0.load(Relaxed) | tag(hash) << (8 * way), Relaxed);
    }
}

impl SlotMask {
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn or(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    /// The first slot, or `GROUP` if there is none.
    #[inline]
    pub fn first(self) -> usize {
        self.0.trailing_zeros() as usize / 8
    }
}

impl Iterator for SlotMask {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let first = (!self.is_empty()).then(|| self.first())?;
        self.0 &= self.0 - 1;
        Some(first)
    }
}
