//! Learns which common splits would spare the most searching, so that the planes apply them too.
//!
//! The frequencies of values do not predict that. So each search for a value is credited to the
//! split that ends it, and a split with enough credit becomes a term.

use super::bundle::BLOCK;
use super::tuning;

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
        self.chosen
            .drain(..self.chosen.len() / tuning::DROPPED_SHARE);
        self.planes = planes;
        self.price = (heaps / tuning::HEAPS_PER_CREDIT).clamp(tuning::LEAST_PRICE, u8::MAX.into());
        let debts = (known.min(tuning::MOST_SAMPLED_HEAP) * planes).min(tuning::MOST_DEBTS);
        self.debts.clear();
        self.debts.resize(debts, self.price as u8);
    }

    /// Records that a search has ended at one of these splits. Its heap is past `BLOCK`.
    #[inline(always)]
    pub fn credit(&mut self, sample: Sample) {
        debug_assert!(sample.heap >= BLOCK);
        if sample.plane < self.planes
            && let Some(debt) = self.debts.get_mut(sample.heap * self.planes + sample.plane)
            && *debt > 0
        {
            let credit =
                (tuning::CREDIT + sample.heap / tuning::SPLITS_PER_CREDIT).min(self.price - 1);
            *debt = debt.saturating_sub(credit as u8);
            if *debt == 0 {
                self.chosen.push(sample);
            }
        }
    }
}
