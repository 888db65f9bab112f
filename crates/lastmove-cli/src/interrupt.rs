//! Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Instant;

use lastmove::Budget;
use signal_hook::consts::SIGINT;
use signal_hook::{flag, low_level};

use crate::failure::Status;

/// `timeout` and some shells signal both the process and its group. No person is this quick.
const LEAST_MILLISECONDS_APART: u64 = 100;

/// While this listens, a first Ctrl-C stops the search and a second ends the process.
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    pub fn listen() -> Self {
        let is_set = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&is_set);
        let began = Instant::now();
        let first = AtomicU64::new(u64::MAX);
        let handler = move || {
            let now = began.elapsed().as_millis() as u64;
            if now.saturating_sub(first.fetch_min(now, Ordering::Relaxed))
                >= LEAST_MILLISECONDS_APART
            {
                low_level::exit(Status::Interrupted as i32);
            }
            flag.store(true, Ordering::Relaxed);
        };
        // SAFETY: the handler uses only atomics, the monotonic clock and `_exit`, all of which are
        // safe in a signal handler. The safe helpers cannot tell the time without a thread.
        let registered = unsafe { low_level::register(SIGINT, handler) };
        // Without a handler Ctrl-C just ends the process, which is no reason to refuse the job.
        drop(registered);
        Self(is_set)
    }

    pub fn stops(&self, budget: Budget) -> Budget {
        budget.stop_flag(Arc::clone(&self.0))
    }

    pub fn status(&self, is_answered: bool) -> Status {
        if self.0.load(Ordering::Relaxed) {
            Status::Interrupted
        } else if is_answered {
            Status::Answered
        } else {
            Status::Unknown
        }
    }
}

/// Makes the first Ctrl-C end the process.
pub fn end_at_once() {
    let always = Arc::new(AtomicBool::new(true));
    let _ = flag::register_conditional_shutdown(SIGINT, Status::Interrupted as i32, always);
}
