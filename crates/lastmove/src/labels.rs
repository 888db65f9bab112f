//! Users' names for things: storing many, ordering them, and finding the one that was meant.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::solve::explore::widen;

/// Many strings in one allocation.
#[derive(Debug, Clone, Default)]
pub(crate) struct Strings {
    text: String,
    ends: Vec<u32>,
}

impl Strings {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn push(&mut self, item: &str) {
        self.text.push_str(item);
        self.ends
            .push(u32::try_from(self.text.len()).expect("inputs are limited to 1 GiB"));
    }

    /// Whether all strings stay within 1 GiB with so many bytes more.
    pub fn has_room(&self, bytes: usize) -> bool {
        self.text.len() + bytes <= 1 << 30
    }

    pub fn push_if_room(&mut self, item: &str) -> bool {
        self.has_room(item.len()).then(|| self.push(item)).is_some()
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
        // Integers come first, so they get the least key; no text starts with a NUL.
        let key = |text: &str| match integer(text) {
            Some(_) => 0,
            None => text
                .bytes()
                .chain([0; 12])
                .take(12)
                .fold(0, |key, byte| key << 8 | u128::from(byte)),
        };
        let mut keyed: Vec<u128> = self
            .iter()
            .zip(0..)
            .map(|(text, index)| key(text) << 32 | index)
            .collect();
        keyed.sort_unstable();
        let text = |keyed: u128| self.get(keyed as u32 as usize);
        for tied in keyed.chunk_by_mut(|a, b| a >> 32 == b >> 32) {
            tied.sort_unstable_by(|&a, &b| natural(text(a), text(b)));
        }
        keyed.into_iter().map(|keyed| keyed as u32).collect()
    }

    /// The strings in natural order, and the new place of each.
    pub fn into_sorted(self) -> (Self, Vec<u32>) {
        let order = self.natural_order();
        let mut ranks = vec![0; order.len()];
        order
            .iter()
            .zip(0..)
            .for_each(|(&index, rank)| ranks[index as usize] = rank);
        (
            order
                .iter()
                .map(|&index| self.get(index as usize))
                .collect(),
            ranks,
        )
    }

    /// Where `text` stands, if the strings are in natural order.
    pub fn find_sorted(&self, text: &str) -> Option<usize> {
        let (mut low, mut high) = (0, self.len());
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

impl<S: AsRef<str>> FromIterator<S> for Strings {
    fn from_iter<I: IntoIterator<Item = S>>(items: I) -> Self {
        let mut strings = Self::default();
        items
            .into_iter()
            .for_each(|item| strings.push(item.as_ref()));
        strings
    }
}

/// Numbers distinct strings in the order of their first appearance.
#[derive(Debug, Default)]
pub(crate) struct Interner {
    pub strings: Strings,
    /// Each index with its hash, so that growing and most misses read no string.
    table: HashTable<(u32, u32)>,
    hasher: DefaultHashBuilder,
}

impl Interner {
    pub fn intern(&mut self, text: &str) -> u32 {
        let hash = self.hasher.hash_one(text) as u32;
        self.find_hashed(text, hash).unwrap_or_else(|| {
            let index = self.strings.len() as u32;
            self.strings.push(text);
            self.table
                .insert_unique(widen(hash), (index, hash), |&(_, hash)| widen(hash));
            index
        })
    }

    pub fn find(&self, text: &str) -> Option<u32> {
        self.find_hashed(text, self.hasher.hash_one(text) as u32)
    }

    fn find_hashed(&self, text: &str, hash: u32) -> Option<u32> {
        let same = |&(index, other): &(u32, u32)| {
            other == hash && self.strings.get(index as usize) == text
        };
        self.table.find(widen(hash), same).map(|&(index, _)| index)
    }
}

/// Whether an integer is negative, and its digits without leading zeros.
pub(crate) fn integer(text: &str) -> Option<(bool, &str)> {
    let digits = text.strip_prefix('-').unwrap_or(text);
    let is_integer = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_integer.then(|| (digits.len() < text.len(), digits.trim_start_matches('0')))
}

/// Natural order: integers by value, then text by code point.
pub(crate) fn natural(a: &str, b: &str) -> Ordering {
    let by_value = match (integer(a), integer(b)) {
        (Some((false, x)), Some((false, y))) => (x.len(), x).cmp(&(y.len(), y)),
        (Some((true, x)), Some((true, y))) => (y.len(), y).cmp(&(x.len(), x)),
        (Some((a_negative, _)), Some((b_negative, _))) => b_negative.cmp(&a_negative),
        (a, b) => b.is_some().cmp(&a.is_some()),
    };
    by_value.then_with(|| a.cmp(b))
}

/// Text without the spaces around it, visible or not.
pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'))
}

/// Text that a user typed, in the form that labels read from files have.
pub(crate) fn tidy(text: &str) -> Cow<'_, str> {
    let text = trim(text);
    if is_nfc(text) {
        text.into()
    } else {
        text.nfc().collect::<String>().into()
    }
}

/// The three candidates spelled most like `text`.
pub(crate) fn nearest<S: AsRef<str>>(
    text: &str,
    candidates: impl Iterator<Item = S>,
) -> Vec<String> {
    // Edit distance is quadratic, and labels may be of any length.
    let shorten = |text: &str| {
        text.chars()
            .take(48)
            .flat_map(char::to_lowercase)
            .collect::<String>()
    };
    let wanted = shorten(text);
    let mut best: Vec<(usize, String)> = Vec::new();
    for candidate in candidates {
        let distance = strsim::osa_distance(&wanted, &shorten(candidate.as_ref()));
        let place = best.partition_point(|(other, _)| *other <= distance);
        if place < 3 {
            best.insert(place, (distance, candidate.as_ref().to_owned()));
            best.truncate(3);
        }
    }
    best.into_iter().map(|(_, candidate)| candidate).collect()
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

    #[test]
    fn nearest_forgives_case_and_swapped_letters() {
        let candidates = ["Austria", "Spain", "France", "Finland"];
        assert_eq!(nearest("frnace", candidates.iter())[0], "France");
    }
}
