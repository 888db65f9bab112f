//! The options that say which moves have been played.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct Played {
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
