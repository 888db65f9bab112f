//! Numbers distinct things from 0, in the order of their first appearance.

use std::hash::{BuildHasher, Hash};

use hashbrown::{DefaultHashBuilder, HashTable};

use super::strings::Strings;

/// Where a [`Numbering`] keeps its items, in the order of their numbers.
pub(crate) trait Store: Default {
    type Item: ?Sized + Eq + Hash;

    fn item(&self, number: u32) -> &Self::Item;
}

impl<T: Eq + Hash> Store for Vec<T> {
    type Item = T;

    fn item(&self, number: u32) -> &T {
        &self[number as usize]
    }
}

impl Store for Strings {
    type Item = str;

    fn item(&self, number: u32) -> &str {
        self.get(number as usize)
    }
}

/// Distinct items, each found by its number or by its value in constant time.
#[derive(Debug, Default)]
pub(crate) struct Numbering<S> {
    /// For reading: an item that is added here gets no number.
    pub items: S,
    slots: HashTable<Slot>,
    hasher: DefaultHashBuilder,
}

/// Numbers strings, which it keeps in one allocation.
pub(crate) type Interner = Numbering<Strings>;

/// The hash stands beside the number, so that growing and most misses read no item.
#[derive(Debug, Clone, Copy)]
struct Slot {
    number: u32,
    hash: u32,
}

impl<S: Store> Numbering<S> {
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn find(&self, item: &S::Item) -> Option<u32> {
        self.find_hashed(item, self.hash(item))
    }

    fn hash(&self, item: &S::Item) -> u32 {
        self.hasher.hash_one(item) as u32
    }

    fn find_hashed(&self, item: &S::Item, hash: u32) -> Option<u32> {
        let is_same = |slot: &Slot| slot.hash == hash && self.items.item(slot.number) == item;
        let slot = self.slots.find(widen(hash), is_same)?;
        Some(slot.number)
    }

    /// Gives the next number to the item that was just stored.
    fn add_slot(&mut self, hash: u32) -> u32 {
        let number = self.len() as u32;
        let slot = Slot { number, hash };
        let rehash = |slot: &Slot| widen(slot.hash);
        self.slots.insert_unique(widen(hash), slot, rehash);
        number
    }
}

impl<T: Eq + Hash> Numbering<Vec<T>> {
    /// What an item costs here beyond what it owns, allowing for arrays that double.
    pub const OVERHEAD: usize = 2 * size_of::<T>() + 4 * size_of::<Slot>();

    /// The item's number, and whether it is new.
    pub fn insert(&mut self, item: T) -> (u32, bool) {
        let hash = self.hash(&item);
        if let Some(number) = self.find_hashed(&item, hash) {
            return (number, false);
        }
        self.items.push(item);
        (self.add_slot(hash), true)
    }
}

impl Interner {
    /// The text's number, which is the next one if the text is new.
    pub fn intern(&mut self, text: &str) -> u32 {
        let hash = self.hash(text);
        if let Some(number) = self.find_hashed(text, hash) {
            return number;
        }
        self.items.push(text);
        self.add_slot(hash)
    }
}

/// The table picks a slot by a hash's low bits and tags it with the high ones.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
