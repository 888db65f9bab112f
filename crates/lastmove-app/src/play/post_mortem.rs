//! After a match: the move that gave it away.

use lastmove::{Budget, Ending, Outcome, Player};

use super::options::Side;
use crate::error::Result;
use crate::session::Session;

/// A round as it was played.
#[derive(Debug)]
pub(super) struct Record {
    pub starter: Side,
    pub moves: Vec<String>,
    /// How many of them were played before the match began.
    pub given: usize,
}

/// The loser's last turn in which the match was not yet lost. Rounds and moves count from 1.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum TurningPoint {
    /// There was no such turn.
    LostFromTheStart,
    Mistake {
        round: u64,
        number: usize,
        /// `None` if the loser resigned.
        played: Option<String>,
        better: String,
        outcome: Outcome,
        ending: Option<Ending>,
    },
    /// The time ran out on this turn.
    Unsolved { round: u64, number: usize },
}

/// Goes back through the loser's turns.
pub(super) fn find(
    session: &mut Session,
    records: &[Record],
    loser: Side,
    budget: &Budget,
) -> Result<TurningPoint> {
    let Session { setup, solver } = session;
    for (index, record) in records.iter().enumerate().rev() {
        solver.set_rounds(setup.rounds() - index as u64, setup.next())?;
        solver.go_to(&record.moves)?;
        for made in (record.given..=record.moves.len()).rev() {
            solver.go_back_to(made);
            let is_starters_turn = solver.mover() == Player::First;
            if is_starters_turn != (record.starter == loser) {
                continue;
            }
            let solution = solver.solve(budget)?;
            let (outcome, ending) = (solution.outcome, solution.ending);
            if outcome == Outcome::Loss {
                continue;
            }
            let round = index as u64 + 1;
            let number = made + 1;
            let Some(better) = solution.best else {
                return Ok(TurningPoint::Unsolved { round, number });
            };
            return Ok(TurningPoint::Mistake {
                round,
                number,
                played: record.moves.get(made).cloned(),
                better,
                outcome,
                ending,
            });
        }
    }
    Ok(TurningPoint::LostFromTheStart)
}
