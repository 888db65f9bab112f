//! What is known of each position's Grundy value.

use std::hash::{BuildHasher, Hash};

use hashbrown::DefaultHashBuilder;

use crate::collections::prefetch::prefetch;

/// What is known of a position's value.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Entry {
    /// No lower value is possible.
    pub least: u32,
    /// Bit i rules out `least + i`.
    pub ruled_out: u16,
    pub is_exact: bool,
    pub is_on_line: bool,
}

impl Entry {
    pub fn equals(self, value: u32) -> Option<bool> {
        let is_ruled_out = value
            .checked_sub(self.least)
            .is_none_or(|above| above < 16 && self.ruled_out >> above & 1 == 1);
        if self.is_exact {
            Some(value == self.least)
        } else {
            is_ruled_out.then_some(false)
        }
    }

    /// Rules out `first + i` for each bit i. `first` is not above `least`.
    pub fn rule_out_all(&mut self, first: u32, values: u128) {
        let values = values.unbounded_shr(self.least - first) | u128::from(self.ruled_out);
        let skipped = values.trailing_ones();
        (self.least, self.ruled_out) = (self.least + skipped, values.unbounded_shr(skipped) as u16);
    }

    pub fn rule_out(&mut self, value: u32) {
        self.rule_out_all(
            self.least,
            1u128.unbounded_shl(value.wrapping_sub(self.least)),
        );
    }
}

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
            slots: (0..16).map(|_| None).collect(),
            len: 0,
            hasher: DefaultHashBuilder::default(),
        }
    }
}

impl<P: Eq + Hash> Memo<P> {
    /// The most that a position costs beyond what it owns: just as the table doubles.
    pub const OVERHEAD: usize = 5 * size_of::<Option<(P, Entry)>>();

    /// Starts to fetch a position's slot, and returns where to look for it.
    #[inline]
    pub fn announce(&self, position: &P) -> usize {
        let home = self.hasher.hash_one(position) as usize & (self.slots.len() - 1);
        prefetch(&self.slots, home);
        home
    }

    #[inline]
    fn probe(&self, position: &P, mut at: usize) -> usize {
        while self.slots[at]
            .as_ref()
            .is_some_and(|(other, _)| other != position)
        {
            at = (at + 1) & (self.slots.len() - 1);
        }
        at
    }

    /// `home` is from `announce`, with nothing added since.
    #[inline]
    pub fn get_at(&self, position: &P, home: usize) -> Option<Entry> {
        self.slots[self.probe(position, home)]
            .as_ref()
            .map(|&(_, entry)| entry)
    }

    #[inline]
    pub fn get(&self, position: &P) -> Option<Entry> {
        self.get_at(position, self.announce(position))
    }

    pub fn insert(&mut self, position: P, entry: Entry) {
        if 5 * self.len > 3 * self.slots.len() {
            let larger = (0..2 * self.slots.len()).map(|_| None).collect();
            for (position, entry) in std::mem::replace(&mut self.slots, larger)
                .into_iter()
                .flatten()
            {
                let at = self.probe(&position, self.announce(&position));
                self.slots[at] = Some((position, entry));
            }
        }
        let at = self.probe(&position, self.announce(&position));
        self.len += usize::from(self.slots[at].replace((position, entry)).is_none());
    }
}
