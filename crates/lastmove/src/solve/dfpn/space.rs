//! What the search needs of a game, and the numbers that guide it.

use crate::question::Meter;

/// The proof and disproof numbers: how many positions, at least, must still be proved to show that
/// the mover wins, or loses.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct ProofNumbers {
    pub win: f32,
    pub loss: f32,
}

impl ProofNumbers {
    /// Stands for infinity, but is finite so that sums and differences stay numbers.
    pub(super) const NEVER: f32 = (1u128 << 110) as f32;
    pub(super) const WON: Self = Self {
        win: 0.0,
        loss: Self::NEVER,
    };
    pub(super) const LOST: Self = Self {
        win: Self::NEVER,
        loss: 0.0,
    };

    #[inline(always)]
    pub(super) fn is_proved(self) -> bool {
        self.win == 0.0 || self.loss == 0.0
    }

    #[inline(always)]
    pub(super) fn swapped_if(self, swap: bool) -> Self {
        if swap {
            Self {
                win: self.loss,
                loss: self.win,
            }
        } else {
            self
        }
    }
}

/// What can be said of the position after a step without searching it.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Probed {
    /// Whether the player to move there wins.
    Known(bool),
    /// After any forced moves, an odd number of them if `flipped`, play stands at a position that
    /// has a move. Positions with the same `key` must be the same game. `estimate` is at least 1.
    Open {
        key: u128,
        flipped: bool,
        estimate: ProofNumbers,
    },
}

/// A game's positions, walked by making and unmaking steps.
pub(crate) trait SearchSpace: Clone + Send {
    /// Looks at the position after a step, and stays where it is.
    fn probe(&mut self, step: u32) -> Probed;

    /// Goes to the position of a step that `probe` left open.
    fn make(&mut self, step: u32);

    /// Takes back the last `make`.
    fn unmake(&mut self);

    /// Adds the steps that can be made here. Moves known to lose may be left out.
    fn moves(&mut self, steps: &mut Vec<u32>);

    /// How many positions can be expanded in about a millisecond.
    fn nodes_per_millisecond(&self) -> u64;

    /// Asked before every probe of an expansion. A space in which one expansion can take long polls
    /// the meter here.
    #[inline(always)]
    fn must_stop(&mut self, _: &Meter) -> bool {
        false
    }
}
