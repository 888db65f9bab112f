//! The guide of a game that has none of its own.

use super::play::Play;
use super::question::Question;
use super::strategy::Guide;
use super::verdicts::Arena;
use crate::answer::Result;

/// Asks the game for its advice at each move.
pub(crate) struct AdviceGuide<'a> {
    pub game: &'a mut dyn Arena,
}

impl Guide for AdviceGuide<'_> {
    fn game(&mut self) -> &mut dyn Play {
        self.game
    }

    fn reply(&mut self, question: Question) -> Result<Option<String>> {
        self.game.advise(question)
    }

    fn reply_cost(&self) -> usize {
        self.game.advice_cost()
    }
}
