//! The options that make a budget.

use std::sync::LazyLock;
use std::time::Duration;

use lastmove::Budget;
use serde::Serialize;

use crate::options::numbers::{Count, Seconds, Size};
use crate::options::{Kind, OptionSpec, Options};

/// More threads than this only wait for each other.
const MOST_THREADS: usize = 1024;

/// Finding out reads several files, which takes longer than a small question.
static CORES: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));

const TIMEOUT: OptionSpec = OptionSpec::new("timeout", Kind::Seconds)
    .help("Stop searching and print what is proved so far, as Ctrl-C does");
const MAX_NODES: OptionSpec = OptionSpec::new("max_nodes", Kind::Count)
    .help("Stop after searching about this many positions");
const MEMORY: OptionSpec = OptionSpec::new("memory", Kind::Size).help(
    "Cap on search memory, such as 512M or 8G; touched only as needed [default: 2G, or what the \
     system allows]",
);
const THREADS: OptionSpec = OptionSpec::integer("threads", 1)
    .help("Threads for a search, and for reading a large graph [default: all cores]");

pub const OPTIONS: &[OptionSpec] = &[TIMEOUT, MAX_NODES, MEMORY, THREADS];

/// The option of the doors that have files, which goes with the limits.
pub const SAVE: OptionSpec = OptionSpec::new("save", Kind::Output)
    .help("Go on from this file if it exists, and keep in it what is proved");

#[derive(Debug, Clone, Default, Serialize)]
pub struct Limits {
    pub timeout: Option<Seconds>,
    pub max_nodes: Option<Count>,
    pub memory: Option<Size>,
    pub threads: Option<usize>,
}

impl Limits {
    pub fn of(options: &Options) -> Self {
        Self {
            timeout: options.number(&TIMEOUT),
            max_nodes: options.number(&MAX_NODES),
            memory: options.number(&MEMORY),
            threads: options.number(&THREADS),
        }
    }

    pub fn timeout(&self) -> Option<Duration> {
        self.timeout.map(Seconds::duration)
    }

    pub fn thread_count(&self) -> usize {
        self.threads.unwrap_or_else(|| *CORES).min(MOST_THREADS)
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
