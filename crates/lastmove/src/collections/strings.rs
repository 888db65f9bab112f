//! Many strings in one allocation.

use std::cmp::Ordering;

use crate::labels::{integer, natural};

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
