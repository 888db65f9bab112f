//! One thread's access to the transposition table during an epoch.

use std::fmt::Debug;
use std::hash::{BuildHasher, Hash};
use std::hint::select_unpredictable;

use hashbrown::DefaultHashBuilder;
use spin::mutex::SpinMutex;
use spin::relax::Yield;

use super::tags::{GROUP, Tags};
use crate::collections::prefetch::{prefetch, prefetch_whole};
use crate::rules::Seat;

/// What a search knows of one position, and stores in the table.
pub(crate) trait Knowledge: Copy + Send {
    type Question: Copy + PartialEq + Send;

    /// What an entry of the table holds.
    type Stored: Copy + Send + Debug + From<Self> + Into<Self>;

    fn answers(self, question: Self::Question) -> bool;

    /// Adds what another search has found.
    fn merge(&mut self, other: Self);

    /// The same for an entry. One that cannot hold all keeps what is newer.
    #[inline]
    fn merge_stored(old: Self::Stored, new: Self::Stored) -> Self::Stored {
        let mut merged: Self = old.into();
        merged.merge(new.into());
        merged.into()
    }
}

#[derive(Debug)]
pub(super) struct TableEntry<P, N: Knowledge> {
    pub position: P,
    pub seat: Seat,
    pub knowledge: N::Stored,
    /// The logarithm of the number of nodes that it took to find this.
    pub cost: u8,
}

impl<P, N: Knowledge> TableEntry<P, N> {
    #[inline]
    pub fn new(position: P, seat: Seat, knowledge: N, cost: u8) -> Self {
        Self {
            position,
            seat,
            knowledge: knowledge.into(),
            cost,
        }
    }
}

pub(super) type TableSlot<P, N> = SpinMutex<Option<TableEntry<P, N>>, Yield>;

#[inline]
pub(super) fn hash<P: Hash>(hasher: &DefaultHashBuilder, position: &P, seat: Seat) -> u64 {
    hasher.hash_one(position) ^ (seat as u64 * 0x9e37_79b9_7f4a_7c15)
}

/// The group at which probing begins. It grows with the hash, so a resize keeps the entries' order.
#[inline]
pub(super) fn home(hash: u64, homes: usize) -> usize {
    ((u128::from(hash) * homes as u128) >> u64::BITS) as usize
}

/// A thread that has the table alone takes no locks.
pub(super) enum Slots<'a, P, N: Knowledge> {
    Exclusive(&'a mut [TableSlot<P, N>]),
    Shared(&'a [TableSlot<P, N>]),
}

pub(crate) struct TableAccess<'a, P, N: Knowledge> {
    pub(super) tags: &'a [Tags],
    pub(super) slots: Slots<'a, P, N>,
    pub(super) homes: usize,
    pub(super) hasher: &'a DefaultHashBuilder,
}

impl<P: Eq + Hash, N: Knowledge> TableAccess<'_, P, N> {
    #[inline]
    pub fn hash(&self, position: &P, seat: Seat) -> u64 {
        hash(self.hasher, position, seat)
    }

    /// Starts to fetch a position's tags, and returns its hash.
    #[inline]
    pub fn prefetch_tags(&self, position: &P, seat: Seat) -> u64 {
        let hash = self.hash(position, seat);
        prefetch(self.tags, home(hash, self.homes));
        hash
    }

    /// Starts to fetch the slot that seems to hold a position, if there is one.
    #[inline]
    pub fn prefetch_match(&self, hash: u64) {
        let group = home(hash, self.homes);
        let (matching, _) = self.tags[group].find_slots(hash);
        let index = group * GROUP + matching.first();
        self.fetch(select_unpredictable(matching.is_empty(), 0, index));
    }

    /// Starts to fetch the slot in which a position is likely to be found or put.
    #[inline]
    pub fn prefetch_slot(&self, hash: u64) {
        let group = home(hash, self.homes);
        let (matching, free) = self.tags[group].find_slots(hash);
        self.fetch(group * GROUP + matching.or(free).first());
    }

    #[inline]
    fn fetch(&self, index: usize) {
        match &self.slots {
            Slots::Exclusive(slots) => prefetch_whole(slots, index),
            Slots::Shared(slots) => prefetch_whole(slots, index),
        }
    }

    #[inline(always)]
    fn visit<T>(
        &mut self,
        index: usize,
        visit: impl FnOnce(&mut Option<TableEntry<P, N>>) -> T,
    ) -> T {
        match &mut self.slots {
            Slots::Exclusive(slots) => visit(slots[index].get_mut()),
            Slots::Shared(slots) => visit(&mut slots[index].lock()),
        }
    }

    #[inline(always)]
    pub fn get_hashed(&mut self, position: &P, seat: Seat, hash: u64) -> Option<N> {
        let mut group = home(hash, self.homes);
        loop {
            let (matching, free) = self.tags.get(group)?.find_slots(hash);
            for way in matching {
                let knowledge = self.visit(group * GROUP + way, |slot| {
                    let entry = slot.as_ref()?;
                    (entry.position == *position && entry.seat == seat).then_some(entry.knowledge)
                });
                if knowledge.is_some() {
                    return knowledge.map(Into::into);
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
    pub(super) fn put(&mut self, mut new: TableEntry<P, N>, hash: u64) -> bool {
        for group in home(hash, self.homes)..self.tags.len() {
            // A group fills from its first slot on, so the free ones come last. Another thread may
            // have filled one whose tag still says that it is free.
            let (matching, free) = self.tags[group].find_slots(hash);
            for way in matching.or(free) {
                match self.visit(group * GROUP + way, |slot| put_into(slot, new)) {
                    Put::Merged => return false,
                    Put::Refused(entry) => new = entry,
                    Put::Added => {
                        match self.slots {
                            Slots::Exclusive(_) => self.tags[group].set(way, hash),
                            Slots::Shared(_) => self.tags[group].set_shared(way, hash),
                        }
                        return true;
                    }
                }
            }
        }
        false
    }
}

enum Put<P, N: Knowledge> {
    Added,
    Merged,
    /// The slot holds another position.
    Refused(TableEntry<P, N>),
}

#[inline]
fn put_into<P: Eq, N: Knowledge>(
    slot: &mut Option<TableEntry<P, N>>,
    new: TableEntry<P, N>,
) -> Put<P, N> {
    match slot {
        None => {
            *slot = Some(new);
            Put::Added
        }
        Some(old) if old.position == new.position && old.seat == new.seat => {
            old.knowledge = N::merge_stored(old.knowledge, new.knowledge);
            old.cost = old.cost.max(new.cost);
            Put::Merged
        }
        Some(_) => Put::Refused(new),
    }
}
