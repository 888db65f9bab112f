//! Where play stands. The page owns the moves, and the solver follows it.

use lastmove::{Budget, Player};
use lastmove_app::picture::playable::{self, Trace};
use lastmove_app::session::Session;

use crate::failure::{Failure, Result};

/// What the solver does not keep about each of its moves.
#[derive(Default)]
pub struct Record {
    /// With extra turns, they cannot be counted.
    pub movers: Vec<Player>,
    pub traces: Vec<Trace>,
}

impl Record {
    pub fn go_to(&mut self, session: &mut Session, line: &[String], budget: &Budget) -> Result<()> {
        let solver = &mut session.solver;
        let pairs = solver.history().iter().zip(line).take(self.movers.len());
        let shared = pairs
            .take_while(|(played, wanted)| played == wanted)
            .count();
        solver.go_to(&line[..shared])?;
        self.movers.truncate(shared);
        self.traces.truncate(shared);
        // A script's moves draw on the budget of the last question, which may be spent.
        solver.board(budget)?;
        for (index, text) in line.iter().enumerate().skip(shared) {
            let mover = solver.mover();
            match playable::play(solver, text) {
                Ok(trace) => self.traces.push(trace),
                Err(error) => return Err(Failure::from(error).after_moves(index)),
            }
            self.movers.push(mover);
        }
        Ok(())
    }
}
