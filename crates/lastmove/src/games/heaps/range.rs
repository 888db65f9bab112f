//! Subtraction games whose set is one range, from L to R. A heap of n is worth (n mod (L + R)) / L.
//!
//! Under misère they are played as Nim is, on those values (Ferguson, 1974).

use std::ops::Range;

use super::nim::NimSum;
use super::position::{Position, distinct, replaced};
use super::theory::{HeapVerdict, Theory, ValueOf, Wanted};
use crate::answer::{Convention, Period, Result};
use crate::question::Meter;

#[derive(Debug, Clone, Copy)]
pub(super) struct TakeRange {
    pub least: u64,
    pub most: u64,
}

impl TakeRange {
    /// The sizes that a move can leave of a heap.
    pub fn rests(self, heap: u64) -> Range<u64> {
        heap.saturating_sub(self.most)..(heap + 1).saturating_sub(self.least)
    }

    fn period(self) -> u64 {
        self.least + self.most
    }

    fn value(self, heap: u64) -> u64 {
        heap % self.period() / self.least
    }

    fn sum(self, heaps: &[u64]) -> NimSum {
        NimSum::of(heaps.iter().map(|&heap| self.value(heap)))
    }

    /// The sizes of this value that a move can leave of a heap. They lie in at most two periods.
    fn rests_worth(self, heap: u64, value: u64) -> impl Iterator<Item = u64> {
        let (rests, period) = (self.rests(heap), self.period());
        let first = value.saturating_mul(self.least).min(period);
        let end = (first + self.least).min(period);
        let base = rests.start / period * period;
        [base, base + period]
            .into_iter()
            .flat_map(move |base| rests.start.max(base + first)..rests.end.min(base + end))
    }
}

pub(super) struct RangeTheory(pub TakeRange, pub Convention);

impl Theory for RangeTheory {
    fn method(&self, _: usize) -> &'static str {
        "closed form"
    }

    fn verdict(&mut self, heaps: &[u64], _: &Meter) -> HeapVerdict {
        self.0.sum(heaps).verdict(self.1)
    }

    fn promising_moves(&self, heaps: &[u64], wanted: Wanted) -> Option<Vec<Position>> {
        let (range, sum) = (self.0, self.0.sum(heaps));
        let winning = distinct(heaps).flat_map(|index| {
            let value = sum.winning_value(range.value(heaps[index]), self.1);
            let rests = range.rests_worth(heaps[index], value);
            rests.map(move |rest| replaced(heaps, index, [rest]))
        });
        let mut moves = Vec::from_iter(winning.take(wanted.most()));
        if let Some(rest) = heaps.last().and_then(|&heap| range.rests(heap).next()) {
            moves.push(replaced(heaps, heaps.len() - 1, [rest]));
        }
        Some(moves)
    }

    fn values(&self) -> ValueOf {
        let Self(range, convention) = *self;
        Box::new(move |heaps| range.sum(heaps).verdict(convention).grundy)
    }

    fn find_period(&mut self, _: &Meter) -> Result<Option<Period>> {
        Ok(Some(Period {
            preperiod: 0,
            period: self.0.period(),
        }))
    }
}
