//! The solver's turn in a game against it.

use std::time::Duration;

use lastmove::{Budget, Player};
use lastmove_app::play::options::{Level, PlayOptions, Side};
use lastmove_app::play::{Event, Match, narration};
use lastmove_app::session::Session;
use serde::{Deserialize, Serialize};

use crate::failure::Result;

/// On a page, a longer silence feels like a fault.
const THINKING_TIME: Duration = Duration::from_millis(1500);

#[derive(Deserialize)]
pub struct Seating {
    user: Player,
    level: Level,
    /// The module has no source of chance of its own.
    seed: u64,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Turn {
    /// Several, with extra turns; none if the user is to move.
    moves: Vec<String>,
    /// Once the round is over, who has won.
    result: Option<String>,
    next_round: Option<NextRound>,
}

#[derive(Serialize)]
struct NextRound {
    /// How many are left, as text.
    rounds: String,
    starter: Side,
}

/// Plays until it is the user's turn or the round is over. The session comes back at any position.
pub fn take(session: Session, seating: &Seating, budget: &Budget) -> Result<(Session, Turn)> {
    let rounds = session.setup.rounds();
    let is_users_turn = session.solver.mover() == seating.user;
    let options = PlayOptions {
        first: if is_users_turn {
            Side::User
        } else {
            Side::Solver
        },
        level: seating.level,
        seed: Some(seating.seed),
    };
    let mut game = Match::new(session, &options, budget, Some(THINKING_TIME))?;
    let mut turn = Turn::default();
    loop {
        match game.advance()? {
            Event::SolverMoved { text, .. } => turn.moves.push(text),
            Event::RoundBegan { round: 1, .. } | Event::NoMoveLeft => {}
            Event::RoundBegan { starter, .. } => {
                let rounds = (rounds - 1).to_string();
                turn.next_round = Some(NextRound { rounds, starter });
                break;
            }
            Event::UserToMove => break,
            event @ Event::RoundEnded { .. } => {
                turn.result = narration::event(&event, &game.session().scene());
            }
            event @ Event::Over { .. } => {
                turn.result = narration::event(&event, &game.session().scene());
                break;
            }
        }
    }
    let mut session = game.into_session();
    session.solver.set_rounds(rounds, session.setup.next)?;
    Ok((session, turn))
}
