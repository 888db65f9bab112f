//! What a question may cost.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// The time, memory and threads that a search may use.
///
/// What is not proved within the budget is [`Outcome::Unknown`](crate::Outcome). Methods that
/// take time in proportion to their input always finish.
///
/// The default is one thread, 2 GiB and no time limit; it reads no clock and starts no thread.
#[derive(Clone)]
pub struct Budget {
    deadline: Option<Instant>,
    stop: Option<Arc<AtomicBool>>,
    progress: Option<Arc<dyn Fn(usize, usize) + Send + Sync>>,
    pub(crate) memory: usize,
    pub(crate) threads: usize,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            deadline: None,
            stop: None,
            progress: None,
            memory: 2 << 30,
            threads: 1,
        }
    }
}

impl Budget {
    /// Stops searching this long from now, or at an earlier limit that is already set.
    #[must_use]
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.deadline = [self.deadline, Instant::now().checked_add(timeout)]
            .into_iter()
            .flatten()
            .min();
        self
    }

    /// Stops searching as soon as the flag is set, by another thread or a signal handler.
    #[must_use]
    pub fn stop_flag(mut self, flag: Arc<AtomicBool>) -> Self {
        self.stop = Some(flag);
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

    /// Calls `report(decided, total)` now and then during a search, from any of its threads.
    #[must_use]
    pub fn progress(mut self, report: impl Fn(usize, usize) + Send + Sync + 'static) -> Self {
        self.progress = Some(Arc::new(report));
        self
    }

    /// The same, with one of so many parts of the time that is left.
    pub(crate) fn share(&self, parts: usize) -> Self {
        let left = self
            .deadline
            .map(|deadline| deadline.saturating_duration_since(Instant::now()));
        left.into_iter().fold(self.clone(), |budget, left| {
            budget.timeout(left / parts as u32)
        })
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.stop
            .as_ref()
            .is_some_and(|flag| flag.load(Ordering::Relaxed))
            || self
                .deadline
                .is_some_and(|deadline| Instant::now() >= deadline)
    }

    pub(crate) fn report(&self, decided: usize, total: usize) {
        if let Some(report) = &self.progress {
            report(decided, total);
        }
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Budget")
            .field("deadline", &self.deadline)
            .field("memory", &self.memory)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
