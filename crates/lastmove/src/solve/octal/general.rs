//! Grundy values of codes that are not octal: their digits repeat, or allow three heaps.
//!
//! For each number of stones, it keeps the set of values that they can have as one heap, as two and as
//! three. A digit that repeats keeps the union of all the sets that it has reached.

use super::takes::Takes;

/// A set of values, with a bit for each.
#[derive(Debug, Clone, Default)]
struct ValueSet {
    words: Vec<u64>,
    /// So many of the first words are known to be full.
    full: usize,
}

impl ValueSet {
    fn fit(&mut self, words: usize) {
        self.words.resize(self.words.len().max(words), 0);
    }

    fn add(&mut self, value: u16) {
        let word = usize::from(value / 64);
        self.fit(word + 1);
        self.words[word] |= 1 << (value % 64);
    }

    fn add_all(&mut self, other: &Self) {
        self.fit(other.words.len());
        for (own, other) in self.words.iter_mut().zip(&other.words) {
            *own |= other;
        }
    }

    /// Adds each value of another set, XORed with this one.
    fn add_all_xor(&mut self, other: &Self, value: u16) {
        let (high, low) = (usize::from(value / 64), value % 64);
        self.fit((high + 1).max(other.words.len()).next_power_of_two());
        for (index, mut word) in other.words.iter().copied().enumerate() {
            if word == 0 || self.words[index ^ high] == u64::MAX {
                continue;
            }
            for width in [1, 2, 4, 8, 16, 32] {
                // The lower half of each group of twice as many bits.
                let lower = u64::MAX / ((1 << width) + 1);
                let shift = low & width;
                word = (word & lower) << shift | (word & !lower) >> shift;
            }
            self.words[index ^ high] |= word;
        }
    }

    fn count_full(&mut self) -> usize {
        while self.words.get(self.full) == Some(&u64::MAX) {
            self.full += 1;
        }
        self.full
    }
}

#[derive(Debug, Clone)]
pub(super) struct General {
    takes: Takes,
    pub values: Vec<u16>,
    /// By their stones: the values of two heaps, and of three. They are kept only if a take needs them.
    splits: [Vec<ValueSet>; 2],
    /// By a heap's remainder: what the takes that repeat can leave of it.
    repeated: Vec<ValueSet>,
    pub bytes: usize,
}

impl General {
    pub fn new(takes: &Takes) -> Self {
        let period = takes.repetition.map_or(1, |repetition| repetition.period);
        Self {
            takes: takes.clone(),
            values: Vec::new(),
            splits: Default::default(),
            repeated: vec![ValueSet::default(); period as usize],
            bytes: 0,
        }
    }

    /// The values of all ways to put so many stones into two heaps, and into three.
    fn add_splits(&mut self, stones: usize) {
        let (values, most_heaps) = (&self.values, self.takes.most_heaps());
        let [mut pairs, mut triples] = <[ValueSet; 2]>::default();
        if most_heaps >= 2 {
            for smaller in 1..=stones / 2 {
                pairs.add(values[smaller] ^ values[stones - smaller]);
            }
        }
        if most_heaps >= 3 {
            for (least, &value) in (1..=stones / 3).zip(values.iter().skip(1)) {
                triples.add_all_xor(&self.splits[0][stones - least], value);
            }
        }
        for (sets, set) in self.splits.iter_mut().zip([pairs, triples]) {
            self.bytes += 2 * size_of::<ValueSet>() + 8 * set.words.capacity();
            sets.push(set);
        }
    }

    /// Values one more heap. Returns false if its value is too large.
    pub fn extend(&mut self) -> bool {
        let heap = self.values.len();
        if self.splits[0].len() == heap {
            self.add_splits(heap);
        }
        let remainder = heap % self.repeated.len();
        let (repeated, mut once) = (&mut self.repeated[remainder], ValueSet::default());
        for &take in &self.takes.takes {
            let Some(rest) = (heap as u64).checked_sub(take.stones) else {
                break;
            };
            let rest = rest as usize;
            let set = match self.takes.period_of(take) {
                Some(_) => &mut *repeated,
                None => &mut once,
            };
            if take.leaves[1] && rest > 0 {
                set.add(self.values[rest]);
            }
            for (&is_allowed, sets) in take.leaves[2..].iter().zip(&self.splits) {
                if is_allowed {
                    set.add_all(&sets[rest]);
                }
            }
        }
        if heap > 0 && self.takes.leaves(heap as u64)[0] {
            once.add(self.values[0]);
        }
        let word_at = |set: &ValueSet, index: usize| set.words.get(index).copied().unwrap_or(0);
        let mut index = repeated.count_full();
        while word_at(repeated, index) | word_at(&once, index) == u64::MAX {
            index += 1;
        }
        let seen = word_at(repeated, index) | word_at(&once, index);
        let value = match self.takes.misere {
            true => usize::from(seen == 0 || seen & 1 == 1),
            false => 64 * index + seen.trailing_ones() as usize,
        };
        let value = u16::try_from(value).ok();
        self.values.extend(value);
        value.is_some()
    }
}
