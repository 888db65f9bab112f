//! The forms of a strategy.

use crate::answer::{Outcome, Player, Solution, Stopped};

/// What one player must remember. In a match, it covers the current round.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Strategy {
    /// The verdict on the position, for the player about to move. Its best move is `first`, if there is one.
    pub solution: Solution,
    /// Whose strategy this is.
    pub player: Player,
    /// The best that this player can force.
    pub outcome: Outcome,
    /// The move to begin with, if it is this player's turn and the game is not lost.
    pub first: Option<String>,
    /// The moves that follow `first` at once, in the extra turns that it earns.
    pub further: Vec<String>,
    /// What to do after that.
    pub plan: Plan,
    /// False if the budget ran out before the plan was whole.
    pub is_complete: bool,
    /// Why the search stopped, if the plan is not whole.
    pub stopped: Option<Stopped>,
    /// The plan's words that are not among those that a game was told to prefer, in order.
    pub unfamiliar: Vec<String>,
}

impl Strategy {
    pub(super) fn begin_with(&mut self, first: String) {
        self.solution.best = Some(first.clone());
        self.first = Some(first);
    }
}

/// A strategy in the shortest form that its game allows. The opponent is to move.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Plan {
    /// The outcome is unknown, or this round of a match changes nothing.
    Nothing,
    /// When the opponent moves to one of a pair, move to the other.
    Pairs(Vec<[String; 2]>),
    /// A cheat sheet for a word game.
    #[non_exhaustive]
    Words {
        /// Every word that the game can end on, in order.
        words: Vec<String>,
        /// The same words, by the opponent's next move.
        groups: Vec<Group>,
        /// The replies, up to where only one word is left.
        steps: Vec<Step>,
    },
    /// A reply to each move, with positions that repeat merged.
    #[non_exhaustive]
    Tree {
        /// The positions shown, nearest first. Play begins at the first. There is none if the
        /// opponent's moves are too many to list.
        steps: Vec<Step>,
        /// How many positions the whole tree has; at least this many unless `is_measured`.
        size: usize,
        /// Whether the whole tree was counted.
        is_measured: bool,
    },
    /// The player cannot force a win, and these are the opponent's ways to go wrong.
    Chances(Vec<Chance>),
}

/// A position of a strategy in which the opponent is to move.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The position, as a person would name it.
    pub position: String,
    /// How many moves the opponent has made to get here, at the least.
    #[serde(skip)]
    pub depth: usize,
    /// One for each move of the opponent.
    pub replies: Vec<Reply>,
    /// In a word game, the only word that is left. There are no replies then.
    #[serde(skip)]
    pub word: Option<String>,
}

/// The answer to one move of the opponent.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Reply {
    /// The opponent's move.
    #[serde(rename = "move")]
    pub opponent: String,
    /// The answer, unless that move ended the game.
    #[serde(rename = "reply")]
    pub answer: Option<String>,
    /// The index of the step that follows, unless the game is over or the tree is cut here.
    pub next: Option<usize>,
    /// The game goes on, but the tree is cut here.
    #[serde(rename = "cut")]
    pub is_cut: bool,
    /// The moves that follow `answer` at once, in the extra turns that it earns.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub further: Vec<String>,
}

/// The words of a cheat sheet that serve against one move.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Group {
    /// The opponent's move.
    #[serde(rename = "move")]
    pub opponent: String,
    /// The answer, unless that move ended the game.
    #[serde(rename = "reply")]
    pub answer: Option<String>,
    /// The words that the game can end on from there.
    pub words: Vec<String>,
}

/// The moves with which the opponent would throw a won game away.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Chance {
    /// The player's own move that comes first, if it is the player's turn.
    pub after: Option<String>,
    /// The opponent's moves that do not win.
    pub mistakes: Vec<String>,
    /// How many moves the opponent has in all.
    pub choices: usize,
    /// In Ghost, the cheat sheet that wins after each mistake.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub punishments: Vec<Group>,
}
