//! The labels of a graph's vertices, which are numbered in natural order.

use super::numbers::plain_number;
use crate::collections::labels::{Integer, NEAREST_COUNT, nearest};
use crate::collections::strings::Strings;

/// The label of each vertex, in the most compact form that fits.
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
            Self::Range { first, len } => {
                let vertex = plain_number(label)?.checked_sub(*first)?;
                (vertex < *len).then_some(vertex)
            }
            Self::Numbers(numbers) => {
                let index = numbers.binary_search(&plain_number(label)?).ok()?;
                Some(index as u32)
            }
            Self::Texts(texts) => Some(texts.find_sorted(label)? as u32),
        }
    }

    /// The labels most like one that does not exist: by value among integers, else by spelling.
    pub fn nearest(&self, label: &str) -> Vec<String> {
        let value = clamped_value(label);
        let place = match self {
            Self::Range { first, .. } => value.saturating_sub(*first) as usize,
            Self::Numbers(numbers) => numbers.partition_point(|&number| number < value),
            Self::Texts(texts) => return nearest(label, texts.iter()),
        };
        // The labels around that place, shifted to stay within those that there are.
        let end = place.saturating_add(NEAREST_COUNT.div_ceil(2));
        let end = end.max(NEAREST_COUNT).min(self.len());
        let start = end.saturating_sub(NEAREST_COUNT);
        (start..end).map(|vertex| self.get(vertex as u32)).collect()
    }
}

/// The `u32` that is nearest to a label's value, or 0 if it is no integer.
fn clamped_value(label: &str) -> u32 {
    match Integer::parse(label) {
        Some(integer) if !integer.is_negative && !integer.digits.is_empty() => {
            integer.digits.parse().unwrap_or(u32::MAX)
        }
        _ => 0,
    }
}
