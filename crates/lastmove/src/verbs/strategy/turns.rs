//! A player's extra turns.

use std::collections::HashSet;

use crate::answer::{Convention, Player, Result};
use crate::question::Meter;
use crate::solver::Solver;

impl Solver {
    /// Plays on for as long as it is this player's turn, and returns the moves; `None` if the budget
    /// ran out. In a draw the turns may go round for ever, and then they stop where they repeat.
    pub(super) fn play_extra_turns(
        &mut self,
        player: Player,
        convention: Convention,
        meter: &Meter,
    ) -> Result<Option<Vec<String>>> {
        let mut moves = Vec::new();
        let mut met = HashSet::new();
        while self.mover() == player && self.arena.has_moves(meter)? && met.insert(self.arena.key())
        {
            let Some(next) = self
                .arena
                .reply(convention, meter)?
                .filter(|_| !meter.is_spent())
            else {
                return Ok(None);
            };
            self.play_as_spelled(&next)?;
            moves.push(next);
        }
        Ok(Some(moves))
    }
}
