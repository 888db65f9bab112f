//! Grundy values of take-and-break games, and their periods.

mod period;
mod planes;
mod sparse;

use sparse::Sparse;

use crate::answer::Period;
use crate::budget::Stopped;
use crate::meter::Meter;

/// Taking `stones` from a heap, and whether that may leave no heap, one or two.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Take {
    pub stones: u64,
    pub leaves: [bool; 3],
}

#[derive(Debug, Clone)]
pub(crate) struct Takes {
    pub takes: Vec<Take>,
    /// The two heaps of a split must differ, as in Grundy's game. No theorem proves a period then.
    pub unequal: bool,
    /// Values are misère outcomes of a single heap: 0 loses and 1 wins. No heap may split then.
    pub misere: bool,
}

impl Takes {
    pub fn splits(&self) -> bool {
        self.takes.iter().any(|take| take.leaves[2])
    }
}

/// Bytes while the values fit, since twice as many go into a vector.
#[derive(Debug, Clone)]
enum Values {
    Narrow(Sparse<u8>),
    Wide(Sparse<u16>),
}

/// The values of the heaps from 0, as far as they are known.
#[derive(Debug, Clone)]
pub(crate) struct Sequence {
    takes: Takes,
    values: Values,
    pub period: Option<Period>,
    next_check: usize,
}

impl Sequence {
    pub fn new(takes: Takes) -> Self {
        Self {
            values: Values::Narrow(Sparse::new(&takes, Vec::new())),
            takes,
            period: None,
            next_check: 64,
        }
    }

    /// How many values have been computed.
    pub fn len(&self) -> usize {
        match &self.values {
            Values::Narrow(sparse) => sparse.values.len(),
            Values::Wide(sparse) => sparse.values.len(),
        }
    }

    pub fn get(&self, heap: u64) -> Option<u64> {
        let heap = match self.period {
            Some(Period { preperiod, period }) if heap >= preperiod => {
                preperiod + (heap - preperiod) % period
            }
            _ => heap,
        };
        match &self.values {
            Values::Narrow(sparse) => sparse
                .values
                .get(usize::try_from(heap).ok()?)
                .map(|&value| value.into()),
            Values::Wide(sparse) => sparse
                .values
                .get(usize::try_from(heap).ok()?)
                .map(|&value| value.into()),
        }
    }

    /// Computes until this heap's value is known or a period is proved, within the budget.
    pub fn reach(&mut self, heap: u64, meter: &Meter) {
        let wanted = usize::try_from(heap).map_or(usize::MAX, |heap| heap.saturating_add(1));
        // A value is kept twice, and the search for a period takes four bytes more.
        let most = 1 << 31;
        while self.period.is_none()
            && self.len() < wanted.min(most)
            && meter.allows_memory(10 * self.len())
            && (self.len() < 1024 || !meter.is_spent())
        {
            let before = self.len();
            let until = wanted.min(self.next_check).min(self.len() + 1024);
            match &mut self.values {
                Values::Narrow(sparse) => {
                    if !sparse.extend(until) {
                        self.values = Values::Wide(Sparse::new(
                            &self.takes,
                            sparse.values.iter().map(|&value| value.into()).collect(),
                        ));
                    }
                }
                Values::Wide(sparse) => {
                    if !sparse.extend(until) {
                        return meter.give_up(Stopped::Limit);
                    }
                }
            }
            meter.count_nodes((self.len() - before) as u64);
            meter.report(self.len().min(most), wanted.min(most));
            if self.len() == self.next_check {
                self.next_check += self.next_check / 6;
                self.period = match &self.values {
                    Values::Narrow(sparse) => period::prove(&sparse.values, &self.takes),
                    Values::Wide(sparse) => period::prove(&sparse.values, &self.takes),
                };
            }
        }
    }
}
