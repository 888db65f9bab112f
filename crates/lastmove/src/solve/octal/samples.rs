//! Learns which common splits spare the most searching, so that the planes can do those too.
//!
//! How often values occur does not tell that, since they follow hidden phases. So the searches are
//! watched, and each is credited to the split that ends it.

use super::bundle::BLOCK;

/// A search earns so much credit, and one more for each so many splits that it has passed.
const CREDIT: usize = 8;
const SPLITS_PER_CREDIT: usize = 128;

/// A sample costs one credit for each so many heaps that it serves. No single search pays for it.
const HEAPS_PER_CREDIT: usize = 256;
const LEAST_PRICE: usize = 2 * CREDIT;

/// Only splits with so small a heap are watched, which keeps the planes short.
const MOST_HEAP: usize = 1 << 15;
const MOST_DEBTS: usize = 1 << 20;

/// For new planes, the oldest of so many parts is dropped. Those that are still of use come back.
const DROPPED_SHARE: usize = 16;

/// The splits with this smaller heap whose larger heap has a value in this plane.
#[derive(Debug, Clone, Copy)]
pub(super) struct Sample {
    pub heap: usize,
    pub plane: usize,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Samples {
    /// From the oldest.
    pub chosen: Vec<Sample>,
    planes: usize,
    price: usize,
    /// For each smaller heap and each plane, the credit that it lacks to be chosen.
    debts: Vec<u8>,
}

impl Samples {
    /// Counts afresh, for so many heaps that follow the `known` ones.
    pub fn watch(&mut self, known: usize, heaps: usize, planes: usize) {
        self.chosen.drain(..self.chosen.len() / DROPPED_SHARE);
        self.planes = planes;
        self.price = (heaps / HEAPS_PER_CREDIT).clamp(LEAST_PRICE, u8::MAX.into());
        let debts = (known.min(MOST_HEAP) * planes).min(MOST_DEBTS);
        self.debts.clear();
        self.debts.resize(debts, self.price as u8);
    }

    /// Takes note that a search has ended at one of these splits. Its heap is past `BLOCK`.
    #[inline(always)]
    pub fn credit(&mut self, sample: Sample) {
        debug_assert!(sample.heap >= BLOCK);
        if sample.plane < self.planes
            && let Some(debt) = self.debts.get_mut(sample.heap * self.planes + sample.plane)
            && *debt > 0
        {
            let credit = (CREDIT + sample.heap / SPLITS_PER_CREDIT).min(self.price - 1);
            *debt = debt.saturating_sub(credit as u8);
            if *debt == 0 {
                self.chosen.push(sample);
            }
        }
    }
}
