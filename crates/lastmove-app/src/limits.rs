//! The options that make a budget.

use std::num::NonZeroU16;
use std::sync::LazyLock;
use std::time::Duration;

use lastmove::Budget;
use serde::{Deserialize, Serialize};

use crate::numbers::{Count, Seconds, Size};

/// More threads than this only wait for each other.
const MOST_THREADS: usize = 1024;

/// Finding out reads several files, which takes longer than a small question.
static CORES: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct Limits {
    /// Stop searching and print what is proved so far, as Ctrl-C does
    #[cfg_attr(feature = "clap", arg(long, global = true, value_name = "SECONDS"))]
    pub timeout: Option<Seconds>,
    /// Stop after searching about this many positions
    #[cfg_attr(feature = "clap", arg(long, global = true, value_name = "N"))]
    pub max_nodes: Option<Count>,
    /// Cap on search memory, such as 512M or 8G; touched only as needed [default: 2G, or what the system allows]
    #[cfg_attr(feature = "clap", arg(long, global = true, value_name = "SIZE"))]
    pub memory: Option<Size>,
    /// Threads for a search, and for reading a large graph [default: all cores]
    #[cfg_attr(feature = "clap", arg(long, global = true, value_name = "N"))]
    pub threads: Option<NonZeroU16>,
}

impl Limits {
    pub fn timeout(&self) -> Option<Duration> {
        self.timeout.map(Seconds::duration)
    }

    pub fn thread_count(&self) -> usize {
        let asked = self.threads.map(|threads| threads.get().into());
        asked.unwrap_or_else(|| *CORES).min(MOST_THREADS)
    }

    /// A budget whose time starts now.
    pub fn budget(&self) -> Budget {
        match self.timeout() {
            Some(timeout) => self.untimed_budget().timeout(timeout),
            None => self.untimed_budget(),
        }
    }

    /// All limits but the time, for a verb that shares that out itself.
    pub fn untimed_budget(&self) -> Budget {
        let mut budget = Budget::default().threads(self.thread_count());
        if let Some(Size(bytes)) = self.memory {
            budget = budget.memory(bytes);
        }
        if let Some(Count(nodes)) = self.max_nodes {
            budget = budget.max_nodes(nodes);
        }
        budget
    }
}
