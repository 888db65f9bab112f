//! The verdict on a position, and on each of its moves.

use super::cost::Cost;
use super::outcome::{Ending, Outcome, RoundGoal, Stopped};
use super::row::UNLESS_TIED;
use super::rows::Rows;
use super::value::Value;

/// Who wins from a position, and how.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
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
    /// In a token game with costs that ends, the total under best play, costs so far included.
    pub cost: Option<Cost>,
}

impl Solution {
    pub(crate) fn new(outcome: Outcome, best: Option<String>, method: &'static str) -> Self {
        Self {
            outcome,
            best,
            method,
            ending: UNLESS_TIED,
            ..Self::default()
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
