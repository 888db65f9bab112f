//! What is known of one rule under one convention. Each pair of them has a theory of its own.

use super::position::{Position, replaced};
use crate::answer::{Outcome, Period, Result};
use crate::question::Meter;
use crate::saved::Facts;
use crate::solve::octal::Sequence;

/// The verdict on a position, for the player to move.
#[derive(Debug, Clone, Copy)]
pub(super) struct HeapVerdict {
    pub outcome: Outcome,
    pub grundy: Option<u64>,
}

impl HeapVerdict {
    pub fn of_value(grundy: Option<u64>) -> Self {
        let outcome = grundy.map_or(Outcome::Unknown, |value| Outcome::win_if(value != 0));
        Self { outcome, grundy }
    }

    pub fn without_value(outcome: Outcome) -> Self {
        Self {
            outcome,
            grundy: None,
        }
    }
}

/// How many winning moves are wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    /// All of them. The position has few enough moves to list.
    All,
    /// Up to about this many.
    Some(usize),
}

impl Wanted {
    pub fn most(self) -> usize {
        match self {
            Self::All => usize::MAX,
            Self::Some(most) => most,
        }
    }
}

/// A position's Grundy value, for rows that are spelled out after the question has ended.
pub(super) type ValueOf = Box<dyn Fn(&[u64]) -> Option<u64> + Send + Sync>;

pub(super) trait Theory: Send {
    /// The name of the method for a position with this many heaps.
    fn method(&self, heaps: usize) -> &'static str;

    /// Finds the values that this position and all after it need. Returns false if the budget ran
    /// out first.
    fn prepare(&mut self, _heaps: &[u64], _meter: &Meter) -> bool {
        true
    }

    fn verdict(&mut self, heaps: &[u64], meter: &Meter) -> HeapVerdict;

    /// Legal moves, among them the winning ones that are wanted, and at least one if there is any.
    /// `None` if the theory cannot tell which moves win without trying each.
    fn promising_moves(&self, heaps: &[u64], wanted: Wanted) -> Option<Vec<Position>>;

    /// How many single heaps, from 0, have had their verdicts computed.
    fn computed_heaps(&self) -> u64 {
        self.table_for(&[])
            .map_or(0, |sequence| sequence.len() as u64)
    }

    /// The values that are prepared by now.
    fn values(&self) -> ValueOf {
        Box::new(|_| None)
    }

    /// The values of single heaps, if they decide this position.
    fn table_for(&self, _heaps: &[u64]) -> Option<&Sequence> {
        None
    }

    fn export_facts(&mut self) -> Vec<Facts> {
        Vec::new()
    }

    fn import_facts(&mut self, _facts: Facts, _meter: &Meter) -> Result<()> {
        Ok(())
    }

    /// Goes on until a period is proved, or the budget ends.
    fn find_period(&mut self, _meter: &Meter) -> Result<Option<Period>> {
        Ok(None)
    }

    /// The memory that it holds.
    fn bytes(&self) -> usize {
        0
    }
}

/// The moves of Nim that cut the smallest or the largest heap to one stone or none.
pub(super) fn cuts_to_the_end(heaps: &[u64]) -> Vec<Position> {
    let mut moves = Vec::new();
    if let Some(last) = heaps.len().checked_sub(1) {
        for index in [0, last] {
            for left in 0..heaps[index].min(2) {
                moves.push(replaced(heaps, index, [left]));
            }
        }
    }
    moves
}
