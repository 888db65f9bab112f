//! What the verbs return.

pub(crate) mod error;
pub(crate) mod map;
pub(crate) mod message;
pub(crate) mod outcome;
pub(crate) mod preview;
mod row;
mod rows;
mod value;

use row::UNLESS_TIED;
pub use row::{Coordinates, Row};
pub use rows::Rows;
use serde::{Deserialize, Serialize};
pub use value::Value;

use crate::answer::outcome::{Ending, Outcome};
use crate::question::budget::Stopped;
use crate::question::rounds::RoundGoal;

/// Who wins from a position, and how.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The outcome for the player about to move.
    pub outcome: Outcome,
    /// A move with that outcome, unless there is no move or the outcome is unknown.
    pub best: Option<String>,
    /// How the answer was found. For the curious: the names may change.
    pub method: &'static str,
    /// The position's Grundy value, where the game computes one.
    pub grundy: Option<u64>,
    /// Moves left under best play, where the game counts them.
    pub plies: Option<u64>,
    /// In a match of several rounds, what both players want of this one.
    pub round: Option<RoundGoal>,
    /// Why the search stopped, if something that was asked for is unknown.
    pub stopped: Option<Stopped>,
    /// Beside a draw, which kind it is, unless play can both tie and go on for ever.
    pub ending: Option<Ending>,
    /// In a scored game, the mover's final margin under best play, points so far included.
    pub score: Option<i64>,
    /// The position's canonical form, where that was asked for.
    pub value: Option<Value>,
}

impl Solution {
    pub(crate) fn new(outcome: Outcome, best: Option<String>, method: &'static str) -> Self {
        Self {
            outcome,
            best,
            method,
            grundy: None,
            plies: None,
            round: None,
            stopped: None,
            ending: UNLESS_TIED,
            score: None,
            value: None,
        }
    }

    /// Takes note of a move's outcome. The first move that proves a win or keeps the outcome is the best.
    pub(crate) fn consider(&mut self, name: &str, outcome: Outcome) {
        if self.outcome == Outcome::Unknown && outcome == Outcome::Win {
            self.outcome = Outcome::Win;
        }
        if self.best.is_none() && outcome == self.outcome && outcome != Outcome::Unknown {
            self.best = Some(name.to_owned());
        }
    }
}

/// Every legal move in a position, and how it ends.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Moves {
    /// The verdict on the position itself.
    pub solution: Solution,
    /// One row per move, with its outcome for the player who makes it.
    pub rows: Rows,
    /// False if the moves are too many to list. The rows are then some of the winning moves.
    pub lists_all: bool,
    /// Why the search stopped, if the verdict or a row is unknown.
    pub stopped: Option<Stopped>,
}

/// An unknown move may win, so it stands before a draw.
const BEST_FIRST: [Outcome; 4] = [Outcome::Win, Outcome::Unknown, Outcome::Draw, Outcome::Loss];

/// The outcome of a position whose moves have these, unless it has none.
pub(crate) fn best_outcome(outcomes: &[Outcome]) -> Option<Outcome> {
    BEST_FIRST
        .into_iter()
        .find(|outcome| outcomes.contains(outcome))
}

impl Moves {
    /// From a lost position every move loses, even if the search has forgotten why.
    pub(crate) fn complete_if_lost(&mut self) {
        if self.solution.outcome != Outcome::Loss {
            return;
        }
        self.rows.outcomes.fill(Outcome::Loss);
        if self.solution.best.is_none() && self.solution.score.is_none() {
            self.solution.best = self.rows.first_with(Outcome::Loss);
        }
    }

    /// Derives the position's verdict from its moves. `if_stuck` is the outcome without any.
    pub(crate) fn new(rows: Rows, if_stuck: Outcome, method: &'static str) -> Self {
        let outcome = best_outcome(&rows.outcomes).unwrap_or(if_stuck);
        Self {
            solution: Solution::new(outcome, rows.first_with(outcome), method),
            rows,
            lists_all: true,
            stopped: None,
        }
    }
}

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

/// The words of a chain whose use changes which keys need no search.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Critical {
    /// Those that change most keys come first. One stands for all with its head and its tail.
    pub words: Vec<CriticalWord>,
    /// The words that the reductions leave now.
    pub core_words: usize,
    /// Why the search stopped, if not all words were tried.
    pub stopped: Option<Stopped>,
}

/// A word, and what its use would change.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CriticalWord {
    /// As the list spells it.
    pub word: String,
    /// The keys that would be decided otherwise without search, or newly, or no longer.
    pub keys: Vec<String>,
    /// The words that the reductions would leave.
    pub core_words: usize,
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

/// Which words of a chain to list.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Words {
    /// Those that may follow this key.
    From(String),
    /// Those that this key's words may follow.
    To(String),
    /// Those that leave no reply.
    Killers,
}
