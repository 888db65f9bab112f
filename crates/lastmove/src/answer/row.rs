//! One line of an answer.

use super::cost::Cost;
use super::outcome::{Ending, Outcome};
use super::value::Value;

/// The ending of a draw in a game that does not say otherwise. The verbs and `Rows` take it away
/// from all that is not drawn.
pub(super) const UNLESS_TIED: Option<Ending> = Some(Ending::Endless);

/// A move or a position with its verdict.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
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
    /// In a word chain, for a win or a loss that needs no search: the game ends within this many moves.
    /// A move counts itself.
    pub depth: Option<u64>,
    /// In a word chain, the keys that may follow a word, joined by `|`.
    pub tail: Option<String>,
    /// In [`Solver::words`](crate::Solver::words), the key that a word begins with.
    pub head: Option<String>,
    /// In a table with [`plies`](crate::Solver::plies), the move to make.
    pub best: Option<String>,
    /// In a token game with costs that ends, the total under best play, costs so far included.
    pub cost: Option<Cost>,
}

impl Row {
    pub(crate) fn named(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            ending: UNLESS_TIED,
            ..Self::default()
        }
    }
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
    /// Reads a name of any number of integers, such as `7`, `3,4` or `[3,4,5]`.
    pub(crate) fn integers_of_name(name: &str) -> Option<Vec<i64>> {
        let items = name
            .strip_prefix('[')
            .and_then(|rest| rest.strip_suffix(']'));
        let items = items.unwrap_or(name).split(',');
        items.map(|item| item.parse().ok()).collect()
    }

    /// Reads the name of a position such as `7`, `[7]` or `[3,4]`.
    pub fn of_name(name: &str) -> Option<Self> {
        match Self::integers_of_name(name)?[..] {
            [single] => Some(Self::Single(single)),
            [row, column] if name.starts_with('[') => Some(Self::Pair([row, column])),
            _ => None,
        }
    }
}
