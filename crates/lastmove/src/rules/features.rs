//! What rules do not declare, and a search finds out as it goes.

/// Something that decides which methods fit a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Feature {
    Points,
    Tie,
    ExtraTurn,
    /// A result by which the player about to move has won.
    Win,
    /// A move that leaves several games, or none.
    Sum,
    /// Play can return to a position.
    Cycle,
}

/// A set of features, a bit each.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Features(u8);

impl Features {
    #[inline]
    pub fn add(&mut self, feature: Feature) {
        self.0 |= 1 << feature as u8;
    }

    pub fn add_all(&mut self, others: Self) {
        self.0 |= others.0;
    }

    #[inline]
    pub fn has(self, feature: Feature) -> bool {
        self.0 & 1 << feature as u8 != 0
    }

    #[inline]
    pub fn has_all(self, others: Self) -> bool {
        others.0 & !self.0 == 0
    }
}

impl From<Feature> for Features {
    fn from(feature: Feature) -> Self {
        Self(1 << feature as u8)
    }
}
