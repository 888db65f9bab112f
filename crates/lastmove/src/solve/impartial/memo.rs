//! The entries of all positions that were met.

use std::hash::{BuildHasher, Hash};

use hashbrown::DefaultHashBuilder;

use super::entry::Entry;
use crate::collections::prefetch::prefetch;

/// A power of two, as every later size is, so that a mask takes a hash to a slot.
const FIRST_SLOTS: usize = 16;

/// A hash table whose slots can be fetched ahead, since the search mostly waits for them.
#[derive(Debug)]
pub(super) struct Memo<P> {
    slots: Vec<Option<(P, Entry)>>,
    pub len: usize,
    hasher: DefaultHashBuilder,
}

impl<P> Default for Memo<P> {
    fn default() -> Self {
        Self {
            slots: (0..FIRST_SLOTS).map(|_| None).collect(),
            len: 0,
            hasher: DefaultHashBuilder::default(),
        }
    }
}

impl<P: Eq + Hash> Memo<P> {
    /// The most that a position costs beyond what it owns. As the table doubles, it has 5/3 of an
    /// old slot and 10/3 of a new one.
    pub const OVERHEAD: usize = 5 * size_of::<Option<(P, Entry)>>();

    /// Starts to fetch a position's slot, and returns its home: where to look for it.
    #[inline]
    pub fn announce(&self, position: &P) -> usize {
        let home = self.hasher.hash_one(position) as usize & (self.slots.len() - 1);
        prefetch(&self.slots, home);
        home
    }

    /// The slot that holds a position, or the empty one that would.
    #[inline]
    fn probe(&self, position: &P, home: usize) -> usize {
        let mut at = home;
        while let Some((other, _)) = &self.slots[at]
            && other != position
        {
            at = (at + 1) & (self.slots.len() - 1);
        }
        at
    }

    /// `home` is from `announce`, with nothing added since.
    #[inline]
    pub fn get_at(&self, position: &P, home: usize) -> Option<Entry> {
        let slot = &self.slots[self.probe(position, home)];
        slot.as_ref().map(|&(_, entry)| entry)
    }

    #[inline]
    pub fn get(&self, position: &P) -> Option<Entry> {
        self.get_at(position, self.announce(position))
    }

    pub fn insert(&mut self, position: P, entry: Entry) {
        // Runs of taken slots get long in a table that is more than 3/5 full.
        if 5 * self.len > 3 * self.slots.len() {
            self.double();
        }
        let at = self.probe(&position, self.announce(&position));
        let old = self.slots[at].replace((position, entry));
        self.len += usize::from(old.is_none());
    }

    fn double(&mut self) {
        let larger = (0..2 * self.slots.len()).map(|_| None).collect();
        let smaller = std::mem::replace(&mut self.slots, larger);
        for (position, entry) in smaller.into_iter().flatten() {
            let at = self.probe(&position, self.announce(&position));
            self.slots[at] = Some((position, entry));
        }
    }
}
