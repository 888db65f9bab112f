//! The labels of a graph's vertices, which are numbered in natural order.

use crate::collections::strings::Strings;
use crate::labels::{integer, nearest};

/// Labels below this that are written the plain way are kept as numbers and never hashed.
pub(super) const NUMBER_LIMIT: u32 = 1_000_000_000;

pub(super) fn plain_number(label: &str) -> Option<u32> {
    let plain = (1..=9).contains(&label.len())
        && label.bytes().all(|byte| byte.is_ascii_digit())
        && (label.len() == 1 || !label.starts_with('0'));
    plain.then(|| {
        label
            .bytes()
            .fold(0, |value, digit| value * 10 + u32::from(digit - b'0'))
    })
}

#[derive(Debug, Clone)]
pub(crate) enum Names {
    /// Consecutive integers.
    Range { first: u32, len: u32 },
    /// Integers with gaps, ascending.
    Numbers(Vec<u32>),
    /// Anything, in natural order.
    Texts(Strings),
}

impl Names {
    pub fn len(&self) -> usize {
        match self {
            Self::Range { len, .. } => *len as usize,
            Self::Numbers(numbers) => numbers.len(),
            Self::Texts(texts) => texts.len(),
        }
    }

    pub fn get(&self, vertex: u32) -> String {
        match self {
            Self::Range { first, .. } => (first + vertex).to_string(),
            Self::Numbers(numbers) => numbers[vertex as usize].to_string(),
            Self::Texts(texts) => texts.get(vertex as usize).to_owned(),
        }
    }

    pub fn find(&self, label: &str) -> Option<u32> {
        match self {
            Self::Range { first, len } => plain_number(label)?
                .checked_sub(*first)
                .filter(|vertex| vertex < len),
            Self::Numbers(numbers) => numbers
                .binary_search(&plain_number(label)?)
                .ok()
                .map(|index| index as u32),
            Self::Texts(texts) => texts.find_sorted(label).map(|index| index as u32),
        }
    }

    /// The labels most like one that does not exist: by value among integers, else by spelling.
    pub fn nearest(&self, label: &str) -> Vec<String> {
        let value = match integer(label) {
            Some((false, digits)) if !digits.is_empty() => digits.parse().unwrap_or(u32::MAX),
            _ => 0,
        };
        let place = match self {
            Self::Range { first, .. } => value.saturating_sub(*first) as usize,
            Self::Numbers(numbers) => numbers.partition_point(|&number| number < value),
            Self::Texts(texts) => return nearest(label, texts.iter()),
        };
        let end = place.saturating_add(2).max(3).min(self.len());
        (end.saturating_sub(3)..end)
            .map(|vertex| self.get(vertex as u32))
            .collect()
    }
}
