//! Carries an exception from the user's code past the solver, which has errors of its own.

use std::cell::RefCell;
use std::panic::resume_unwind;

use lastmove::rules::adapter::Fault;
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;

thread_local! {
    /// Python is called only on the thread that has asked the question.
    static RAISED: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

/// Keeps an exception for the end of the question, unless an earlier one waits.
pub fn hold(error: PyErr) {
    let first = RAISED.take().unwrap_or(error);
    RAISED.set(Some(first));
}

pub fn take() -> Option<PyErr> {
    RAISED.take()
}

/// Why a call of Python has failed.
pub enum Failure {
    Raised(PyErr),
    Fault(Fault),
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self::Raised(error)
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

/// Calls Python where the solver can fail. Once an exception waits, every such call fails.
#[inline]
pub fn fallible<T>(call: impl FnOnce(Python<'_>) -> Result<T, Failure>) -> Result<T, Fault> {
    if RAISED.with_borrow(Option::is_none) {
        match Python::attach(call) {
            Ok(value) => return Ok(value),
            Err(Failure::Fault(fault)) => return Err(fault),
            Err(Failure::Raised(error)) => hold(error),
        }
    }
    Err(lastmove::Error::Rules("the rules have raised an exception".into()).into())
}

/// Does some work that calls Python, though an exception may be waiting. That goes on waiting.
pub fn despite_exception<T>(work: impl FnOnce() -> T) -> T {
    let waiting = take();
    let done = work();
    if waiting.is_some() {
        RAISED.set(waiting);
    }
    done
}

/// Calls Python where the solver cannot fail. After Ctrl-C the call is made again. Any other
/// exception unwinds the solver, which is then made afresh, so that it keeps nothing wrong.
#[inline]
pub fn infallible<T>(call: impl Fn(Python<'_>) -> PyResult<T>) -> T {
    Python::attach(|py| {
        loop {
            let error = match call(py) {
                Ok(value) => return value,
                Err(error) => error,
            };
            let can_go_on = error.is_instance_of::<PyKeyboardInterrupt>(py)
                && RAISED.with_borrow(Option::is_none);
            hold(error);
            if !can_go_on {
                resume_unwind(Box::new(()));
            }
        }
    })
}
