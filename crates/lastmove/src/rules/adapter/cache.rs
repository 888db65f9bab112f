//! The answers of `parts` and `canonical`. A position is met after many others, and a call is slow.

use std::hash::Hash;

use hashbrown::HashMap;

use super::call::Call;
use super::definition::Function;
use crate::question::Meter;

/// The answers may take 1/16 of a thread's memory.
const MEMORY_DIVISOR: usize = 16;

pub(super) struct Cache<P> {
    answers: [HashMap<P, Box<[P]>>; 2],
    pub bytes: usize,
    most_bytes: usize,
}

impl<P> Default for Cache<P> {
    fn default() -> Self {
        Self {
            answers: Default::default(),
            bytes: 0,
            most_bytes: 0,
        }
    }
}

fn index<P>(call: &Call<P>) -> usize {
    usize::from(call.function == Function::Canonical)
}

impl<P: Clone + Eq + Hash> Cache<P> {
    /// What a kept answer costs besides its positions, in a table that may be doubling.
    const BYTES_PER_ANSWER: usize = 4 * size_of::<(P, Box<[P]>)>();

    pub fn fit_into(&mut self, meter: &Meter) {
        self.most_bytes = meter.memory() / MEMORY_DIVISOR / meter.threads().max(1);
    }

    #[inline]
    pub fn get(&self, call: &Call<P>) -> Option<&[P]> {
        Some(self.answers[index(call)].get(call.position)?)
    }

    /// Keeps an answer, after dropping all if they have filled their share.
    pub fn keep(&mut self, call: &Call<P>, answer: &[P], heap_bytes: impl Fn(&P) -> usize) {
        if self.bytes > self.most_bytes {
            self.answers = Default::default();
            self.bytes = 0;
        }
        let owned: usize = answer.iter().chain([call.position]).map(heap_bytes).sum();
        self.bytes += Self::BYTES_PER_ANSWER + size_of_val(answer) + owned;
        self.answers[index(call)].insert(call.position.clone(), answer.into());
    }
}
