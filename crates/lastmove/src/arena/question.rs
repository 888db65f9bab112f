//! What a verb asks of a game.

use crate::answer::Convention;
use crate::question::Meter;
use crate::solve::dfpn::Goal;

/// A question about one round: how the round is won, how much is wanted, and what that may cost.
#[derive(Clone, Copy)]
pub(crate) struct Question<'a> {
    pub convention: Convention,
    /// When judging moves may stop. A game is free to judge more of them.
    pub goal: Goal,
    /// The rows of a table are to have their best moves and their plies.
    pub counts_plies: bool,
    pub meter: &'a Meter,
}

impl<'a> Question<'a> {
    /// Asks for every verdict.
    pub fn new(convention: Convention, meter: &'a Meter) -> Self {
        Self {
            convention,
            goal: Goal::All,
            counts_plies: false,
            meter,
        }
    }

    /// The same, until one move is proved to win.
    pub fn until_a_win(mut self) -> Self {
        self.goal = Goal::OneLoss;
        self
    }

    pub fn with_meter(self, meter: &Meter) -> Question<'_> {
        Question { meter, ..self }
    }
}
