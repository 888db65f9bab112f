//! Ends a long listing when its budget does.

use std::sync::OnceLock;
use std::time::Duration;

use lastmove::{Budget, Row, Stopped};
use web_time::Instant;

/// How long rows are still written after a stop. That is enough for all that most searches know.
const GRACE: Duration = Duration::from_millis(300);

/// About a millisecond of writing.
const BYTES_BETWEEN_POLLS: usize = 1 << 17;

/// About how many bytes a row takes to write.
pub(super) fn bytes_of(row: &Row) -> usize {
    const OTHER_FIELDS: usize = 32;
    row.name.len() + row.example.as_ref().map_or(0, String::len) + OTHER_FIELDS
}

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

    pub fn lift(&mut self) {
        self.budget = Budget::default();
    }

    pub fn heeds_timeout(&self) -> bool {
        self.extent == Extent::Play
    }

    pub fn reason(&self) -> Option<Stopped> {
        self.reason.get().copied()
    }

    pub fn limit(&self, rows: impl Iterator<Item = Row>) -> impl Iterator<Item = Row> {
        let mut unpolled = 0;
        rows.take_while(move |row| {
            let is_due = unpolled >= BYTES_BETWEEN_POLLS;
            if is_due {
                unpolled = 0;
            }
            unpolled += bytes_of(row);
            !(is_due && self.is_reached())
        })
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
