//! The options that say which moves have been played.

use serde::{Deserialize, Serialize};

use crate::door::Source;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct Played {
    /// Moves already played, one a line, before any --after
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE", value_hint = clap::ValueHint::AnyPath, help_heading = "Position"))]
    pub played: Option<Source>,
    /// A move already played; repeat it for several
    #[cfg_attr(
        feature = "clap",
        arg(
            long,
            value_name = "MOVE",
            allow_hyphen_values = true,
            help_heading = "Position"
        )
    )]
    pub after: Vec<String>,
}
