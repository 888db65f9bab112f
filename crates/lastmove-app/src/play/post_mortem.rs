//! After a match: the move that gave it away.

use lastmove::{Budget, Outcome};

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
        played: String,
        better: String,
        outcome: Outcome,
    },
    ResignedTooSoon {
        better: String,
        outcome: Outcome,
    },
    /// The time ran out on this turn.
    Unsolved {
        round: u64,
        number: usize,
    },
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
        solver.set_rounds(setup.rounds() - index as u64, setup.next)?;
        for made in (record.given..=record.moves.len()).rev() {
            let is_starters_turn = made.is_multiple_of(2);
            if is_starters_turn != (record.starter == loser) {
                continue;
            }
            solver.go_to(&record.moves[..made])?;
            let solution = solver.solve(budget)?;
            let outcome = solution.outcome;
            if outcome == Outcome::Loss {
                continue;
            }
            let round = index as u64 + 1;
            let number = made + 1;
            return Ok(match (solution.best, record.moves.get(made).cloned()) {
                (Some(better), Some(played)) => TurningPoint::Mistake {
                    round,
                    number,
                    played,
                    better,
                    outcome,
                },
                (Some(better), None) => TurningPoint::ResignedTooSoon { better, outcome },
                (None, _) => TurningPoint::Unsolved { round, number },
            });
        }
    }
    Ok(TurningPoint::LostFromTheStart)
}
