//! A position that is an integer or a short tuple of them, which a search can keep in an array.

#![allow(missing_docs)]

use std::fmt;
use std::ops::Range;

/// It serves lastmove's own front doors, and has no stable interface.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Integers {
    /// The length of the tuple, or 0 for a bare integer.
    pub len: usize,
    /// Those beyond the length are 0.
    pub items: [i64; Self::MOST],
}

impl Integers {
    pub const MOST: usize = 4;

    #[inline]
    pub fn single(number: i64) -> Self {
        Self {
            len: 0,
            items: [number, 0, 0, 0],
        }
    }

    /// `None` if it is empty or too long, or one of the items is no integer.
    #[inline]
    pub fn tuple(len: usize, mut next: impl FnMut() -> Option<i64>) -> Option<Self> {
        let mut items = [0; Self::MOST];
        for item in items.get_mut(..len)? {
            *item = next()?;
        }
        (len > 0).then_some(Self { len, items })
    }

    /// Sorts the values of one item as the names of tuples of this length are sorted, which is as text.
    pub(crate) fn in_order_of_names(values: Range<i64>, index: usize, len: usize) -> Vec<i64> {
        let mut sorted = Vec::from_iter(values);
        let after = if index + 1 == len { ']' } else { ',' };
        if len > 0 {
            sorted.sort_by_cached_key(|value| format!("{value}{after}"));
        }
        sorted
    }

    #[inline]
    pub fn as_slice(&self) -> &[i64] {
        &self.items[..self.len.max(1)]
    }
}

/// As every door names it: `7` or `[3,4]`.
impl fmt::Display for Integers {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.len == 0 {
            return write!(formatter, "{}", self.items[0]);
        }
        for (index, item) in self.as_slice().iter().enumerate() {
            let before = if index == 0 { '[' } else { ',' };
            write!(formatter, "{before}{item}")?;
        }
        formatter.write_str("]")
    }
}
