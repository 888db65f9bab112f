//! How threads that judge different moves tell each other what they have proved.
//!
//! Each has a memo of its own, which it reads without a lock. Only costly verdicts are passed on.

use std::sync::{Arc, Mutex, PoisonError};

use super::memo::{FragmentKey, FragmentMemo};
use crate::question::meter::Meter;

/// A fragment with fewer fits is about as quickly searched again as passed on.
pub(super) const LEAST_FITS: usize = 32;

/// Past this, each thread keeps its verdicts to itself.
const MOST_VERDICTS: usize = 1 << 18;

/// One reader's view. A clone is another reader of the same verdicts.
#[derive(Clone, Default)]
pub(super) struct Bulletin {
    /// Fragments, with whether the mover wins.
    verdicts: Arc<Mutex<Vec<(FragmentKey, bool)>>>,
    read: usize,
}

impl Bulletin {
    /// Posts a verdict, if there is one, and adds to the memo those that others have posted.
    pub fn exchange(
        &mut self,
        own: Option<(FragmentKey, bool)>,
        memo: &mut FragmentMemo,
        meter: &Meter,
    ) {
        let mut verdicts = self.verdicts.lock().unwrap_or_else(PoisonError::into_inner);
        let news = verdicts[self.read..].to_vec();
        if verdicts.len() < MOST_VERDICTS {
            verdicts.extend(own);
        }
        self.read = verdicts.len();
        drop(verdicts);
        for (key, wins) in news {
            memo.remember(key, wins, meter);
        }
    }
}
