//! The guide of a game that has none of its own.

use super::play::Play;
use super::strategy::Guide;
use super::verdicts::Arena;
use crate::answer::{Convention, Result};
use crate::question::Meter;

/// Asks the game for its advice at each move.
pub(crate) struct AdviceGuide<'a> {
    pub game: &'a mut dyn Arena,
    pub convention: Convention,
}

impl Guide for AdviceGuide<'_> {
    fn game(&mut self) -> &mut dyn Play {
        self.game
    }

    fn reply(&mut self, meter: &Meter) -> Result<Option<String>> {
        self.game.advise(self.convention, meter)
    }

    fn reply_cost(&self) -> usize {
        self.game.advice_cost()
    }
}
