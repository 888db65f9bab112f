//! One thread's use of the table during a shift.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use hashbrown::DefaultHashBuilder;
use spin::mutex::SpinMutex;
use spin::relax::Yield;

use crate::collections::prefetch::{prefetch, prefetch_whole};
use crate::rules::Seat;

/// The tag of a slot that is free.
pub(super) const FREE: u8 = 0;

/// What is known of one position.
pub(crate) trait Note: Copy + Send {
    /// Adds what another search has found.
    fn merge(&mut self, other: Self);
}

#[derive(Debug)]
pub(super) struct Record<P, N> {
    pub position: P,
    pub seat: Seat,
    pub note: N,
    /// The logarithm of the positions that the note took to find.
    pub cost: u8,
}

pub(super) type Slot<P, N> = SpinMutex<Option<Record<P, N>>, Yield>;

#[inline]
pub(super) fn hash<P: Hash>(hasher: &DefaultHashBuilder, position: &P, seat: Seat) -> u64 {
    hasher.hash_one(position) ^ (seat as u64 * 0x9e37_79b9_7f4a_7c15)
}

/// Where probing begins. Homes are in the order of their hashes, at any size of the table.
#[inline]
pub(super) fn home(hash: u64, homes: usize) -> usize {
    ((u128::from(hash) * homes as u128) >> u64::BITS) as usize
}

#[inline]
pub(super) fn tag(hash: u64) -> u8 {
    (hash as u8).max(FREE + 1)
}

/// A thread that has the table alone takes no locks.
pub(super) enum Slots<'a, P, N> {
    Sole(&'a mut [Slot<P, N>]),
    Shared(&'a [Slot<P, N>]),
}

pub(crate) struct Access<'a, P, N> {
    /// They only say which slots to look at, and the slots' locks order all else.
    pub(super) tags: &'a [AtomicU8],
    pub(super) slots: Slots<'a, P, N>,
    pub(super) homes: usize,
    pub(super) hasher: &'a DefaultHashBuilder,
}

impl<P: Eq + Hash, N: Note> Access<'_, P, N> {
    #[inline]
    pub fn hash(&self, position: &P, seat: Seat) -> u64 {
        hash(self.hasher, position, seat)
    }

    /// Starts to fetch a position's tags, and returns its hash.
    #[inline]
    pub fn announce(&self, position: &P, seat: Seat) -> u64 {
        let hash = self.hash(position, seat);
        prefetch(self.tags, home(hash, self.homes));
        hash
    }

    /// Starts to fetch the slot that seems to hold a position, if there is one.
    #[inline]
    pub fn approach(&self, hash: u64) {
        if let Some((index, true)) = self.next_candidate(home(hash, self.homes), hash) {
            self.fetch(index);
        }
    }

    /// Starts to fetch the slot in which a position is likely to be found or put.
    #[inline]
    pub fn approach_any(&self, hash: u64) {
        if let Some((index, _)) = self.next_candidate(home(hash, self.homes), hash) {
            self.fetch(index);
        }
    }

    #[inline]
    fn fetch(&self, index: usize) {
        match &self.slots {
            Slots::Sole(slots) => prefetch_whole(slots, index),
            Slots::Shared(slots) => prefetch_whole(slots, index),
        }
    }

    /// The first slot from the index on that is free or has this hash's tag, and whether it has.
    #[inline]
    fn next_candidate(&self, mut index: usize, hash: u64) -> Option<(usize, bool)> {
        loop {
            let found = self.tags.get(index)?.load(Relaxed);
            if found == tag(hash) || found == FREE {
                return Some((index, found != FREE));
            }
            index += 1;
        }
    }

    #[inline(always)]
    fn visit<T>(&mut self, index: usize, visit: impl FnOnce(&mut Option<Record<P, N>>) -> T) -> T {
        match &mut self.slots {
            Slots::Sole(slots) => visit(slots[index].get_mut()),
            Slots::Shared(slots) => visit(&mut slots[index].lock()),
        }
    }

    #[inline]
    pub fn get_hashed(&mut self, position: &P, seat: Seat, hash: u64) -> Option<N> {
        let mut first = home(hash, self.homes);
        while let (index, true) = self.next_candidate(first, hash)? {
            let note = self.visit(index, |slot| {
                let record = slot.as_ref()?;
                (record.position == *position && record.seat == seat).then_some(record.note)
            });
            if note.is_some() {
                return note;
            }
            first = index + 1;
        }
        None
    }

    #[inline]
    pub fn get(&mut self, position: &P, seat: Seat) -> Option<N> {
        self.get_hashed(position, seat, self.hash(position, seat))
    }

    /// Returns whether the position is new.
    #[inline]
    pub(super) fn put(&mut self, mut new: Record<P, N>, hash: u64) -> bool {
        let mut first = home(hash, self.homes);
        while let Some((index, _)) = self.next_candidate(first, hash) {
            // Another thread may have filled a slot whose tag still says that it is free.
            let placed = self.visit(index, |slot| match slot {
                None => {
                    *slot = Some(new);
                    Ok(true)
                }
                Some(old) if old.position == new.position && old.seat == new.seat => {
                    old.note.merge(new.note);
                    old.cost = old.cost.max(new.cost);
                    Ok(false)
                }
                Some(_) => Err(new),
            });
            match placed {
                Ok(is_new) => {
                    self.tags[index].store(tag(hash), Relaxed);
                    return is_new;
                }
                Err(unplaced) => new = unplaced,
            }
            first = index + 1;
        }
        false
    }
}
