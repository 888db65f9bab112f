//! A count for each vertex, up to two. At two bits each, millions of them stay in the cache.

use crate::collections::prefetch::prefetch;

const PER_WORD: usize = 16;

/// Each count has two bits: the lower for one or more, and the upper for two or more.
#[derive(Debug, Clone)]
pub(super) struct TwoBitCounts(Vec<u32>);

impl TwoBitCounts {
    pub fn new(vertices: usize) -> Self {
        Self(vec![0; vertices / PER_WORD + 1])
    }

    /// Counts one more, if `counts`.
    #[inline(always)]
    pub fn add_if(&mut self, counts: bool, vertex: u32) {
        let word = &mut self.0[vertex as usize / PER_WORD];
        let one = u32::from(counts) << shift(vertex);
        *word |= one | (*word & one) << 1;
    }

    /// Whether the count is above `bound`, which is 0 or 1.
    #[inline(always)]
    pub fn exceeds(&self, vertex: u32, bound: u32) -> bool {
        self.0[vertex as usize / PER_WORD] >> (shift(vertex) + bound) & 1 == 1
    }

    /// Prefetches the counts at the ends of an edge. Any index is allowed.
    #[inline(always)]
    pub fn prefetch_ends(&self, edges: &[[u32; 2]], index: usize) {
        if let Some(ends) = edges.get(index) {
            for &end in ends {
                prefetch(&self.0, end as usize / PER_WORD);
            }
        }
    }
}

#[inline(always)]
fn shift(vertex: u32) -> u32 {
    2 * (vertex % PER_WORD as u32)
}
