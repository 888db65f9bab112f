//! One thread's use of the table during a shift.

use std::hash::{BuildHasher, Hash};
use std::hint::select_unpredictable;

use hashbrown::DefaultHashBuilder;
use spin::mutex::SpinMutex;
use spin::relax::Yield;

use super::tags::{GROUP, Tags};
use crate::collections::prefetch::{prefetch, prefetch_whole};
use crate::rules::Seat;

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

/// The group at which probing begins. Homes are in the order of their hashes, at any size of the table.
#[inline]
pub(super) fn home(hash: u64, homes: usize) -> usize {
    ((u128::from(hash) * homes as u128) >> u64::BITS) as usize
}

/// A thread that has the table alone takes no locks.
pub(super) enum Slots<'a, P, N> {
    Sole(&'a mut [Slot<P, N>]),
    Shared(&'a [Slot<P, N>]),
}

pub(crate) struct Access<'a, P, N> {
    pub(super) tags: &'a [Tags],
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
        let group = home(hash, self.homes);
        let (fitting, _) = self.tags[group].look_for(hash);
        self.fetch(select_unpredictable(
            fitting.is_empty(),
            0,
            group * GROUP + fitting.first(),
        ));
    }

    /// Starts to fetch the slot in which a position is likely to be found or put.
    #[inline]
    pub fn approach_any(&self, hash: u64) {
        let group = home(hash, self.homes);
        let (fitting, free) = self.tags[group].look_for(hash);
        self.fetch(group * GROUP + fitting.or(free).first());
    }

    #[inline]
    fn fetch(&self, index: usize) {
        match &self.slots {
            Slots::Sole(slots) => prefetch_whole(slots, index),
            Slots::Shared(slots) => prefetch_whole(slots, index),
        }
    }

    #[inline(always)]
    fn visit<T>(&mut self, index: usize, visit: impl FnOnce(&mut Option<Record<P, N>>) -> T) -> T {
        match &mut self.slots {
            Slots::Sole(slots) => visit(slots[index].get_mut()),
            Slots::Shared(slots) => visit(&mut slots[index].lock()),
        }
    }

    #[inline(always)]
    pub fn get_hashed(&mut self, position: &P, seat: Seat, hash: u64) -> Option<N> {
        let mut group = home(hash, self.homes);
        loop {
            let (fitting, free) = self.tags.get(group)?.look_for(hash);
            for place in fitting {
                let note = self.visit(group * GROUP + place, |slot| {
                    let record = slot.as_ref()?;
                    (record.position == *position && record.seat == seat).then_some(record.note)
                });
                if note.is_some() {
                    return note;
                }
            }
            if !free.is_empty() {
                return None;
            }
            group += 1;
        }
    }

    #[inline]
    pub fn get(&mut self, position: &P, seat: Seat) -> Option<N> {
        self.get_hashed(position, seat, self.hash(position, seat))
    }

    /// Returns whether the position is new.
    #[inline]
    pub(super) fn put(&mut self, mut new: Record<P, N>, hash: u64) -> bool {
        for group in home(hash, self.homes)..self.tags.len() {
            // A group fills from its first slot on, so the free ones come last. Another thread may
            // have filled one whose tag still says that it is free.
            let (fitting, free) = self.tags[group].look_for(hash);
            for place in fitting.or(free) {
                match self.visit(group * GROUP + place, |slot| put_into(slot, new)) {
                    Put::Merged => return false,
                    Put::Refused(record) => new = record,
                    Put::Added => {
                        match self.slots {
                            Slots::Sole(_) => self.tags[group].set(place, hash),
                            Slots::Shared(_) => self.tags[group].set_shared(place, hash),
                        }
                        return true;
                    }
                }
            }
        }
        false
    }
}

enum Put<P, N> {
    Added,
    Merged,
    /// The slot holds another position.
    Refused(Record<P, N>),
}

#[inline]
fn put_into<P: Eq, N: Note>(slot: &mut Option<Record<P, N>>, new: Record<P, N>) -> Put<P, N> {
    match slot {
        None => {
            *slot = Some(new);
            Put::Added
        }
        Some(old) if old.position == new.position && old.seat == new.seat => {
            old.note.merge(new.note);
            old.cost = old.cost.max(new.cost);
            Put::Merged
        }
        Some(_) => Put::Refused(new),
    }
}
