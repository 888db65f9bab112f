//! The budget of a run: its options, Ctrl-C, and the progress line.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use lastmove::Budget;
use signal_hook::consts::SIGINT;

use crate::args::Request;
use crate::failure::Status;

/// Goes back to the start of the terminal's line and clears it.
const WIPE: &str = "\r\x1b[K";

pub struct Limits {
    budget: Budget,
    interrupted: Arc<AtomicBool>,
    /// When the progress line was drawn, if it is on the screen.
    drawn: Arc<Mutex<Option<Instant>>>,
}

/// What a first Ctrl-C does from now on. A second always ends the process.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CtrlC {
    StopsSearch,
    Ends,
}

impl Limits {
    pub fn new(request: &Request, ctrl_c: CtrlC) -> Self {
        let interrupted = Arc::new(AtomicBool::new(false));
        let ends = if ctrl_c == CtrlC::Ends {
            Arc::new(AtomicBool::new(true))
        } else {
            Arc::clone(&interrupted)
        };
        // Without handlers Ctrl-C just ends the process, which is no reason to refuse the job.
        let _ = signal_hook::flag::register_conditional_shutdown(
            SIGINT,
            Status::Interrupted as i32,
            ends,
        );
        let _ = signal_hook::flag::register(SIGINT, Arc::clone(&interrupted));
        let threads = request.threads.map_or_else(
            || std::thread::available_parallelism().map_or(1, usize::from),
            usize::from,
        );
        let budget = Budget::default()
            .memory(request.memory)
            .threads(threads)
            .stop_flag(Arc::clone(&interrupted));
        Self {
            budget,
            interrupted,
            drawn: Arc::default(),
        }
    }

    /// A budget whose time starts now.
    pub fn quiet_budget(&self, timeout: Option<Duration>) -> Budget {
        timeout
            .into_iter()
            .fold(self.budget.clone(), Budget::timeout)
    }

    /// The same, which shows progress on a terminal.
    pub fn budget(&self, timeout: Option<Duration>) -> Budget {
        let budget = self.quiet_budget(timeout);
        if !io::stderr().is_terminal() {
            return budget;
        }
        let (began, drawn) = (Instant::now(), Arc::clone(&self.drawn));
        budget.progress(move |decided, total| {
            let Ok(mut drawn) = drawn.try_lock() else { return };
            if drawn.unwrap_or(began).elapsed() >= Duration::from_millis(250) {
                let seconds = began.elapsed().as_secs();
                let _ = write!(
                    io::stderr(),
                    "{WIPE}{decided} of {total} decided after {seconds} s; Ctrl-C prints what is proved"
                );
                *drawn = Some(Instant::now());
            }
        })
    }

    pub fn wipe_progress(&self) {
        if self
            .drawn
            .lock()
            .is_ok_and(|mut drawn| drawn.take().is_some())
        {
            let _ = write!(io::stderr(), "{WIPE}");
        }
    }

    pub fn status(&self, all_known: bool) -> Status {
        match (self.interrupted.load(Ordering::Relaxed), all_known) {
            (true, _) => Status::Interrupted,
            (false, true) => Status::Answered,
            (false, false) => Status::Unknown,
        }
    }
}
