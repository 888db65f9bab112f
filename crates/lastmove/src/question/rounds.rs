//! Matches of many rounds, in constant time.
//!
//! Only the last round counts, so an earlier one is worth just the right, or the duty, to start
//! the next. Both players agree on whether that is wanted. Each round is therefore one of two
//! games: the plain one, or the one in which both try to lose. Two facts decide everything: can
//! the starter force a win, and can the starter force a loss.

use serde::{Deserialize, Serialize};

use crate::answer::{Outcome, Result, RoundGoal};

/// The most rounds that a match can have.
pub(crate) const MAX_ROUNDS: u64 = 1_000_000_000_000_000_000;

/// Who starts the next round of a match.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Next {
    /// The loser of the round.
    #[default]
    Loser,
    /// The winner of the round.
    Winner,
    /// Whoever did not start the round.
    Alternate,
}

/// The outcome of a match of `rounds` rounds for the player who starts it.
///
/// `can_lose` is asked only if the answer depends on it.
pub(crate) fn starter_outcome(
    rounds: u64,
    next: Next,
    can_win: Outcome,
    can_lose: impl FnOnce() -> Result<Outcome>,
) -> Result<Outcome> {
    let odd = rounds % 2 == 1;
    // The value of one round that makes both players try to win the round before it. Then that
    // round has the same value, and so on back to the first.
    let steady = match next {
        Next::Loser => Outcome::Loss,
        Next::Winner => Outcome::Win,
        Next::Alternate => return Ok(if odd { can_win } else { can_win.for_opponent() }),
    };
    // Otherwise the last round but one is thrown. Either its value is the last round's again, or
    // the two values take turns. Both ways, odd matches go as one round, and even ones as two.
    if odd || can_win == steady {
        return Ok(can_win);
    }
    let can_lose = can_lose()?;
    Ok(if can_win != Outcome::Unknown || can_lose == steady {
        can_lose
    } else {
        Outcome::Unknown
    })
}

/// What to do with this round, given how the rest of the match ends for the player who starts it.
pub(crate) fn round_goal(next: Next, rest: Outcome) -> Option<RoundGoal> {
    match (next, rest) {
        (Next::Alternate, _) => Some(RoundGoal::Either),
        (Next::Loser, Outcome::Win) | (Next::Winner, Outcome::Loss) => Some(RoundGoal::Throw),
        (Next::Loser, Outcome::Loss) | (Next::Winner, Outcome::Win) => Some(RoundGoal::Win),
        _ => None,
    }
}
