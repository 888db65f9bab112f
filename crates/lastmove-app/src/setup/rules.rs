//! What each game's options know of their game.

use lastmove::{Budget, Heaps, Solver};

use super::played::Played;
use crate::door::Door;
use crate::error::Result;
use crate::wording::Wording;

pub trait Rules {
    /// Reads the input and sets up the start.
    fn solver(&self, door: &mut dyn Door, budget: &Budget) -> Result<Solver>;

    /// The moves played since the start.
    fn played(&self) -> &Played;

    fn wording(&self) -> Wording;

    /// The same, where it depends on what a game turns out to be.
    fn wording_in(&self, _solver: &Solver) -> Wording {
        self.wording()
    }

    fn subject(&self) -> Subject;

    /// Whether the rows of its table can be consecutive integers.
    fn can_have_pattern(&self) -> bool {
        false
    }

    /// An option that is given, and that says which rows the table has.
    fn table_flag(&self) -> Option<&'static str> {
        None
    }

    /// Whether the table has a row for each start that the input names, whatever the position is.
    /// Otherwise it has a row for each position that play can reach, and they may be very many.
    fn has_fresh_starts(&self) -> bool {
        false
    }

    /// Whether the options ask for Grundy values or canonical forms, which are otherwise given only where they are free.
    fn asks_for_values(&self) -> bool {
        false
    }

    /// Whether a player may make a move that the input lacks.
    fn accepts_unlisted(&self) -> bool {
        false
    }

    /// The move that a player's shorthand stands for.
    fn spell_out(&self, _position: &str, _typed: &str) -> Option<String> {
        None
    }
}

/// What a picture of a game shows.
#[derive(Debug, Clone)]
pub enum Subject {
    /// The board. The caption says what its boxes and lines are.
    Map {
        caption: &'static str,
    },
    /// The keys of a word chain.
    Keys,
    Strategy,
    Values(Chart),
    /// The positions that follow.
    Positions,
}

/// The table of a heap game, as far as the options ask for it.
#[derive(Debug, Clone)]
pub struct Chart {
    pub rule: String,
    pub up_to: Option<u64>,
    pub finds_period: bool,
}

impl Chart {
    pub fn game(&self) -> Result<Heaps> {
        Ok(Heaps::new(&self.rule)?.period(self.finds_period))
    }
}
