//! Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use lastmove::Budget;
use signal_hook::consts::SIGINT;
use signal_hook::flag;

use crate::failure::Status;

/// While this listens, a first Ctrl-C stops the search and a second ends the process.
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    pub fn listen() -> Self {
        let is_set = Arc::new(AtomicBool::new(false));
        // Without handlers Ctrl-C just ends the process, which is no reason to refuse the job.
        let _ = flag::register_conditional_shutdown(
            SIGINT,
            Status::Interrupted as i32,
            Arc::clone(&is_set),
        );
        let _ = flag::register(SIGINT, Arc::clone(&is_set));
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
