//! A transposition table for keys of a fixed width, which threads share without waiting.
//!
//! Each entry holds its whole key. A bucket is a version, the headers of its three entries, and their
//! words. The version is odd while a thread writes, and a reader trusts only what it has read
//! between two equal versions (a sequence lock).

use std::marker::PhantomData;
use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use super::bits::Bits;
use super::huge_pages;
use super::prefetch::prefetch_all;
use crate::machine::threads::share_out;

/// Threads move so many buckets at a time into a table of another size.
const BUCKETS_PER_TASK: usize = 1 << 15;

const WAYS: usize = 3;
const WORDS_PER_CACHE_LINE: usize = 8;

/// A header is a note, then the side, then the cost. A free entry's header is 0.
const NOTE_BITS: u32 = 15;
const COST_SHIFT: u32 = NOTE_BITS + 1;
const HEADER_BITS: u32 = 21;
const MOST_COST: u32 = (1 << (HEADER_BITS - COST_SHIFT)) - 1;

/// A value that is a fixed number of words.
pub(crate) trait Words: Copy + Eq + Send + Sync {
    const LEN: usize;

    fn word(&self, index: usize) -> u64;
    fn from_words(word: &dyn Fn(usize) -> u64) -> Self;
}

impl Words for () {
    const LEN: usize = 0;

    fn word(&self, _: usize) -> u64 {
        0
    }

    fn from_words(_: &dyn Fn(usize) -> u64) {}
}

impl Words for u64 {
    const LEN: usize = 1;

    #[inline(always)]
    fn word(&self, _: usize) -> u64 {
        *self
    }

    #[inline(always)]
    fn from_words(word: &dyn Fn(usize) -> u64) -> Self {
        word(0)
    }
}

impl Words for u128 {
    const LEN: usize = 2;

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        (self >> (64 * index)) as u64
    }

    #[inline(always)]
    fn from_words(word: &dyn Fn(usize) -> u64) -> Self {
        Self::from(word(1)) << 64 | Self::from(word(0))
    }
}

impl<T: Words> Words for [T; 2] {
    const LEN: usize = 2 * T::LEN;

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        self[index / T::LEN].word(index % T::LEN)
    }

    #[inline(always)]
    fn from_words(word: &dyn Fn(usize) -> u64) -> Self {
        [T::from_words(word), T::from_words(&|at| word(T::LEN + at))]
    }
}

impl<const W: usize> Words for Bits<W> {
    const LEN: usize = W;

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        self.0[index]
    }

    #[inline(always)]
    fn from_words(word: &dyn Fn(usize) -> u64) -> Self {
        Self(std::array::from_fn(word))
    }
}

/// A position, with which of two sides is to move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Key<K> {
    position: K,
    side: u32,
    pub hash: u64,
}

impl<K: Words> Key<K> {
    #[inline(always)]
    pub fn new(position: K, side: usize) -> Self {
        let mut hash = 0x2d35_8dcc_aa6c_78a5 + side as u64;
        for index in 0..K::LEN {
            let product = u128::from(hash ^ position.word(index)) * 0x9e37_79b9_7f4a_7c15;
            hash = product as u64 ^ (product >> 64) as u64;
        }
        Self {
            position,
            side: side as u32,
            hash: hash.wrapping_mul(0xd6e8_feb8_6659_fd93),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Entry<V> {
    /// What is known, in 15 bits.
    pub note: u16,
    /// About the logarithm of the work that it took. The cheapest entry of a bucket is replaced.
    pub cost: u32,
    pub value: V,
}

#[derive(Debug)]
pub(crate) struct ExactTable<K, V> {
    words: Vec<AtomicU64>,
    /// Where the first bucket begins, which is at a cache line.
    first: usize,
    buckets: usize,
    kind: PhantomData<(K, V)>,
}

impl<K: Words, V: Words> ExactTable<K, V> {
    /// The words of an entry as `list` lists it: its header, its position and its value.
    pub const LISTED_WORDS: usize = 1 + Self::ENTRY_WORDS;
    const ENTRY_WORDS: usize = K::LEN + V::LEN;
    const BUCKET_WORDS: usize =
        (2 + WAYS * Self::ENTRY_WORDS).next_multiple_of(WORDS_PER_CACHE_LINE);

    pub fn with_bytes(bytes: usize) -> Self {
        let buckets = (bytes / (8 * Self::BUCKET_WORDS)).max(1);
        let len = buckets * Self::BUCKET_WORDS + WORDS_PER_CACHE_LINE;
        // Zeroed pages cost nothing until they are used, so the threads share that cost.
        let mut zeros = vec![0; len];
        huge_pages::advise(&mut zeros);
        let words = Vec::from_iter(zeros.into_iter().map(AtomicU64::new));
        Self {
            first: words.as_ptr().addr().wrapping_neg() / 8 % WORDS_PER_CACHE_LINE,
            words,
            buckets,
            kind: PhantomData,
        }
    }

    pub fn bytes(&self) -> usize {
        8 * Self::BUCKET_WORDS * self.buckets
    }

    pub fn capacity(&self) -> usize {
        WAYS * self.buckets
    }

    #[inline(always)]
    fn bucket_at(&self, index: usize) -> &[AtomicU64] {
        &self.words[self.first + index * Self::BUCKET_WORDS..][..Self::BUCKET_WORDS]
    }

    #[inline(always)]
    fn bucket(&self, key: &Key<K>) -> &[AtomicU64] {
        self.bucket_at(((u128::from(key.hash) * self.buckets as u128) >> 64) as usize)
    }

    #[inline(always)]
    pub fn prefetch(&self, key: &Key<K>) {
        prefetch_all(self.bucket(key));
    }

    #[inline(always)]
    fn words_of(bucket: &[AtomicU64], way: usize) -> &[AtomicU64] {
        &bucket[2 + way * Self::ENTRY_WORDS..][..Self::ENTRY_WORDS]
    }

    #[inline(always)]
    fn holds(bucket: &[AtomicU64], way: usize, header: u32, key: &Key<K>) -> bool {
        let words = Self::words_of(bucket, way);
        let is_same = |index: usize| words[index].load(Relaxed) == key.position.word(index);
        (0..K::LEN).all(is_same) && header != 0 && header >> NOTE_BITS & 1 == key.side
    }

    #[inline(always)]
    pub fn get(&self, key: &Key<K>) -> Option<Entry<V>> {
        let bucket = self.bucket(key);
        let version = bucket[0].load(Acquire);
        let headers = bucket[1].load(Relaxed);
        for way in 0..WAYS {
            let header = header_of(headers, way);
            if Self::holds(bucket, way, header, key) {
                let words = Self::words_of(bucket, way);
                let value = V::from_words(&|index| words[K::LEN + index].load(Relaxed));
                fence(Acquire);
                let is_whole = version.is_multiple_of(2) && bucket[0].load(Relaxed) == version;
                return is_whole.then_some(entry_of(header, value));
            }
        }
        None
    }

    /// Stores an entry, unless `replaces` refuses the note that the key has, or another thread is
    /// writing to the bucket.
    #[inline(always)]
    pub fn put(&self, key: &Key<K>, entry: Entry<V>, replaces: impl Fn(u16) -> bool) {
        let bucket = self.bucket(key);
        let version = bucket[0].load(Relaxed) & !1;
        let lock = bucket[0].compare_exchange(version, version + 1, Acquire, Relaxed);
        if lock.is_ok() {
            fence(Release);
            Self::write(bucket, key, entry, replaces);
            bucket[0].store(version + 2, Release);
        }
    }

    #[inline(always)]
    fn write(bucket: &[AtomicU64], key: &Key<K>, entry: Entry<V>, replaces: impl Fn(u16) -> bool) {
        let headers = bucket[1].load(Relaxed);
        let mut chosen = 0;
        let mut cost = entry.cost.clamp(1, MOST_COST);
        for way in 0..WAYS {
            let header = header_of(headers, way);
            if Self::holds(bucket, way, header, key) {
                let old = entry_of(header, ());
                if !replaces(old.note) {
                    return;
                }
                (chosen, cost) = (way, cost.max(old.cost));
                break;
            }
            if header < header_of(headers, chosen) {
                chosen = way;
            }
        }
        let header = cost << COST_SHIFT | key.side << NOTE_BITS | u32::from(entry.note);
        let change = u64::from(header ^ header_of(headers, chosen));
        bucket[1].store(headers ^ change << (chosen as u32 * HEADER_BITS), Relaxed);
        let words = Self::words_of(bucket, chosen);
        let (of_key, of_value) = words.split_at(K::LEN);
        for (index, word) in of_key.iter().enumerate() {
            word.store(key.position.word(index), Relaxed);
        }
        for (index, word) in of_value.iter().enumerate() {
            word.store(entry.value.word(index), Relaxed);
        }
    }

    /// Each entry's header and words. No thread may be writing.
    fn entries(&self, buckets: Range<usize>) -> impl Iterator<Item = (u32, &[AtomicU64])> {
        let ways = buckets.flat_map(|index| {
            let bucket = self.bucket_at(index);
            let headers = bucket[1].load(Relaxed);
            (0..WAYS).map(move |way| (header_of(headers, way), Self::words_of(bucket, way)))
        });
        ways.filter(|&(header, _)| header != 0)
    }

    #[inline(always)]
    fn add(&self, header: u32, word: &dyn Fn(usize) -> u64) {
        let key = Key::new(K::from_words(word), side_in(header.into()));
        let entry = entry_of(header, V::from_words(&|index| word(K::LEN + index)));
        self.put(&key, entry, |_| true);
    }

    /// Moves the entries into a table of another size.
    pub fn resize(&mut self, bytes: usize, threads: usize) {
        let resized = Self::with_bytes(bytes);
        let firsts = (0..self.buckets).step_by(BUCKETS_PER_TASK);
        share_out(threads, firsts, |first| {
            for (header, words) in self.entries(first..self.buckets.min(first + BUCKETS_PER_TASK)) {
                resized.add(header, &|index| words[index].load(Relaxed));
            }
        });
        *self = resized;
    }

    /// Up to `most` of the costliest entries whose notes are not 0, one after another.
    pub fn list(&mut self, most: usize) -> Vec<u64> {
        let noted = || {
            let entries = self.entries(0..self.buckets);
            entries.filter(|&(header, _)| entry_of(header, ()).note != 0)
        };
        let mut room = [0; MOST_COST as usize + 1];
        noted().for_each(|(header, _)| room[(header >> COST_SHIFT) as usize] += 1);
        let mut left = most;
        for count in room.iter_mut().rev() {
            *count = left.min(*count);
            left -= *count;
        }
        let mut listed = Vec::new();
        for (header, words) in noted() {
            let room = &mut room[(header >> COST_SHIFT) as usize];
            if *room > 0 {
                *room -= 1;
                listed.push(header.into());
                listed.extend(words.iter().map(|word| word.load(Relaxed)));
            }
        }
        listed
    }

    /// Adds what `list` has listed.
    pub fn add_words(&mut self, listed: &[u64]) {
        for words in listed.chunks_exact(Self::LISTED_WORDS) {
            self.add(header_of(words[0], 0), &|index| words[1 + index]);
        }
    }
}

/// The side to move that an entry's header names.
pub(crate) fn side_in(header: u64) -> usize {
    (header >> NOTE_BITS & 1) as usize
}

#[inline(always)]
fn header_of(headers: u64, way: usize) -> u32 {
    (headers >> (way as u32 * HEADER_BITS)) as u32 & ((1 << HEADER_BITS) - 1)
}

#[inline(always)]
fn entry_of<V>(header: u32, value: V) -> Entry<V> {
    Entry {
        note: header as u16 & ((1 << NOTE_BITS) - 1),
        cost: header >> COST_SHIFT,
        value,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(number: u64) -> Entry<u64> {
        Entry {
            note: 1 + (number % 1000) as u16,
            cost: 1 + (number % 7) as u32,
            value: !number,
        }
    }

    #[test]
    fn threads_never_read_a_torn_entry() {
        let table = ExactTable::<[u64; 2], u64>::with_bytes(256);
        std::thread::scope(|scope| {
            for thread in 0..3 {
                let table = &table;
                scope.spawn(move || {
                    for step in 0..100_000 {
                        let number = (step * 7 + thread) % 23;
                        let key = Key::new([number; 2], 0);
                        match table.get(&key) {
                            Some(found) => assert_eq!(found.value, !number),
                            None => table.put(&key, entry(number), |_| true),
                        }
                    }
                });
            }
        });
    }

    #[test]
    fn the_costliest_entries_are_listed_and_read_back() {
        let mut table = ExactTable::<u64, u64>::with_bytes(1 << 14);
        (0..70).for_each(|number| table.put(&Key::new(number, 1), entry(number), |_| true));
        table.resize(1 << 16, 1);
        let mut copy = ExactTable::<u64, u64>::with_bytes(1 << 14);
        copy.add_words(&table.list(10));
        for number in 0..70 {
            let found = copy.get(&Key::new(number, 1)).map(|entry| entry.value);
            assert_eq!(found, (number % 7 == 6).then_some(!number));
            assert!(copy.get(&Key::new(number, 0)).is_none());
        }
    }
}
