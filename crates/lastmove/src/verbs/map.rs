//! The `map` verb: the board around the position.

use crate::answer::{Map, Result};
use crate::question::Budget;
use crate::solver::Solver;

impl Solver {
    /// The board, cut to the `most` places nearest to the position, with a legal move marked.
    /// `None` for games that have no board.
    pub fn map(
        &mut self,
        marked: Option<&str>,
        most: usize,
        budget: &Budget,
    ) -> Result<Option<Map>> {
        self.metered(budget, |solver, meter| {
            let question = solver.question(meter);
            let game = solver.arena.maps();
            game.map(|game| game.map(marked, most, question))
                .transpose()
        })
    }
}
