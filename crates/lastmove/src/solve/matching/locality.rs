//! Whether a graph's numbers follow its shape. If so, work is best kept in one place at a time;
//! otherwise it is best done for many vertices at once, so that reads of memory overlap.

use super::tuning;
use crate::collections::lists::Lists;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Locality {
    Local,
    Scattered,
}

impl Locality {
    pub fn of(neighbours: &Lists) -> Self {
        let mut all = 0;
        let mut far = 0;
        for vertex in
            (0..neighbours.len() as u32).step_by(neighbours.len() / tuning::LOCALITY_SAMPLES + 1)
        {
            for other in neighbours[vertex].iter().take(tuning::SAMPLED_NEIGHBOURS) {
                all += 1;
                far += usize::from(other.abs_diff(vertex) >= tuning::CLOSE);
            }
        }
        if far * tuning::FAR_SHARE <= all {
            Self::Local
        } else {
            Self::Scattered
        }
    }

    /// A tile has 2 to this power vertices.
    pub fn tile_bits(self) -> u32 {
        match self {
            Self::Local => tuning::CLOSE.ilog2() + 2,
            Self::Scattered => u32::BITS - 1,
        }
    }
}
