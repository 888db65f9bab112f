//! Take-and-break games under normal play: a position is worth the XOR of its heaps' values.

use std::sync::Arc;

use super::leftovers::{Leftover, leftovers};
use super::position::{Position, distinct, replaced};
use super::theory::{HeapVerdict, Theory, ValueOf, Wanted};
use crate::answer::{Period, Result};
use crate::question::Meter;
use crate::saved::Facts;
use crate::solve::octal::{Sequence, Takes};

/// Where only some winning moves are wanted, one heap gives at most this many.
const MOST_EACH_HEAP: usize = 1000;

pub(super) struct Octal {
    takes: Takes,
    sequence: Arc<Sequence>,
}

impl Octal {
    pub fn new(takes: Takes) -> Self {
        Self {
            sequence: Arc::new(Sequence::new(takes.clone())),
            takes,
        }
    }

    /// What a winning move may leave of a heap, in a position that is worth `sum`.
    fn winning_leftovers(
        &self,
        heap: u64,
        sum: u64,
        wanted: Wanted,
    ) -> impl Iterator<Item = Leftover> {
        let most_smaller = match (wanted, self.sequence.period) {
            (Wanted::All, _) => heap,
            // Past one period, splits only repeat the values of earlier ones.
            (Wanted::Some(_), Some(period)) => period.preperiod + period.period,
            (Wanted::Some(_), None) => self.sequence.len() as u64,
        };
        let target = self.sequence.get(heap).map(|value| value ^ sum);
        leftovers(&self.takes, heap, most_smaller)
            .filter(move |left| value_of(&self.sequence, left) == target)
    }
}

fn value_of(sequence: &Sequence, heaps: &[u64]) -> Option<u64> {
    let mut sum = 0;
    for &heap in heaps {
        sum ^= sequence.get(heap)?;
    }
    Some(sum)
}

/// The first legal move, if there is any.
pub(super) fn any_move(takes: &Takes, heaps: &[u64]) -> Option<Position> {
    distinct(heaps).find_map(|index| {
        let left = leftovers(takes, heaps[index], 1).next()?;
        Some(replaced(heaps, index, left))
    })
}

impl Theory for Octal {
    fn method(&self, _: usize) -> &'static str {
        "Grundy values"
    }

    fn prepare(&mut self, heaps: &[u64], meter: &Meter) -> bool {
        let largest = heaps.last().copied().unwrap_or(0);
        if self.sequence.get(largest).is_none() {
            Arc::make_mut(&mut self.sequence).reach(largest, meter);
        }
        self.sequence.get(largest).is_some()
    }

    fn verdict(&mut self, heaps: &[u64], _: &Meter) -> HeapVerdict {
        HeapVerdict::of_value(value_of(&self.sequence, heaps))
    }

    fn promising_moves(&self, heaps: &[u64], wanted: Wanted) -> Option<Vec<Position>> {
        let (most, most_each) = match wanted {
            Wanted::All => (usize::MAX, usize::MAX),
            Wanted::Some(most) => (most, most.min(MOST_EACH_HEAP)),
        };
        let mut moves = Vec::new();
        if let Some(sum @ 1..) = value_of(&self.sequence, heaps) {
            for index in distinct(heaps) {
                if moves.len() >= most {
                    break;
                }
                let winning = self
                    .winning_leftovers(heaps[index], sum, wanted)
                    .take(most_each);
                moves.extend(winning.map(|left| replaced(heaps, index, left)));
            }
        }
        moves.extend(any_move(&self.takes, heaps));
        Some(moves)
    }

    fn values(&self) -> ValueOf {
        let sequence = Arc::clone(&self.sequence);
        Box::new(move |heaps| value_of(&sequence, heaps))
    }

    fn table_for(&self, _: &[u64]) -> Option<&Sequence> {
        Some(&self.sequence)
    }

    fn export_facts(&mut self) -> Vec<Facts> {
        vec![Facts::HeapValues {
            misere: false,
            values: self.sequence.values(),
        }]
    }

    fn import_facts(&mut self, facts: Facts, meter: &Meter) -> Result<()> {
        if let Facts::HeapValues { values, .. } = facts {
            Arc::make_mut(&mut self.sequence).resume(values, meter);
        }
        Ok(())
    }

    fn find_period(&mut self, meter: &Meter) -> Result<Option<Period>> {
        Arc::make_mut(&mut self.sequence).reach(u64::MAX, meter);
        Ok(self.sequence.period)
    }

    fn bytes(&self) -> usize {
        self.sequence.bytes()
    }
}
