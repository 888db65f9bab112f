//! Where play stands. The page owns the moves, and the solver follows it.

use lastmove::{Budget, Player};
use lastmove_app::session::Session;

use crate::failure::{Failure, Result};

/// Who has made each of the solver's moves. With extra turns, that cannot be counted.
#[derive(Default)]
pub struct Movers(pub Vec<Player>);

impl Movers {
    pub fn go_to(&mut self, session: &mut Session, line: &[String], budget: &Budget) -> Result<()> {
        let solver = &mut session.solver;
        let pairs = solver.history().iter().zip(line).take(self.0.len());
        let shared = pairs
            .take_while(|(played, wanted)| played == wanted)
            .count();
        solver.go_to(&line[..shared])?;
        self.0.truncate(shared);
        // A script's moves draw on the budget of the last question, which may be spent.
        solver.board(budget)?;
        for (index, text) in line.iter().enumerate().skip(shared) {
            let mover = solver.mover();
            if let Err(error) = solver.play(text) {
                return Err(Failure::from(error).after_moves(index));
            }
            self.0.push(mover);
        }
        Ok(())
    }
}
