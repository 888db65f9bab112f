//! The verbs that answer with a report, and their own options.

use std::num::NonZeroU32;
use std::time::Duration;

use lastmove::Player;
use serde::{Deserialize, Serialize};

use crate::door::Source;

/// The time for one move.
pub const THINKING_TIME: Duration = Duration::from_secs(3);
const REVIEWING_TIME: Duration = Duration::from_secs(10);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "verb", rename_all = "lowercase")]
pub enum Question {
    Solve,
    Moves(ListOptions),
    Table(TableOptions),
    Strategy(StrategyOptions),
    Suggest,
    Review,
}

impl Question {
    /// The time for a question that is worth asking of games that cannot be solved, unless the
    /// limits name another.
    pub fn usual_time(&self) -> Option<Duration> {
        match self {
            Self::Suggest => Some(THINKING_TIME),
            Self::Review => Some(REVIEWING_TIME),
            _ => None,
        }
    }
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
pub struct TableOptions {
    /// Print the counts without the rows
    #[cfg_attr(feature = "clap", arg(long, global = true))]
    pub summary: bool,
    /// A row for each line of this file, or of `-`; a line is what --start takes, with tabs between several
    #[cfg_attr(feature = "clap", arg(long, global = true, value_name = "FILE", value_hint = clap::ValueHint::AnyPath))]
    pub starts: Option<Source>,
    /// For chain and geography: judge each start with what has been played gone
    #[cfg_attr(feature = "clap", arg(long, global = true))]
    pub remaining: bool,
    /// For chain: list the words whose use changes which keys need no search
    #[cfg_attr(feature = "clap", arg(long, global = true))]
    pub critical: bool,
    /// For heaps and scripts: look for a period in the rows, which is only seen and not proved
    #[cfg_attr(feature = "clap", arg(long, global = true))]
    pub pattern: bool,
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

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct ProofOptions {
    /// Prove how every legal move ends, and print them as `moves` does
    #[cfg_attr(feature = "clap", arg(long, global = true))]
    pub all_moves: bool,
    /// With --all-moves: print the counts without the rows
    #[cfg_attr(feature = "clap", arg(long, global = true))]
    pub summary: bool,
}
