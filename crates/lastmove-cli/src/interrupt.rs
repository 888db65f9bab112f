//! Ctrl-C, and the other signals that ask a run to end.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicU64, Ordering};
use std::time::Instant;

use lastmove::Budget;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::low_level;

use crate::failure::Status;

/// `timeout` and some shells signal both the process and its group. No person is this quick.
const LEAST_MILLISECONDS_APART: u64 = 100;

/// While this listens, a first signal stops the search and a second ends the process.
#[derive(Clone)]
pub struct Interrupt {
    is_set: Arc<AtomicBool>,
    signal: Arc<AtomicI32>,
    /// When the first signal came, in milliseconds after `began`.
    first: Arc<AtomicU64>,
    began: Instant,
}

fn status_after(signal: c_int) -> Status {
    match signal {
        SIGINT => Status::Interrupted,
        _ => Status::Terminated,
    }
}

/// As under `nohup`, whose run must go on.
#[cfg(unix)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid action, and with no new one the call only writes the old.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

impl Interrupt {
    /// A run that has nothing to save lets SIGTERM, or the closing of its terminal, end it at once.
    pub fn listen(saves: bool) -> Self {
        let interrupt = Self {
            is_set: Arc::default(),
            signal: Arc::default(),
            first: Arc::new(AtomicU64::new(u64::MAX)),
            began: Instant::now(),
        };
        interrupt.listen_for(SIGINT);
        if saves {
            interrupt.listen_for(SIGTERM);
            #[cfg(unix)]
            if !is_ignored(libc::SIGHUP) {
                interrupt.listen_for(libc::SIGHUP);
            }
        }
        interrupt
    }

    fn listen_for(&self, signal: c_int) {
        let this = self.clone();
        let handler = move || {
            let now = this.began.elapsed().as_millis() as u64;
            let first = this.first.fetch_min(now, Ordering::Relaxed);
            if now.saturating_sub(first) >= LEAST_MILLISECONDS_APART {
                low_level::exit(status_after(signal) as i32);
            }
            this.signal.store(signal, Ordering::Relaxed);
            this.is_set.store(true, Ordering::Release);
        };
        // SAFETY: the handler uses only atomics, the monotonic clock and `_exit`, all of which are
        // safe in a signal handler. The safe helpers cannot tell the time without a thread.
        let registered = unsafe { low_level::register(signal, handler) };
        // Without a handler the signal just ends the process, which is no reason to refuse the job.
        drop(registered);
    }

    pub fn stops(&self, budget: Budget) -> Budget {
        budget.stop_flag(Arc::clone(&self.is_set))
    }

    /// How the run ends, if a signal has come.
    pub fn received(&self) -> Option<Status> {
        let is_set = self.is_set.load(Ordering::Acquire);
        is_set.then(|| status_after(self.signal.load(Ordering::Relaxed)))
    }

    pub fn status(&self, is_answered: bool) -> Status {
        let otherwise = if is_answered {
            Status::Answered
        } else {
            Status::Unknown
        };
        self.received().unwrap_or(otherwise)
    }
}
