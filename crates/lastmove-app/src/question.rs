//! The verbs that answer with a report, and their own options.

use std::num::NonZeroU32;

use lastmove::Player;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "verb", rename_all = "lowercase")]
pub enum Question {
    Solve,
    Moves(ListOptions),
    Table(ListOptions),
    Strategy(StrategyOptions),
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct ListOptions {
    /// Print the counts without the rows
    #[cfg_attr(feature = "clap", arg(long, global = true))]
    pub summary: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct StrategyOptions {
    /// Whose strategy [default: the winner's]
    #[cfg_attr(feature = "clap", arg(long, global = true))]
    pub player: Option<Player>,
    /// Follow a tree for this many of the opponent's moves [default: what fits a page or two]
    #[cfg_attr(feature = "clap", arg(long, global = true, value_name = "N"))]
    pub depth: Option<NonZeroU32>,
}
