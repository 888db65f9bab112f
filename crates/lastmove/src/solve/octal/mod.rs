//! Grundy values of take-and-break games, and their periods.

mod bundle;
mod colouring;
mod general;
mod helper;
mod moves;
mod period;
mod planes;
mod rare;
mod reversed;
mod samples;
mod sparse;
mod takes;
mod tuning;
mod value;
mod window;

use colouring::Colouring;
use general::General;
use helper::Helper;
use sparse::Sparse;
pub(crate) use takes::{Repetition, Take, Takes};

use crate::answer::{Period, Stopped};
use crate::question::Meter;

/// Keeps the sizes of heaps well within 32 bits.
const MOST_HEAPS: usize = 1 << 31;

/// A value of up to two bytes is kept once, and again reversed in an array that is twice as long.
/// The search for a period takes four bytes more.
const BYTES_PER_HEAP: usize = 10;

/// Values are bytes while they fit, since twice as many then go into a vector.
#[derive(Debug, Clone)]
enum ValueArray {
    Narrow(Sparse<u8>),
    Wide(Sparse<u16>),
    General(General),
}

/// Evaluates an expression on the values, whichever width they have.
macro_rules! either_width {
    ($values:expr, $sparse:ident => $body:expr) => {
        match $values {
            ValueArray::Narrow($sparse) => $body,
            ValueArray::Wide($sparse) => $body,
            ValueArray::General($sparse) => $body,
        }
    };
}

/// The values of the heaps from 0, as far as they are known.
#[derive(Debug, Clone)]
pub(crate) struct Sequence {
    takes: Takes,
    values: ValueArray,
    pub period: Option<Period>,
    next_check: usize,
}

impl Sequence {
    pub fn new(takes: Takes) -> Self {
        Self {
            values: match takes.is_octal() {
                true => ValueArray::Narrow(Sparse::new(&takes, Vec::new())),
                false => ValueArray::General(General::new(&takes)),
            },
            takes,
            period: None,
            next_check: tuning::FIRST_PERIOD_CHECK,
        }
    }

    /// The most memory that it has needed for its values, and what its planes take now.
    pub fn bytes(&self) -> usize {
        let planes = match &self.values {
            ValueArray::Narrow(sparse) => sparse.rare.planes.bytes(),
            ValueArray::Wide(sparse) => sparse.rare.planes.bytes(),
            ValueArray::General(general) => general.bytes,
        };
        planes.saturating_add(BYTES_PER_HEAP.saturating_mul(self.len()))
    }

    /// How many values have been computed.
    pub fn len(&self) -> usize {
        either_width!(&self.values, sparse => sparse.values.len())
    }

    pub fn get(&self, heap: u64) -> Option<u64> {
        let heap = match self.period {
            Some(Period { preperiod, period }) if heap >= preperiod => {
                preperiod + (heap - preperiod) % period
            }
            _ => heap,
        };
        let heap = usize::try_from(heap).ok()?;
        either_width!(&self.values, sparse => sparse.values.get(heap).map(|&value| value.into()))
    }

    /// The values that have been computed.
    pub fn values(&self) -> Vec<u16> {
        match &self.values {
            ValueArray::Narrow(sparse) => sparse.values.iter().map(|&value| value.into()).collect(),
            ValueArray::Wide(sparse) => sparse.values.clone(),
            ValueArray::General(general) => general.values.clone(),
        }
    }

    /// Goes on from values that were computed elsewhere, if those are more and fit the memory. A code
    /// that is not octal would need its sets too.
    pub fn resume(&mut self, mut values: Vec<u16>, meter: &Meter) {
        values.truncate(meter.memory() / BYTES_PER_HEAP);
        if values.len() <= self.len() || self.period.is_some() || !self.takes.is_octal() {
            return;
        }
        self.next_check = values.len().max(tuning::FIRST_PERIOD_CHECK);
        self.values = match values.iter().map(|&value| u8::try_from(value)).collect() {
            Ok(narrow) => ValueArray::Narrow(Sparse::new(&self.takes, narrow)),
            Err(_) => ValueArray::Wide(Sparse::new(&self.takes, values)),
        };
        if self.len() == self.next_check {
            self.look_for_period();
        }
    }

    /// How many values the proof of its period takes, if it has one.
    pub fn values_for_period(&self) -> Option<u64> {
        let Period { preperiod, period } = self.period?;
        let copies = self.takes.most_heaps() as u64;
        Some(copies * (preperiod.max(1) + period) + self.takes.most_taken())
    }

    /// The mask of the best colouring: bits of a value, and below them the lowest bit of a size.
    pub fn mask_for(values: &[u16]) -> u32 {
        let largest = values.iter().copied().max().unwrap_or(0);
        Colouring::best(values, largest.into()).bits()
    }

    /// Computes until this heap's value is known or a period is proved, within the budget.
    pub fn reach(&mut self, heap: u64, meter: &Meter) {
        let wanted = usize::try_from(heap).map_or(usize::MAX, |heap| heap.saturating_add(1));
        let is_long = wanted.saturating_sub(self.len()) >= tuning::LEAST_HELPED_HEAPS;
        let has_room = meter.memory() >= tuning::HELPER_SHARE * tuning::MOST_HELPER_BYTES;
        let mut helper = if is_long && has_room && meter.threads() > 1 {
            Helper::Idle
        } else {
            Helper::Absent
        };
        self.compute(wanted, &mut helper, meter);
        // Planes lack the terms that a helper has taken over, and must leave room for the answer.
        if matches!(helper, Helper::Working(_)) || self.bytes() > meter.memory() {
            match &mut self.values {
                ValueArray::Narrow(sparse) => sparse.rare.free_planes(),
                ValueArray::Wide(sparse) => sparse.rare.free_planes(),
                ValueArray::General(_) => {}
            }
        }
    }

    fn compute(&mut self, wanted: usize, helper: &mut Helper, meter: &Meter) {
        let wanted_and_possible = wanted.min(MOST_HEAPS);
        while self.period.is_none() && self.len() < wanted_and_possible {
            let before = self.len();
            let must_poll = before >= tuning::HEAPS_PER_POLL;
            if !meter.allows_memory(self.bytes()) || (must_poll && meter.is_spent()) {
                return;
            }
            let until = wanted
                .min(self.next_check)
                .min(before + tuning::HEAPS_PER_POLL);
            if !self.extend(until, helper) {
                meter.give_up(Stopped::Limit);
                return;
            }
            meter.count_nodes((self.len() - before) as u64);
            meter.report(self.len().min(MOST_HEAPS), wanted_and_possible);
            if self.len() == self.next_check {
                self.look_for_period();
            }
        }
    }

    /// Computes values until there are `len`, or until it is time to poll or to widen them. Returns false if
    /// one is too large even then.
    fn extend(&mut self, len: usize, helper: &mut Helper) -> bool {
        match &mut self.values {
            ValueArray::Narrow(narrow) => {
                if !narrow.extend(len, helper) {
                    let values = narrow.values.iter().map(|&value| value.into()).collect();
                    self.values = ValueArray::Wide(Sparse::new(&self.takes, values));
                }
                true
            }
            ValueArray::Wide(wide) => wide.extend(len, helper),
            ValueArray::General(general) => {
                let count = (len - general.values.len()).min(tuning::GENERAL_HEAPS_PER_POLL);
                (0..count).all(|_| general.extend())
            }
        }
    }

    fn look_for_period(&mut self) {
        self.next_check += self.next_check / tuning::PERIOD_CHECK_SHARE;
        let takes = &self.takes;
        self.period = either_width!(&self.values, sparse => period::prove(&sparse.values, takes));
    }
}
