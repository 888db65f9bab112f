//! Which facts an export has.

/// Of more positions of one table than this, those that were cheapest to find are left out.
const MOST_POSITIONS: usize = 1 << 22;

/// About what a position takes with its name, or a verdict with the links that it has used.
const BYTES_PER_POSITION: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Selection {
    All,
    /// For other solvers of the same game: the costliest of what they are not known to have.
    News {
        most_bytes: usize,
    },
}

impl Selection {
    pub fn most_positions(self) -> usize {
        match self {
            Self::All => MOST_POSITIONS,
            Self::News { most_bytes } => MOST_POSITIONS.min(most_bytes / BYTES_PER_POSITION),
        }
    }
}
