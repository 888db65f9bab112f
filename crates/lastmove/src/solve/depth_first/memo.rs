//! What is known of whole positions: a table that threads share, and that forgets when it is full.
//!
//! It is open addressing, with a lock on each slot and a byte of its hash in an array apart. That
//! array is small enough for the caches, and it answers most misses. While a search runs, positions
//! are only added. The table grows and forgets between shifts, when one thread has it alone.

use std::hash::Hash;
use std::sync::atomic::AtomicU8;

use hashbrown::DefaultHashBuilder;

use super::access::{Access, FREE, Note, Record, Slot, Slots, hash, home, tag};
use crate::collections::huge_pages;
use crate::meter::Meter;

const FIRST_HOMES: usize = 128;

/// A table smaller than this grows fourfold.
const SMALL_BYTES: usize = 1 << 20;

/// Slots past the last home, so that probing never wraps round. What runs past them is dropped.
const TAIL: usize = 256;

/// Of each ten slots, so many may be taken. Runs of taken slots get long beyond that.
const MOST_TENTHS: usize = 7;

const SLOTS_BETWEEN_POLLS: usize = 1 << 16;

#[derive(Debug)]
pub(super) struct Memo<P, N> {
    tags: Vec<AtomicU8>,
    slots: Vec<Slot<P, N>>,
    hasher: DefaultHashBuilder,
    pub len: usize,
    /// What the positions own beyond their slots.
    pub owned: usize,
    pub has_forgotten: bool,
}

impl<P: Eq + Hash, N: Note> Memo<P, N> {
    const BYTES_PER_SLOT: usize = 1 + size_of::<Slot<P, N>>();

    pub fn new() -> Self {
        Self {
            tags: Vec::new(),
            slots: Vec::new(),
            hasher: DefaultHashBuilder::default(),
            len: 0,
            owned: 0,
            has_forgotten: false,
        }
    }

    pub fn bytes(&self) -> usize {
        self.slots.len() * Self::BYTES_PER_SLOT + self.owned
    }

    fn homes(&self) -> usize {
        self.slots.len().saturating_sub(TAIL)
    }

    /// How many more positions it has slots for.
    pub fn room(&self) -> usize {
        (self.homes() / 10 * MOST_TENTHS).saturating_sub(self.len)
    }

    pub fn is_crowded(&self) -> bool {
        self.room() <= self.homes() / 32
    }

    pub fn sole(&mut self) -> Access<'_, P, N> {
        Access {
            homes: self.homes(),
            tags: &self.tags,
            hasher: &self.hasher,
            slots: Slots::Sole(&mut self.slots),
        }
    }

    pub fn shared(&self) -> Access<'_, P, N> {
        Access {
            homes: self.homes(),
            tags: &self.tags,
            hasher: &self.hasher,
            slots: Slots::Shared(&self.slots),
        }
    }

    /// Grows in place, unless it would then fill up to more than so many bytes.
    pub fn grow(&mut self, most_bytes: usize, meter: &Meter) {
        let old = self.homes();
        let owned_per_home = self.owned / self.len.max(1) * MOST_TENTHS / 10;
        let most = most_bytes / (Self::BYTES_PER_SLOT + owned_per_home);
        let factor = if self.bytes() < SMALL_BYTES { 4 } else { 2 };
        let homes = (factor * old).min(most).max(FIRST_HOMES);
        if homes <= old + old / 8 {
            return;
        }
        let old_len = self.slots.len();
        lengthen(&mut self.tags, homes + TAIL);
        lengthen(&mut self.slots, homes + TAIL);

        // Homes keep their order, so from the top down nearly every position moves into the part
        // that is done. The few others wait until all is.
        let mut waiting = Vec::new();
        for index in (0..old_len).rev() {
            if is_time_to_stop(index, meter) {
                self.has_forgotten = true;
                break;
            }
            let Some((record, hash)) = self.take(index) else {
                continue;
            };
            if home(hash, homes) >= index {
                self.place(record, hash);
            } else {
                waiting.push((record, hash));
            }
        }
        for (record, hash) in waiting {
            self.place(record, hash);
        }
    }

    /// Drops the half of the positions that were cheapest to find.
    pub fn forget_half(&mut self, heap_bytes: impl Fn(&P) -> usize, meter: &Meter) {
        self.has_forgotten = true;
        let mut doomed = self.cheapest_half();
        for index in 0..self.slots.len() {
            if is_time_to_stop(index, meter) {
                break;
            }
            let Some((record, hash)) = self.take(index) else {
                continue;
            };
            // The quota is spread evenly over the table, or its end would stay crowded.
            let quota = &mut doomed[usize::from(record.cost)];
            quota.credit += quota.share;
            if quota.credit >= 1.0 {
                quota.credit -= 1.0;
                self.len -= 1;
                self.owned = self.owned.saturating_sub(heap_bytes(&record.position));
            } else {
                self.place(record, hash);
            }
        }
    }

    /// For each cost, the share of its positions that belong to the cheaper half of a sample.
    fn cheapest_half(&mut self) -> [Quota; u64::BITS as usize] {
        let mut counts = [0usize; _];
        let sample = self.slots.iter_mut().take(SLOTS_BETWEEN_POLLS);
        for record in sample.flat_map(Slot::get_mut) {
            counts[usize::from(record.cost)] += 1;
        }
        let mut left = counts.iter().sum::<usize>().div_ceil(2);
        counts.map(|count| {
            let taken = count.min(left);
            left -= taken;
            Quota {
                share: taken as f32 / count.max(1) as f32,
                credit: 0.0,
            }
        })
    }

    /// Empties a slot, and returns its record with its hash.
    #[inline]
    fn take(&mut self, index: usize) -> Option<(Record<P, N>, u64)> {
        let record = self.slots[index].get_mut().take()?;
        *self.tags[index].get_mut() = FREE;
        let hash = hash(&self.hasher, &record.position, record.seat);
        Some((record, hash))
    }

    #[inline]
    fn place(&mut self, record: Record<P, N>, hash: u64) {
        for index in home(hash, self.homes())..self.tags.len() {
            let found = self.tags[index].get_mut();
            if *found == FREE {
                *found = tag(hash);
                *self.slots[index].get_mut() = Some(record);
                return;
            }
        }
        self.len -= 1;
    }
}

struct Quota {
    share: f32,
    credit: f32,
}

fn lengthen<T: Default>(items: &mut Vec<T>, len: usize) {
    items.reserve_exact(len - items.len());
    huge_pages::advise(items);
    items.resize_with(len, T::default);
}

/// A pass over a large table ends early if the budget does. The positions that it has not moved
/// may then not be found, which is only to forget them.
#[inline]
fn is_time_to_stop(index: usize, meter: &Meter) -> bool {
    (index + 1).is_multiple_of(SLOTS_BETWEEN_POLLS) && meter.is_spent()
}
