//! Tells the threads of a search where the others are, so that they spread out.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

/// A power of two, far above the number of positions that are marked at one time.
const COUNTERS: usize = 1 << 14;

/// How many threads are searching each position, by its hash. It only steers the search, so a
/// collision does no harm. The default has no counters, and serves a thread that works alone.
#[derive(Debug, Default)]
pub(crate) struct BusyCounts(Vec<AtomicU8>);

impl BusyCounts {
    pub fn new() -> Self {
        Self((0..COUNTERS).map(|_| AtomicU8::new(0)).collect())
    }

    #[inline(always)]
    fn counter(&self, hash: u64) -> Option<&AtomicU8> {
        self.0.get(hash as usize % COUNTERS)
    }

    #[inline]
    pub fn mark(&self, hash: u64) {
        if let Some(counter) = self.counter(hash) {
            counter.fetch_add(1, Relaxed);
        }
    }

    #[inline]
    pub fn unmark(&self, hash: u64) {
        if let Some(counter) = self.counter(hash) {
            counter.fetch_sub(1, Relaxed);
        }
    }

    #[inline(always)]
    pub fn is_busy(&self, hash: u64) -> bool {
        self.counter(hash)
            .is_some_and(|counter| counter.load(Relaxed) > 0)
    }
}
