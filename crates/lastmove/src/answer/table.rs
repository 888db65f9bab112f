//! The verdicts on all starts of a game.

use serde::Serialize;

use super::outcome::Stopped;
use super::rows::Rows;

/// The outcome of every start.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Table {
    /// One row per start, with its outcome for the player who moves first from it.
    pub rows: Rows,
    /// How the answers were found. For the curious: the names may change.
    pub method: &'static str,
    /// False if the budget ran out before all starts were even found, or a period was.
    pub is_complete: bool,
    /// In a word chain, what the reductions decide and what they leave.
    pub core: Option<Core>,
    /// In a heap game, the period, if one was asked for and proved.
    pub period: Option<Period>,
    /// Why the search stopped, if a row is unknown or missing.
    pub stopped: Option<Stopped>,
}

impl Table {
    pub(crate) fn new(rows: Rows, method: &'static str) -> Self {
        Self {
            rows,
            method,
            is_complete: true,
            core: None,
            period: None,
            stopped: None,
        }
    }
}

/// From `preperiod` on, and from no earlier heap, G(n + `period`) = G(n) always holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Period {
    /// The least heap from which the values repeat.
    pub preperiod: u64,
    /// The least distance at which they do.
    pub period: u64,
}

/// How much of a word chain needs search.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Core {
    /// Keys that win without any search.
    pub winning_keys: usize,
    /// Keys that lose without any search.
    pub losing_keys: usize,
    /// Keys that need search.
    pub open_keys: usize,
    /// The keys that the words left after the reductions lead to.
    pub keys: usize,
    /// The words left after the reductions.
    pub words: usize,
}
