//! The one question that the searches of line games and of Hex answer: can the attacker force a win?
//! A tie counts for the defender, so an outcome takes one duel or two.

use super::expansion::Stop;
use super::team::KeptTable;
use crate::question::Meter;

pub(crate) const ATTACKER: usize = 0;
pub(crate) const DEFENDER: usize = 1;

/// A position in which play goes on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Duel {
    /// The attacker's, and the defender's.
    pub stones: [u128; 2],
    pub mover: usize,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct GoodMove {
    pub cell: u128,
    /// The move stays good even if the opponent is given every empty cell outside these.
    pub zone: u128,
}

/// A strategy that needs no search, by which the mover does not get their way.
#[derive(Debug, Clone)]
pub(crate) enum Refutation {
    /// Each move is answered in the cell over it, up to these threats.
    FollowUp(u128),
    /// Each of these pairs of cells is answered in the other.
    Pairing(Vec<u128>),
}

pub(crate) trait DuelEngine: Send {
    /// A move by which the mover gets their way, if there is one.
    fn good_move(&mut self, duel: Duel, meter: &Meter) -> Result<Option<GoodMove>, Stop>;

    /// Of a duel that the attacker wins: the plies that it lasts, and the quickest win or the slowest
    /// loss. `None` if this engine does not count them.
    fn length(&mut self, _duel: Duel, _meter: &Meter) -> Result<Option<(u32, u128)>, Stop> {
        Ok(None)
    }

    fn refutation(&mut self, _duel: Duel) -> Option<Refutation> {
        None
    }

    fn bytes(&self) -> usize;

    fn table(&mut self) -> &mut dyn KeptTable;
}
