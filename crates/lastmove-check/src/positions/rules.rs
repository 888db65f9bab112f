//! What a proof about whole positions needs to know of a game.

use crate::examiner::{Result, out_of_place};
use crate::format::Worth;

pub struct BareMove<P> {
    pub to: P,
    /// What it gives its maker.
    pub points: i64,
    /// Its maker moves next too.
    pub again: bool,
}

impl<P> BareMove<P> {
    pub fn plain(to: P) -> Self {
        Self {
            to,
            points: 0,
            again: false,
        }
    }
}

pub enum BareOptions<P> {
    Over(Worth),
    /// At least one.
    Moves(Vec<BareMove<P>>),
}

impl<P> BareOptions<P> {
    /// Plain moves to these positions. Who has none wins or loses, as `stuck_wins` says.
    pub fn plain(positions: impl IntoIterator<Item = P>, stuck_wins: bool) -> Self {
        let moves: Vec<_> = positions.into_iter().map(BareMove::plain).collect();
        if moves.is_empty() {
            return Self::Over(Worth::win_if(stuck_wins));
        }
        Self::Moves(moves)
    }
}

/// A game under one convention, which its options take into account.
pub trait BareRules {
    type Position: Clone;

    /// As [`Examiner::size`](crate::examiner::Examiner::size).
    fn size(&self) -> usize;

    /// Positions of one name are the same game.
    fn name(&mut self, position: &Self::Position) -> Result<String>;

    /// A position that is the same game, and stands for this one in bounds.
    fn image(&mut self, position: &Self::Position) -> Result<Self::Position> {
        Ok(position.clone())
    }

    fn options(&mut self, position: &Self::Position) -> Result<BareOptions<Self::Position>>;

    /// Leaves each of a position's moves once, where the rules can list one twice.
    fn drop_repeats(
        &mut self,
        _position: &Self::Position,
        _moves: &mut Vec<BareMove<Self::Position>>,
    ) -> Result<()> {
        Ok(())
    }

    /// What a position is worth, if that is plain without a step, as where the game is over.
    fn plain_worth(&mut self, position: &Self::Position) -> Result<Option<Worth>> {
        Ok(match self.options(position)? {
            BareOptions::Over(worth) => Some(worth),
            BareOptions::Moves(_) => None,
        })
    }

    /// Whether moves can give points. If not, endless play is a draw.
    fn is_scored(&self) -> bool {
        false
    }

    /// Whether the game has no sides and no points, and is under normal play.
    fn has_values(&self) -> bool {
        false
    }

    /// Whether its proofs are by Grundy values, even those that have no step.
    fn has_only_values(&self) -> bool {
        false
    }

    /// Takes in a symmetry that `parts` is to use.
    fn declare(&mut self, _images: Vec<usize>) -> Result<()> {
        out_of_place()
    }

    /// In a game that has values, the independent games that a position falls into.
    fn parts(&mut self, position: &Self::Position) -> Result<Vec<Self::Position>> {
        Ok(vec![position.clone()])
    }
}
