//! A set of numbers that tells in constant time how many are below one.

use crate::machine::cpu::Cpu;
use crate::machine::threads::share_out;

/// Each thread fills a set of its own, so more would cost more memory than they save time.
const MOST_THREADS: usize = 4;

pub(super) struct RankedSet {
    words: Vec<u64>,
    /// How many members the words before each one hold.
    before: Vec<u32>,
    pub len: u32,
}

impl RankedSet {
    /// The numbers of all lists, none of which is above `largest`.
    pub fn new(lists: Vec<&[u32]>, largest: u32, threads: usize) -> Self {
        let threads = threads.min(MOST_THREADS);
        let shares = lists.chunks(lists.len().div_ceil(threads).max(1));
        let mut sets = share_out(threads, shares, |share| {
            Cpu::best().run(
                #[inline(always)]
                |_| bits_of(share, largest),
            )
        });
        let mut words = sets.pop().unwrap_or_else(|| bits_of(&[], largest));
        for set in sets {
            for (word, more) in words.iter_mut().zip(set) {
                *word |= more;
            }
        }
        let mut before = Vec::with_capacity(words.len());
        let mut len = 0;
        for word in &words {
            before.push(len);
            len += word.count_ones();
        }
        Self { words, before, len }
    }

    #[inline]
    pub fn contains(&self, number: u32) -> bool {
        self.words[number as usize / 64] >> (number % 64) & 1 == 1
    }

    /// How many members are below `number`.
    #[inline]
    pub fn rank(&self, number: u32) -> u32 {
        let word = number as usize / 64;
        let lower_bits = !(u64::MAX << (number % 64));
        self.before[word] + (self.words[word] & lower_bits).count_ones()
    }
}

#[inline(always)]
fn bits_of(lists: &[&[u32]], largest: u32) -> Vec<u64> {
    let mut words = vec![0; largest as usize / 64 + 1];
    for list in lists {
        for &number in *list {
            words[number as usize / 64] |= 1 << (number % 64);
        }
    }
    words
}
