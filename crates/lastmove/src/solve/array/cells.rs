//! The values of positions, in an array that grows to hold them.

use super::layout::Layout;
use crate::collections::huge_pages;

/// What a cell holds in place of a value. Both are less than any value.
pub(super) const UNKNOWN: i64 = i64::MIN;
pub(super) const ON_LINE: i64 = i64::MIN + 1;

#[derive(Debug)]
pub(super) struct Cells {
    pub layout: Layout,
    /// Each has its sign bit turned, so that untouched pages of zeros are unknown.
    values: Vec<i64>,
}

impl Cells {
    pub fn new(layout: Layout) -> Self {
        let mut values = vec![0; layout.cells];
        huge_pages::advise(&mut values);
        Self { layout, values }
    }

    #[inline(always)]
    pub fn get(&self, cell: usize) -> i64 {
        self.values[cell] ^ UNKNOWN
    }

    #[inline(always)]
    pub fn set(&mut self, cell: usize, value: i64) {
        self.values[cell] = value ^ UNKNOWN;
    }

    pub fn widen(&mut self, layout: Layout) {
        let narrower = std::mem::replace(self, Self::new(layout));
        let row_len = narrower.layout.row_len().max(1);
        for (index, row) in narrower.values.chunks(row_len).enumerate() {
            if row.iter().any(|&value| value != 0) {
                let first = layout.moved(index * row_len, &narrower.layout);
                self.values[first..][..row_len].copy_from_slice(row);
            }
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.values[..])
    }
}
