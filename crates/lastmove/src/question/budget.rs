//! What a question may cost, and how its search is going.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serde::Serialize;
use web_time::Instant;

use crate::answer::Stopped;

/// The time, work, memory and threads that a search may use.
///
/// What is not proved within the budget is [`Outcome::Unknown`](crate::Outcome), and the answer's
/// `stopped` says why. Methods that take time in proportion to their input always finish.
///
/// The default is one thread, 2 GiB and no other limit; it reads no clock and starts no thread.
///
/// ```
/// use lastmove::{Budget, Heaps, Outcome, Stopped};
///
/// let mut solver = Heaps::new("kayles")?.start([40, 41]).solver()?.misere(true);
/// let solution = solver.solve(&Budget::default().max_nodes(100))?;
/// assert_eq!(solution.outcome, Outcome::Unknown);
/// assert_eq!(solution.stopped, Some(Stopped::Limit));
/// # Ok::<(), lastmove::Error>(())
/// ```
#[derive(Clone)]
pub struct Budget {
    pub(crate) deadline: Option<Instant>,
    pub(crate) max_nodes: u64,
    pub(crate) memory: usize,
    pub(crate) threads: usize,
    pub(crate) stop_flag: Option<Arc<AtomicBool>>,
    pub(crate) watcher: Option<Arc<Watcher>>,
    pub(crate) relay: Option<Arc<Relay>>,
}

pub(crate) struct Relay<F: ?Sized = dyn Fn(Vec<u8>) -> Vec<Vec<u8>> + Send + Sync> {
    pub least_nodes: u32,
    pub swap: F,
}

pub(crate) struct Watcher<F: ?Sized = dyn Fn(&Progress) -> ControlFlow<()> + Send + Sync> {
    /// It has said to stop, and is not called again.
    pub has_broken: AtomicBool,
    pub call: F,
}

/// How far a question has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Progress {
    /// How many of the moves, starts or values that are being worked on are decided.
    pub decided: usize,
    /// How many of them there are, as far as is known. It is at least 1.
    pub total: usize,
    /// The positions searched for this question so far.
    pub nodes: u64,
    /// About how many bytes the search holds.
    pub memory: usize,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            deadline: None,
            max_nodes: u64::MAX,
            memory: Self::DEFAULT_MEMORY,
            threads: 1,
            stop_flag: None,
            watcher: None,
            relay: None,
        }
    }
}

impl Budget {
    /// 2 GiB, or half of that where all of memory is 4 GiB.
    pub const DEFAULT_MEMORY: usize = if usize::BITS > 32 { 2 << 30 } else { 1 << 30 };

    /// Stops searching this long from now, or at an earlier limit that is already set.
    #[must_use]
    pub fn timeout(mut self, timeout: Duration) -> Self {
        if let Some(deadline) = Instant::now().checked_add(timeout) {
            self.deadline = Some(self.deadline.map_or(deadline, |old| old.min(deadline)));
        }
        self
    }

    /// Stops each question once it has searched about this many positions. On one thread, the
    /// same question then always stops at the same place, which a timeout cannot promise.
    #[must_use]
    pub fn max_nodes(mut self, nodes: u64) -> Self {
        self.max_nodes = nodes;
        self
    }

    /// Stops searching as soon as the flag is set, by another thread or a signal handler.
    #[must_use]
    pub fn stop_flag(mut self, flag: Arc<AtomicBool>) -> Self {
        self.stop_flag = Some(flag);
        self
    }

    /// Caps the bytes that a search keeps. They are touched only as needed.
    #[must_use]
    pub fn memory(mut self, bytes: usize) -> Self {
        self.memory = bytes;
        self
    }

    /// Lets a search use this many threads. Proved outcomes never depend on it.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads.max(1);
        self
    }

    /// Calls `watcher` each time that a search checks its budget, from any of its threads. That
    /// is often more than once a millisecond, so it should be quick. `Break` works as a stop flag
    /// does: it ends this question, and any other that is asked with this budget.
    ///
    /// It replaces an earlier watcher.
    #[must_use]
    pub fn watch(
        mut self,
        watcher: impl Fn(&Progress) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        self.watcher = Some(Arc::new(Watcher {
            has_broken: AtomicBool::new(false),
            call: watcher,
        }));
        self
    }

    /// Lets a search share what it learns, while it runs, with solvers of the same game and release.
    ///
    /// Many times a second, `swap` gets a message for the others, and returns theirs. It has each new
    /// fact that took at least this many positions to prove. A message may be late or lost, and one about
    /// another game is ignored. It is not a stored format.
    ///
    /// Only searches of chains and of directed geography do this, after [`keep_facts`](crate::Solver::keep_facts).
    #[must_use]
    #[doc(hidden)]
    pub fn relay(
        mut self,
        least_nodes: u32,
        swap: impl Fn(Vec<u8>) -> Vec<Vec<u8>> + Send + Sync + 'static,
    ) -> Self {
        self.relay = Some(Arc::new(Relay { least_nodes, swap }));
        self
    }

    /// 1/`parts` of the time that is left and of the work, for one of several questions.
    #[must_use]
    #[doc(hidden)]
    pub fn share(&self, parts: u32) -> Self {
        let parts = parts.max(1);
        let mut share = self.clone();
        share.max_nodes = self.max_nodes.div_ceil(parts.into());
        if let Some(deadline) = self.deadline {
            share = share.timeout(deadline.saturating_duration_since(Instant::now()) / parts);
        }
        share
    }

    /// Whether the run was told to stop or its time is up, for work that is done between questions.
    pub fn stopped(&self) -> Option<Stopped> {
        let is_set = |flag: &AtomicBool| flag.load(Ordering::Relaxed);
        let has_broken = self.watcher.as_ref().map(|watcher| &watcher.has_broken);
        if self.stop_flag.as_deref().is_some_and(is_set) || has_broken.is_some_and(is_set) {
            return Some(Stopped::Interrupt);
        }
        (self.deadline? <= Instant::now()).then_some(Stopped::Timeout)
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Budget")
            .field("deadline", &self.deadline)
            .field("max_nodes", &self.max_nodes)
            .field("memory", &self.memory)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
