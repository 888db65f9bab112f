//! The options of `play`.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct PlayOptions {
    /// Who makes the next move
    #[cfg_attr(
        feature = "clap",
        arg(long, global = true, value_name = "WHO", value_enum, default_value_t)
    )]
    pub first: Side,
    /// How strong the solver is
    #[cfg_attr(
        feature = "clap",
        arg(long, global = true, value_enum, default_value_t)
    )]
    pub level: Level,
    /// Makes the random moves of the lower levels repeatable
    #[cfg_attr(feature = "clap", arg(long, global = true, value_name = "N"))]
    pub seed: Option<u64>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum Side {
    #[default]
    #[serde(rename = "me", alias = "human")]
    #[cfg_attr(feature = "clap", value(name = "me", alias = "human"))]
    User,
    #[serde(alias = "computer")]
    #[cfg_attr(feature = "clap", value(alias = "computer"))]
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
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum Level {
    /// Every move is random
    Random,
    /// One move in two is random
    Easy,
    /// One move in four
    Medium,
    /// One move in ten
    Hard,
    /// None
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
