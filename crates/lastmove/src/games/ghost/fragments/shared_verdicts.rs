//! Lets threads that judge different moves share what they have proved.
//!
//! Each has a memo of its own, which it reads without a lock. Only costly verdicts are passed on.

use std::sync::{Arc, Mutex, PoisonError};

use super::memo::{FragmentKey, FragmentMemo};
use super::tuning;
use crate::question::Meter;

/// One reader's view. A clone is another reader of the same verdicts.
#[derive(Clone, Default)]
pub(super) struct SharedVerdicts {
    /// Fragments, with whether the mover wins.
    verdicts: Arc<Mutex<Vec<(FragmentKey, bool)>>>,
    read: usize,
}

impl SharedVerdicts {
    /// Shares a verdict, if there is one, and adds to the memo those that others have shared.
    pub fn exchange(
        &mut self,
        own: Option<(FragmentKey, bool)>,
        memo: &mut FragmentMemo,
        meter: &Meter,
    ) {
        let mut verdicts = self.verdicts.lock().unwrap_or_else(PoisonError::into_inner);
        let news = verdicts[self.read..].to_vec();
        if verdicts.len() < tuning::MOST_SHARED_VERDICTS {
            verdicts.extend(own);
        }
        self.read = verdicts.len();
        drop(verdicts);
        for (key, wins) in news {
            memo.remember(key, wins, meter);
        }
    }
}
