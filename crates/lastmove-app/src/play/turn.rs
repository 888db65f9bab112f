//! The solver's turn as a whole, for a door that keeps the moves itself.

use serde::Serialize;

use super::narration;
use super::options::Side;
use super::state::{Event, Match};
use crate::error::Result;
use crate::session::Session;

#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Turn {
    /// Several, with extra turns; none if the user is to move.
    moves: Vec<String>,
    /// Once the round is over, who has won.
    result: Option<String>,
    next_round: Option<NextRound>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct NextRound {
    /// How many are left, as text.
    rounds: String,
    starter: Side,
}

/// Plays until it is the user's turn or the round is over. It leaves the session at any position.
pub fn take(game: Match, session: &mut Session) -> Result<Turn> {
    let turn = play_on(game, session);
    session.set_rounds_left(session.setup.rounds())?;
    turn
}

fn play_on(mut game: Match, session: &mut Session) -> Result<Turn> {
    let mut turn = Turn::default();
    loop {
        match game.advance(session)? {
            Event::SolverMoved { text, .. } => turn.moves.push(text),
            Event::RoundBegan { round: 1, .. } | Event::NoMoveLeft => {}
            Event::RoundBegan { starter, .. } => {
                let rounds = (session.setup.rounds() - 1).to_string();
                turn.next_round = Some(NextRound { rounds, starter });
                return Ok(turn);
            }
            Event::UserToMove => return Ok(turn),
            event @ Event::RoundEnded { .. } => {
                turn.result = narration::event(&event, &session.scene())
            }
            event @ Event::Over { .. } => {
                turn.result = narration::event(&event, &session.scene());
                return Ok(turn);
            }
        }
    }
}
