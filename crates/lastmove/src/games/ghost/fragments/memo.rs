//! What the search has proved about fragments.

use hashbrown::HashTable;

use crate::collections::hash::{mix, mix_wide};
use crate::question::Meter;
use crate::solve::symbols::Symbol;

/// A fragment under a convention. From the highest bit down:
///
/// ```text
/// | 125 bits: the letters, or a hash of them | is exact | is misère | 0 |
/// ```
#[derive(Debug, Clone, Copy)]
pub(super) struct FragmentKey(u128);

const FLAG_BITS: u32 = 3;

/// The bit that a key leaves clear, and an entry of the memo sets if the mover wins.
const WINS: u128 = 1;

impl FragmentKey {
    /// If `reversible`, a fragment and its reverse have one key.
    #[inline(always)]
    pub fn new<S: Symbol>(fragment: &[S], codes: usize, reversible: bool, misere: bool) -> Self {
        let bits = usize::BITS - codes.leading_zeros();
        let is_exact = fragment.len() * bits as usize <= (u128::BITS - FLAG_BITS) as usize;
        let append = |key: u128, letter: &S| {
            if is_exact {
                key << bits | letter.index() as u128
            } else {
                hash_in(key, letter.index() as u64)
            }
        };
        let mut letters = fragment.iter().fold(0, append);
        if reversible {
            letters = letters.min(fragment.iter().rev().fold(0, append));
        }
        Self(letters << FLAG_BITS | u128::from(is_exact) << 2 | u128::from(misere) << 1)
    }

    /// The letters of an exact key under this convention.
    pub fn fragment<S: Symbol>(self, codes: usize, misere: bool) -> Option<Vec<S>> {
        let flags = self.0 & ((1 << FLAG_BITS) - 1);
        if flags != 1 << 2 | u128::from(misere) << 1 {
            return None;
        }
        let bits = usize::BITS - codes.leading_zeros();
        let mut letters = self.0 >> FLAG_BITS;
        let mut fragment = Vec::new();
        while letters != 0 {
            fragment.push(S::from_code((letters & ((1 << bits) - 1)) as u32));
            letters >>= bits;
        }
        fragment.reverse();
        Some(fragment)
    }
}

#[inline(always)]
fn hash_in(hash: u128, letter: u64) -> u128 {
    mix_wide(hash as u64 ^ letter) ^ mix_wide((hash >> 64) as u64).rotate_left(17)
}

#[derive(Clone, Default)]
pub(super) struct FragmentMemo {
    entries: HashTable<u128>,
}

impl FragmentMemo {
    pub fn bytes(&self) -> usize {
        self.entries.allocation_size()
    }

    pub fn entries(&self) -> impl Iterator<Item = (FragmentKey, bool)> {
        self.entries
            .iter()
            .map(|&entry| (FragmentKey(entry & !WINS), entry & WINS != 0))
    }

    /// Whether the mover wins, if that is known.
    #[inline]
    pub fn recall(&self, FragmentKey(key): FragmentKey) -> Option<bool> {
        let entry = self.entries.find(slot(key), |entry| entry & !WINS == key)?;
        Some(entry & WINS != 0)
    }

    /// Adds a key, unless it is known. Forgets all others first, if the budget has no room for it.
    #[inline]
    pub fn remember(&mut self, FragmentKey(key): FragmentKey, wins: bool, meter: &Meter) {
        let entries = &mut self.entries;
        // Growing needs the old table and one twice its size.
        if entries.len() == entries.capacity() && 3 * entries.allocation_size() > meter.memory() {
            entries.clear();
        }
        meter.report_memory(entries.allocation_size());
        let is_same = |entry: &u128| entry & !WINS == key;
        let place = entries.entry(slot(key), is_same, |entry| slot(entry & !WINS));
        place.or_insert(key | u128::from(wins));
    }
}

#[inline]
fn slot(key: u128) -> u64 {
    mix(key as u64 ^ ((key >> 64) as u64).rotate_left(32))
}
