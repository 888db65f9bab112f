//! Why a search gave up.

use serde::{Deserialize, Serialize};

/// Why an answer leaves something unknown.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Stopped {
    /// The time ran out.
    Timeout,
    /// The search needs more memory than it may have.
    Memory,
    /// The stop flag was set, or the watcher said to stop.
    Interrupt,
    /// The limit on positions was reached, or a limit that the game's method states.
    Limit,
}
