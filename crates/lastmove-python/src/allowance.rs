//! The limits of one question, and its watch for Ctrl-C and for progress.

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use lastmove::{Budget, Progress};
use lastmove_app::error::Result;
use lastmove_app::limits::{self, Limits};
use lastmove_app::options::Options;
use lastmove_app::options::numbers::Size;
use lastmove_host::memory;
use pyo3::exceptions::PyStopIteration;
use pyo3::prelude::*;

use crate::callbacks;

/// Each look takes the interpreter's lock, for which a busy thread may make it wait 5 ms.
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

/// The limits as JSON, and what to tell of progress.
#[derive(FromPyObject)]
pub struct Allowance(String, Option<Py<PyAny>>);

pub struct Allowed {
    pub limits: Limits,
    /// Its time has begun.
    pub budget: Budget,
    pub memory: Size,
}

impl Allowance {
    pub fn begin(self) -> Result<Allowed> {
        let Self(limits, progress) = self;
        let limits = read_limits(&limits)?;
        let memory = memory::allowed(&limits);
        let budget = limits.budget().memory(memory.0).watch(watcher(progress));
        Ok(Allowed {
            limits,
            budget,
            memory,
        })
    }
}

/// For work beside a search, which only Ctrl-C ends.
pub fn unlimited() -> Budget {
    Budget::default().watch(watcher(None))
}

/// The least cost of a fact that is sent, and the function that swaps messages.
#[derive(FromPyObject)]
pub struct PythonRelay(u32, Py<PyAny>);

impl PythonRelay {
    pub fn attach(self, budget: Budget) -> Budget {
        let Self(least_nodes, swap) = self;
        budget.relay(least_nodes, move |message| {
            let heard = callbacks::fallible(|py| Ok(swap.call1(py, (message,))?.extract(py)?));
            heard.unwrap_or_default()
        })
    }
}

pub fn read_limits(text: &str) -> Result<Limits> {
    let options = Options::from_json(serde_json::from_str(text)?, limits::OPTIONS, "a search")?;
    Ok(Limits::of(&options))
}

/// Only the thread that asks calls Python: signals reach no other, and it takes part in every search.
fn watcher(progress: Option<Py<PyAny>>) -> impl Fn(&Progress) -> ControlFlow<()> + Send + Sync {
    let asker = thread::current().id();
    let first_wait = if progress.is_some() {
        Duration::ZERO
    } else {
        BETWEEN_LOOKS
    };
    let next_look = Mutex::new(Instant::now() + first_wait);
    move |state| {
        if thread::current().id() != asker {
            return ControlFlow::Continue(());
        }
        let mut next_look = next_look.lock().unwrap_or_else(PoisonError::into_inner);
        if Instant::now() < *next_look {
            return ControlFlow::Continue(());
        }
        let flow = Python::attach(|py| match look(py, progress.as_ref(), state) {
            Ok(()) => ControlFlow::Continue(()),
            Err(error) if error.is_instance_of::<PyStopIteration>(py) => ControlFlow::Break(()),
            Err(error) => {
                callbacks::hold(error);
                ControlFlow::Break(())
            }
        });
        *next_look = Instant::now() + BETWEEN_LOOKS;
        flow
    }
}

fn look(py: Python<'_>, progress: Option<&Py<PyAny>>, state: &Progress) -> PyResult<()> {
    py.check_signals()?;
    if let Some(progress) = progress {
        progress.call1(py, (state.decided, state.total, state.nodes, state.memory))?;
    }
    Ok(())
}
