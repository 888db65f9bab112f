//! Many strings in one allocation.

use std::cmp::Ordering;

use crate::collections::labels::{Integer, natural};

/// The most bytes that callers let the strings have together, well within 32-bit offsets.
const MAX_BYTES: usize = 1 << 30;

/// How many bytes of a string fit into a `u128` beside its index.
const KEY_BYTES: usize = 12;

/// A list of strings that only grows.
#[derive(Debug, Clone, Default)]
pub(crate) struct Strings {
    text: String,
    /// Where each string ends in `text`, and the next begins.
    ends: Vec<u32>,
}

impl Strings {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn push(&mut self, item: &str) {
        self.text.push_str(item);
        let end = u32::try_from(self.text.len()).expect("inputs are limited to 1 GiB");
        self.ends.push(end);
    }

    /// Whether all strings stay within 1 GiB with so many bytes more.
    pub fn has_room(&self, bytes: usize) -> bool {
        self.text.len() + bytes <= MAX_BYTES
    }

    /// Returns whether there was room.
    pub fn push_if_room(&mut self, item: &str) -> bool {
        let has_room = self.has_room(item.len());
        if has_room {
            self.push(item);
        }
        has_room
    }

    pub fn get(&self, index: usize) -> &str {
        let start = if index == 0 { 0 } else { self.ends[index - 1] };
        &self.text[start as usize..self.ends[index] as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The indices of the strings in natural order.
    pub fn natural_order(&self) -> Vec<u32> {
        // Each is a key above a 32-bit index. Sorting them reads no string, except to break ties.
        let mut packed: Vec<u128> = self
            .iter()
            .zip(0..)
            .map(|(text, index)| sort_key(text) << u32::BITS | index)
            .collect();
        let key_of = |packed: u128| packed >> u32::BITS;
        let index_of = |packed: u128| packed as u32;
        let text_of = |packed: u128| self.get(index_of(packed) as usize);
        packed.sort_unstable();
        for tied in packed.chunk_by_mut(|&a, &b| key_of(a) == key_of(b)) {
            tied.sort_unstable_by(|&a, &b| natural(text_of(a), text_of(b)));
        }
        packed.into_iter().map(index_of).collect()
    }

    /// The strings in natural order, and the new place of each.
    pub fn into_sorted(self) -> (Self, Vec<u32>) {
        let order = self.natural_order();
        let mut ranks = vec![0; order.len()];
        for (rank, &index) in order.iter().enumerate() {
            ranks[index as usize] = rank as u32;
        }
        let sorted = order.iter().map(|&index| self.get(index as usize));
        (sorted.collect(), ranks)
    }

    /// Where `text` stands. The strings must be in natural order.
    pub fn find_sorted(&self, text: &str) -> Option<usize> {
        let mut low = 0;
        let mut high = self.len();
        while low < high {
            let middle = (low + high) / 2;
            match natural(self.get(middle), text) {
                Ordering::Less => low = middle + 1,
                Ordering::Greater => high = middle,
                Ordering::Equal => return Some(middle),
            }
        }
        None
    }
}

/// A number of [`KEY_BYTES`] bytes that agrees with the natural order, except that it may tie.
fn sort_key(text: &str) -> u128 {
    // Integers come first: their keys begin with a zero byte, and no text starts with a NUL.
    if let Some(integer) = Integer::parse(text) {
        let beyond = if integer.is_negative {
            i64::MIN
        } else {
            i64::MAX
        };
        return text.parse().unwrap_or(beyond).abs_diff(i64::MIN).into();
    }
    let padded = text.bytes().chain([0; KEY_BYTES]).take(KEY_BYTES);
    padded.fold(0, |key, byte| key << 8 | u128::from(byte))
}

impl<S: AsRef<str>> FromIterator<S> for Strings {
    fn from_iter<I: IntoIterator<Item = S>>(items: I) -> Self {
        let mut strings = Self::default();
        for item in items {
            strings.push(item.as_ref());
        }
        strings
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_by_value_come_before_text_by_code_point() {
        let sorted = [
            "-10",
            "-9",
            "0",
            "007",
            "7",
            "10",
            "99999999999999999999999",
            "-",
            "1a",
            "B",
            "a",
            "a long label that ties 1",
            "a long label that ties 2",
            "é",
        ];
        let reversed: Strings = sorted.iter().rev().collect();
        let order = reversed.natural_order();
        assert!(
            order
                .iter()
                .map(|&index| reversed.get(index as usize))
                .eq(sorted)
        );
        let strings: Strings = sorted.iter().collect();
        for (index, text) in sorted.iter().enumerate() {
            assert_eq!(strings.find_sorted(text), Some(index));
        }
    }
}
