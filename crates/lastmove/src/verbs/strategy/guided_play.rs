//! Moves that are played while a strategy is made.

use std::collections::HashSet;

use crate::answer::{Convention, Player, Result};
use crate::arena::{Guide, Play, Question};
use crate::question::Meter;

/// Plays on from the solver's position. All its moves are taken back when it is dropped.
pub(super) struct GuidedPlay<'a> {
    pub guide: Box<dyn Guide + 'a>,
    pub convention: Convention,
    /// The player who is to move before any of these moves.
    first_mover: Player,
    pub played: usize,
}

impl<'a> GuidedPlay<'a> {
    pub fn new(guide: Box<dyn Guide + 'a>, convention: Convention, mover: Player) -> Self {
        Self {
            guide,
            convention,
            first_mover: mover,
            played: 0,
        }
    }

    pub fn game(&mut self) -> &mut dyn Play {
        self.guide.game()
    }

    pub fn reply(&mut self, meter: &Meter) -> Result<Option<String>> {
        self.guide.reply(Question::new(self.convention, meter))
    }

    pub fn mover(&mut self) -> Player {
        let in_alternation = self.first_mover.after_turns(self.played);
        self.game().mover().unwrap_or(in_alternation)
    }

    pub fn play(&mut self, text: &str) -> Result<()> {
        self.game().play(text)?;
        self.played += 1;
        Ok(())
    }

    /// Takes moves back until this many are played.
    pub fn go_back_to(&mut self, played: usize) {
        while self.played > played {
            self.game().undo();
            self.played -= 1;
        }
    }

    /// Plays on for as long as it is this player's turn, and returns the moves; `None` if the budget
    /// ran out. In a draw the turns may go round for ever, and then they stop where they repeat.
    pub fn play_extra_turns(
        &mut self,
        player: Player,
        meter: &Meter,
    ) -> Result<Option<Vec<String>>> {
        let mut moves = Vec::new();
        let mut met = HashSet::new();
        while self.mover() == player
            && self.game().has_moves(meter)?
            && met.insert(self.guide.key())
        {
            let Some(next) = self.reply(meter)?.filter(|_| !meter.is_spent()) else {
                return Ok(None);
            };
            self.play(&next)?;
            moves.push(next);
        }
        Ok(Some(moves))
    }
}

impl Drop for GuidedPlay<'_> {
    fn drop(&mut self) {
        self.go_back_to(0);
    }
}
