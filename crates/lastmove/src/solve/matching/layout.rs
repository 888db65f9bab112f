//! Whether a graph's numbers follow its shape. If so, work is best kept in one place at a time;
//! otherwise it is best done for many vertices at once, so that reads of memory overlap.

use crate::collections::lists::Lists;

/// Numbers that differ by less than this are close enough.
pub(super) const CLOSE: u32 = 1 << 13;

/// A layout is judged from so many vertices, and so many neighbours of each.
const SAMPLES: usize = 256;
const SAMPLED_NEIGHBOURS: usize = 8;

/// It is close if at most one in this many of those is far.
const FAR_SHARE: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    Close,
    Scattered,
}

impl Layout {
    pub fn of(neighbours: &Lists) -> Self {
        let mut all = 0;
        let mut far = 0;
        for vertex in (0..neighbours.len() as u32).step_by(neighbours.len() / SAMPLES + 1) {
            for other in neighbours[vertex].iter().take(SAMPLED_NEIGHBOURS) {
                all += 1;
                far += usize::from(other.abs_diff(vertex) >= CLOSE);
            }
        }
        if far * FAR_SHARE <= all {
            Self::Close
        } else {
            Self::Scattered
        }
    }

    /// A tile has 2 to this power vertices.
    pub fn tile_bits(self) -> u32 {
        match self {
            Self::Close => CLOSE.ilog2() + 2,
            Self::Scattered => u32::BITS - 1,
        }
    }
}
