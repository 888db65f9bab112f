//! What the verbs return.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::budget::Stopped;
use crate::collections::strings::Strings;
use crate::outcome::{Ending, Outcome};
use crate::rounds::RoundGoal;

/// The ending of a draw in a game that does not say otherwise. The verbs and `Rows` take it away
/// from all that is not drawn.
const UNLESS_TIED: Option<Ending> = Some(Ending::Endless);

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

/// What a position is worth in any sum under normal play. Seat one is Left.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Value {
    /// The canonical form, as in `-3/2`, `*3`, `^`, `1*` or `{2|-1/2}`.
    pub form: String,
    /// How much moving first is worth, as in `5/4`. That of a number is minus one over its denominator.
    pub temperature: String,
}

impl Value {
    pub(crate) fn of_grundy(grundy: u32) -> Self {
        let (form, temperature) = match grundy {
            0 => ("0".into(), "-1"),
            1 => ("*".into(), "0"),
            _ => (format!("*{grundy}"), "0"),
        };
        Self {
            form,
            temperature: temperature.into(),
        }
    }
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

/// A move or a position with its verdict.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    /// The move or the position, written as the game accepts it.
    pub name: String,
    /// How it ends.
    pub outcome: Outcome,
    /// The Grundy value of the position, or of the position after the move.
    pub grundy: Option<u64>,
    /// Moves left under best play. A move counts itself.
    pub plies: Option<u64>,
    /// In word games, a word that the fragment is part of.
    pub example: Option<String>,
    /// In a word chain, no reply to this word is left.
    pub is_killer: bool,
    /// In a word chain, the reductions do not decide this key.
    pub needs_search: bool,
    /// In a table, where the position stands in a grid, if it is one or two integers.
    pub coordinates: Option<Coordinates>,
    /// Beside a draw, which kind it is, unless play can both tie and go on for ever.
    pub ending: Option<Ending>,
    /// In a scored game, the final margin of the player whose outcome this is.
    pub score: Option<i64>,
    /// The canonical form of the position, or of the position after the move.
    pub value: Option<Value>,
    /// In the table of a game with sides, the name of the player about to move.
    pub turn: Option<String>,
    /// In a word chain, for a win or a loss that needs no search: the game ends within so many moves.
    /// A move counts itself.
    pub depth: Option<u64>,
    /// In a word chain, the keys that may follow a word, joined by `|`.
    pub tail: Option<String>,
    /// In [`Solver::words`](crate::Solver::words), the key that a word begins with.
    pub head: Option<String>,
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

/// A position that is one or two integers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Coordinates {
    /// One integer, such as a heap.
    Single(i64),
    /// Two integers.
    Pair([i64; 2]),
    /// Two integers, ascending, whose order means nothing: the heaps of Wythoff's game.
    Unordered([i64; 2]),
}

impl Coordinates {
    /// Reads the name of a position such as `7`, `[7]` or `[3,4]`.
    pub fn of_name(name: &str) -> Option<Self> {
        let Some(items) = name.strip_prefix('[') else {
            return name.parse().ok().map(Self::Single);
        };
        let items = items.strip_suffix(']')?;
        match items.split_once(',') {
            Some((row, column)) => Some(Self::Pair([row.parse().ok()?, column.parse().ok()?])),
            None => items.parse().ok().map(Self::Single),
        }
    }
}

impl Row {
    pub(crate) fn named(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            outcome: Outcome::Unknown,
            grundy: None,
            plies: None,
            example: None,
            is_killer: false,
            needs_search: false,
            coordinates: None,
            ending: UNLESS_TIED,
            score: None,
            value: None,
            turn: None,
            depth: None,
            tail: None,
            head: None,
        }
    }
}

/// Moves or positions in natural order: integers by value, then text by code point.
///
/// A row is spelled out only when it is read, so counting millions costs little.
#[derive(Clone)]
pub struct Rows {
    pub(crate) outcomes: Vec<Outcome>,
    describe: Arc<dyn Fn(usize) -> Row + Send + Sync>,
}

impl Rows {
    /// `describe` gives all of a row but its outcome.
    pub(crate) fn new(
        outcomes: Vec<Outcome>,
        describe: impl Fn(usize) -> Row + Send + Sync + 'static,
    ) -> Self {
        Self {
            outcomes,
            describe: Arc::new(describe),
        }
    }

    pub(crate) fn unjudged(
        len: usize,
        describe: impl Fn(usize) -> Row + Send + Sync + 'static,
    ) -> Self {
        Self::new(vec![Outcome::Unknown; len], describe)
    }

    pub(crate) fn of(rows: Vec<Row>) -> Self {
        let outcomes = rows.iter().map(|row| row.outcome).collect();
        Self::new(outcomes, move |index| rows[index].clone())
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.outcomes.len()
    }

    /// Whether there is no row.
    pub fn is_empty(&self) -> bool {
        self.outcomes.is_empty()
    }

    /// How many rows have this outcome.
    pub fn count(&self, outcome: Outcome) -> usize {
        // Counting in bytes vectorises well.
        let in_block = |block: &[Outcome]| {
            block
                .iter()
                .map(|&other| u8::from(other == outcome))
                .fold(0, u8::wrapping_add)
        };
        self.outcomes
            .chunks(128)
            .map(|block| usize::from(in_block(block)))
            .sum()
    }

    /// The row at this place.
    pub fn get(&self, index: usize) -> Option<Row> {
        (index < self.len()).then(|| self.row(index))
    }

    /// The place of the first row with this outcome.
    pub fn position(&self, outcome: Outcome) -> Option<usize> {
        self.outcomes.iter().position(|&other| other == outcome)
    }

    /// All rows, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Row> + '_ {
        (0..self.len()).map(|index| self.row(index))
    }

    /// The names of the rows with this outcome, in order.
    pub fn names(&self, outcome: Outcome) -> impl Iterator<Item = String> + '_ {
        (0..self.len())
            .filter(move |&index| self.outcomes[index] == outcome)
            .map(|index| self.row(index).name)
    }

    fn row(&self, index: usize) -> Row {
        let mut row = (self.describe)(index);
        row.outcome = self.outcomes[index];
        row.ending = row.ending.filter(|_| row.outcome == Outcome::Draw);
        row
    }

    pub(crate) fn first_with(&self, outcome: Outcome) -> Option<String> {
        self.names(outcome)
            .next()
            .filter(|_| outcome != Outcome::Unknown)
    }

    /// The same rows, where each that is unknown takes its outcome from these.
    pub(crate) fn completed(mut self, outcomes: impl IntoIterator<Item = Outcome>) -> Self {
        for (own, found) in self.outcomes.iter_mut().zip(outcomes) {
            if *own == Outcome::Unknown {
                *own = found;
            }
        }
        self
    }

    /// Sorts rows that could not be made in order.
    pub(crate) fn sorted(self) -> Self {
        let order = self
            .iter()
            .map(|row| row.name)
            .collect::<Strings>()
            .natural_order();
        self.picked(order)
    }

    /// The rows at these places.
    pub(crate) fn picked(self, places: Vec<u32>) -> Self {
        let outcomes = places
            .iter()
            .map(|&index| self.outcomes[index as usize])
            .collect();
        Self::new(outcomes, move |index| {
            (self.describe)(places[index] as usize)
        })
    }

    /// The same rows without the figures that hold for a single round only.
    pub(crate) fn for_match(self) -> Self {
        let describe = self.describe;
        Self::new(self.outcomes, move |index| Row {
            grundy: None,
            plies: None,
            depth: None,
            value: None,
            ..describe(index)
        })
    }
}

impl fmt::Debug for Rows {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.iter()).finish()
    }
}
