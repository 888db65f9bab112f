//! Grundy values of take-and-break games, and their periods.

mod bundle;
mod colouring;
mod helper;
mod mirror;
mod moves;
mod period;
mod planes;
mod rare;
mod samples;
mod sparse;
mod takes;
mod value;
mod window;

use colouring::Colouring;
use helper::Helper;
use sparse::Sparse;
pub(crate) use takes::{Take, Takes};

use crate::answer::Period;
use crate::answer::Stopped;
use crate::question::meter::Meter;

/// Keeps the sizes of heaps well within 32 bits.
const MOST_HEAPS: usize = 1 << 31;

/// A value of up to two bytes is kept once, and again in a mirror that is twice as long. The search
/// for a period takes four bytes more.
const BYTES_PER_HEAP: usize = 10;

/// Heaps that are valued between two polls. The first so many take no time, and are never refused.
const HEAPS_PER_POLL: usize = 1024;

/// A second thread is started only for so many more heaps.
const LEAST_HELPED: usize = 1 << 14;

/// Its copy of the planes is not counted against the memory, so may take only one of so many parts.
const HELPER_SHARE: usize = 8;

/// A period is first looked for at this length, and then whenever the sequence has grown by one of
/// so many parts. So all the looks together take linear time.
const FIRST_CHECK: usize = 64;
const CHECK_SHARE: usize = 16;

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
            next_check: FIRST_CHECK,
        }
    }

    /// The most memory that it has needed for its values, and what its planes take now.
    pub fn bytes(&self) -> usize {
        let planes = match &self.values {
            Values::Narrow(sparse) => sparse.bytes_in_planes(),
            Values::Wide(sparse) => sparse.bytes_in_planes(),
        };
        BYTES_PER_HEAP
            .saturating_mul(self.len())
            .saturating_add(planes)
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
        let heap = usize::try_from(heap).ok()?;
        match &self.values {
            Values::Narrow(sparse) => sparse.values.get(heap).map(|&value| value.into()),
            Values::Wide(sparse) => sparse.values.get(heap).map(|&value| value.into()),
        }
    }

    /// The values that have been computed.
    pub fn values(&self) -> Vec<u16> {
        match &self.values {
            Values::Narrow(sparse) => sparse.values.iter().map(|&value| value.into()).collect(),
            Values::Wide(sparse) => sparse.values.clone(),
        }
    }

    /// Goes on from values that were computed elsewhere, if those are more and fit the memory.
    pub fn resume(&mut self, mut values: Vec<u16>, meter: &Meter) {
        values.truncate(meter.memory() / BYTES_PER_HEAP);
        if values.len() <= self.len() || self.period.is_some() {
            return;
        }
        self.next_check = values.len().max(FIRST_CHECK);
        self.values = match values.iter().map(|&value| u8::try_from(value)).collect() {
            Ok(narrow) => Values::Narrow(Sparse::new(&self.takes, narrow)),
            Err(_) => Values::Wide(Sparse::new(&self.takes, values)),
        };
        if self.len() == self.next_check {
            self.look_for_period();
        }
    }

    /// How many values the proof of its period takes, if it has one.
    pub fn values_for_period(&self) -> Option<u64> {
        let Period { preperiod, period } = self.period?;
        let copies = if self.takes.splits() { 2 } else { 1 };
        let most_taken = self.takes.takes.iter().map(|take| take.stones).max();
        Some(copies * (preperiod.max(1) + period) + most_taken.unwrap_or(0))
    }

    /// The bits whose parity few of these heaps share: those of a value, and below them that of a
    /// size.
    pub fn mask_for(values: &[u16]) -> u32 {
        let largest = values.iter().copied().max().unwrap_or(0);
        Colouring::best(values, largest.into()).bits()
    }

    /// Computes until this heap's value is known or a period is proved, within the budget.
    pub fn reach(&mut self, heap: u64, meter: &Meter) {
        let wanted = usize::try_from(heap).map_or(usize::MAX, |heap| heap.saturating_add(1));
        let is_long = wanted.saturating_sub(self.len()) >= LEAST_HELPED;
        let has_room = meter.memory() >= HELPER_SHARE * helper::MOST_BYTES;
        let mut helper = if is_long && has_room && meter.threads() > 1 {
            Helper::Idle
        } else {
            Helper::Absent
        };
        self.compute(wanted, &mut helper, meter);
        // Planes lack the terms that a helper has taken over, and must leave room for the answer.
        if matches!(helper, Helper::Working(_)) || self.bytes() > meter.memory() {
            match &mut self.values {
                Values::Narrow(sparse) => sparse.free_planes(),
                Values::Wide(sparse) => sparse.free_planes(),
            }
        }
    }

    fn compute(&mut self, wanted: usize, helper: &mut Helper, meter: &Meter) {
        let wanted_and_possible = wanted.min(MOST_HEAPS);
        while self.period.is_none() && self.len() < wanted_and_possible {
            let before = self.len();
            if !meter.allows_memory(self.bytes()) {
                return;
            }
            if before >= HEAPS_PER_POLL && meter.is_spent() {
                return;
            }
            let until = wanted.min(self.next_check).min(before + HEAPS_PER_POLL);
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

    /// Computes values until there are `len`, or until it has had to widen them. Returns false if
    /// one is too large even then.
    fn extend(&mut self, len: usize, helper: &mut Helper) -> bool {
        match &mut self.values {
            Values::Narrow(narrow) => {
                if !narrow.extend(len, helper) {
                    let values = narrow.values.iter().map(|&value| value.into()).collect();
                    self.values = Values::Wide(Sparse::new(&self.takes, values));
                }
                true
            }
            Values::Wide(wide) => wide.extend(len, helper),
        }
    }

    fn look_for_period(&mut self) {
        self.next_check += self.next_check / CHECK_SHARE;
        self.period = match &self.values {
            Values::Narrow(sparse) => period::prove(&sparse.values, &self.takes),
            Values::Wide(sparse) => period::prove(&sparse.values, &self.takes),
        };
    }
}
