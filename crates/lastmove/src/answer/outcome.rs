//! How a game ends and for whom, or why that is not known.

use std::fmt;

use serde::{Deserialize, Serialize};

/// How a game ends under perfect play.
///
/// A position's outcome is for the player about to move; a move's outcome is for the player who
/// makes it. Nothing but a proof yields `Win`, `Loss` or `Draw`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// The player can force a win.
    Win,
    /// The opponent can force a win.
    Loss,
    /// Neither can: play ties, or goes on for ever.
    Draw,
    /// The budget ran out first.
    #[default]
    Unknown,
}

impl Outcome {
    /// The same result as the other player sees it.
    #[must_use]
    pub fn for_opponent(self) -> Self {
        match self {
            Self::Win => Self::Loss,
            Self::Loss => Self::Win,
            other => other,
        }
    }

    /// `win`, `loss`, `draw` or `unknown`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Unknown => "unknown",
        }
    }

    pub(crate) fn for_opponent_if(self, is_opponent: bool) -> Self {
        if is_opponent {
            self.for_opponent()
        } else {
            self
        }
    }

    pub(crate) fn win_if(wins: bool) -> Self {
        if wins { Self::Win } else { Self::Loss }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}

/// Which kind of draw a game is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Ending {
    /// Play ends, and neither player has won.
    Tie,
    /// Play goes on for ever.
    Endless,
}

/// One of the two players.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    /// Moves first from the start.
    First,
    /// Replies.
    Second,
}

impl Player {
    /// The other player.
    #[must_use]
    pub fn opponent(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    /// Who is to move this many turns later, where the two alternate.
    pub(crate) fn after_turns(self, turns: usize) -> Self {
        if turns.is_multiple_of(2) {
            self
        } else {
            self.opponent()
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::First => "first",
            Self::Second => "second",
        })
    }
}

/// Whether a finished game counts as its rules say, or with winner and loser swapped.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Convention {
    Normal,
    Misere,
}

impl Convention {
    pub fn misere_if(misere: bool) -> Self {
        if misere { Self::Misere } else { Self::Normal }
    }

    /// Points as this convention counts them.
    pub fn count(self, points: i64) -> i64 {
        if self.is_misere() {
            points.saturating_neg()
        } else {
            points
        }
    }

    pub fn is_misere(self) -> bool {
        self == Self::Misere
    }

    /// The outcome for a player who has no move.
    pub fn if_stuck(self) -> Outcome {
        Outcome::win_if(self.is_misere())
    }

    pub fn opposite(self) -> Self {
        Self::misere_if(!self.is_misere())
    }
}

/// What both players want of a round that is not the last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum RoundGoal {
    /// Whoever wins this round wins the match.
    Win,
    /// Whoever loses this round wins the match.
    Throw,
    /// This round changes nothing.
    Either,
}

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
