//! Hex as duels. It has no ties, so one duel decides a position.

use lastmove_check::boards::hex::{BareHex, HexPosition};

use super::duels::{Duels, Turn};
use crate::answer::Outcome;
use crate::solve::duel::{Duel, DuelEngine};
use crate::solve::hex::{self, HexBoard};

pub(crate) struct HexDuels(pub HexBoard<u128>);

impl Duels for HexDuels {
    type Bare = BareHex;

    fn engine(&self) -> Box<dyn DuelEngine> {
        hex::engine(self.0.width, self.0.height)
    }

    fn all(&self) -> u128 {
        self.0.all
    }

    fn symmetries(&self) -> Vec<Vec<usize>> {
        vec![self.0.half_turn()]
    }

    fn has_gravity(&self) -> bool {
        false
    }

    fn result(&self, (stones, mover): Turn) -> Option<Outcome> {
        Some(Outcome::win_if(self.0.winner(&stones)? == mover))
    }

    fn duel(&self, (stones, mover): Turn, _: bool) -> Duel {
        Duel { stones, mover }
    }

    fn outcome_without_win(&self, _: Turn) -> Option<Outcome> {
        Some(Outcome::Loss)
    }

    fn bare(&self, (stones, mover): Turn) -> (BareHex, HexPosition) {
        (
            BareHex::new(self.0.width, self.0.height),
            HexPosition { stones, mover },
        )
    }

    fn turn_of(position: &HexPosition) -> Turn {
        (position.stones, position.mover)
    }
}
