//! Ends a long listing when its budget does.

use std::sync::OnceLock;
use std::time::Duration;

use lastmove::{Budget, Stopped};
use web_time::Instant;

/// How long rows are still written after a stop. That is enough for all that most searches know.
const GRACE: Duration = Duration::from_millis(300);

const ROWS_BETWEEN_POLLS: usize = 1 << 12;

/// What bounds the number of rows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    /// There is a row for each vertex or word. Like reading them, listing them outlasts a timeout.
    Input,
    /// There is a row for each position or move that the rules generate.
    Play,
}

#[derive(Debug)]
pub(crate) struct Cutoff {
    budget: Budget,
    extent: Extent,
    stop_seen: OnceLock<Instant>,
    reason: OnceLock<Stopped>,
}

impl Cutoff {
    pub fn new(budget: &Budget, extent: Extent) -> Self {
        Self {
            budget: budget.clone(),
            extent,
            stop_seen: OnceLock::new(),
            reason: OnceLock::new(),
        }
    }

    pub fn heeds_timeout(&self) -> bool {
        self.extent == Extent::Play
    }

    pub fn reason(&self) -> Option<Stopped> {
        self.reason.get().copied()
    }

    pub fn limit<T>(&self, rows: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
        rows.enumerate()
            .take_while(|(index, _)| (index + 1) % ROWS_BETWEEN_POLLS != 0 || !self.is_reached())
            .map(|(_, row)| row)
    }

    fn is_reached(&self) -> bool {
        let reason = match self.budget.stopped() {
            Some(Stopped::Timeout) if !self.heeds_timeout() => return false,
            Some(reason) => reason,
            None => return false,
        };
        if self.stop_seen.get_or_init(Instant::now).elapsed() < GRACE {
            return false;
        }
        self.reason.get_or_init(|| reason);
        true
    }
}
