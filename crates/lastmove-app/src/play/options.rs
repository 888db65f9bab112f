//! The options of `play`.

use std::time::Duration;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default)]
pub struct PlayOptions {
    /// Who makes the next move.
    pub first: Side,
    pub level: Level,
    pub seed: Option<u64>,
    /// The time for each move.
    pub timeout: Option<Duration>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Side {
    #[default]
    #[serde(rename = "me")]
    User,
    Solver,
}

impl Side {
    #[must_use]
    pub fn opponent(self) -> Self {
        match self {
            Self::User => Self::Solver,
            Self::Solver => Self::User,
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Random,
    Easy,
    Medium,
    Hard,
    #[default]
    Perfect,
}

impl Level {
    pub(super) fn share_of_random_moves(self) -> f64 {
        match self {
            Self::Random => 1.0,
            Self::Easy => 0.5,
            Self::Medium => 0.25,
            Self::Hard => 0.1,
            Self::Perfect => 0.0,
        }
    }
}
