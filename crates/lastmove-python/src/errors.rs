//! Turns errors and panics into the package's exceptions.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use lastmove::{Message, Reading};
use lastmove_app::error::{Error, FileFault, Result};
use lastmove_app::view::escape;
use pyo3::exceptions::{PyException, PyMemoryError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::{callbacks, memory};

const NO_MEMORY: &str =
    "the system has no more memory for lastmove; a lower `memory` stops a search sooner";

/// Does some work that may fail or panic. An exception of the user's own code comes before both.
pub fn guarded<T>(py: Python<'_>, work: impl FnOnce() -> Result<T>) -> PyResult<T> {
    let ended = catch_unwind(AssertUnwindSafe(work));
    let raised = callbacks::take();
    match (ended, raised) {
        (Err(_), _) if memory::recover() => Err(PyMemoryError::new_err(NO_MEMORY)),
        // Rules that fail on a saved position are not those that it was saved under.
        (Ok(Err(error)), Some(raised))
            if is_refused_search(&error) && raised.is_instance_of::<PyException>(py) =>
        {
            let refusal = of_error(py, &error)?;
            refusal.set_cause(py, Some(raised));
            Err(refusal)
        }
        (_, Some(raised)) => Err(raised),
        (Ok(Ok(value)), None) => Ok(value),
        (Ok(Err(error)), None) => Err(of_error(py, &error)?),
        (Err(panic), None) => Err(of_panic(py, &*panic)?),
    }
}

fn is_refused_search(error: &Error) -> bool {
    match error {
        Error::File { fault, .. } => *fault == FileFault::NotSaved,
        _ => matches!(error, Error::Game(lastmove::Error::Saved(_))),
    }
}

pub fn rules_error(py: Python<'_>, message: &str) -> PyErr {
    exception("RulesError", message, &PyDict::new(py)).unwrap_or_else(|error| error)
}

fn exception(class: &str, message: &str, details: &Bound<PyDict>) -> PyResult<PyErr> {
    let class = details.py().import("lastmove._errors")?.getattr(class)?;
    let instance = class.call((escape::message(message),), Some(details))?;
    Ok(PyErr::from_value(instance))
}

fn of_panic(py: Python<'_>, panic: &(dyn Any + Send)) -> PyResult<PyErr> {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    let cause = formatted.or(panic.downcast_ref::<&str>().copied());
    let cause = cause.unwrap_or("of no known cause");
    let message = format!("a fault in lastmove: {cause}");
    exception("InternalError", &message, &PyDict::new(py))
}

fn of_error(py: Python<'_>, error: &Error) -> PyResult<PyErr> {
    let details = PyDict::new(py);
    let in_file = |name: &str, line: Option<usize>, cause: &str| {
        details.set_item("file", name)?;
        details.set_item("line", line)?;
        details.set_item("cause", escape::message(cause))
    };
    let illegal = |text: &str, cause: &str, nearest: &[String]| {
        details.set_item("text", text)?;
        details.set_item("cause", escape::message(cause))?;
        details.set_item("nearest", nearest)
    };
    let class = match error {
        Error::Usage(_) => "RulesError",
        Error::File { name, cause, fault } => {
            let (class, line) = match *fault {
                FileFault::Missing => ("MissingFile", None),
                FileFault::Unusable => ("InputError", None),
                FileFault::NotSaved => ("SaveError", None),
                FileFault::Refuted { line } => ("ProofError", line),
            };
            in_file(name, line, cause)?;
            class
        }
        Error::Game(lastmove::Error::Input {
            name, line, cause, ..
        }) => {
            in_file(name, *line, cause)?;
            details.set_item("readings", readings(py, cause)?)?;
            "InputError"
        }
        Error::Game(lastmove::Error::Saved(cause)) => {
            in_file("<facts>", None, cause)?;
            "SaveError"
        }
        Error::Game(lastmove::Error::Start {
            text,
            cause,
            nearest,
            ..
        }) => {
            illegal(text, cause, nearest)?;
            "IllegalStart"
        }
        Error::Game(lastmove::Error::Move {
            text,
            cause,
            nearest,
            ..
        }) => {
            illegal(text, cause, nearest)?;
            "IllegalMove"
        }
        Error::Game(lastmove::Error::Limit(_) | lastmove::Error::Budget(_)) => "LimitError",
        Error::Game(_) => "RulesError",
    };
    exception(class, &error.to_string(), &details)
}

/// The description of each way to read a file, with the keywords that choose it.
fn readings<'py>(py: Python<'py>, cause: &Message) -> PyResult<Bound<'py, PyDict>> {
    let readings = PyDict::new(py);
    for Reading {
        description,
        option,
        ..
    } in cause.readings()
    {
        let keywords = PyDict::new(py);
        match &option.value {
            Some(value) => keywords.set_item(&option.name, value)?,
            None => keywords.set_item(&option.name, true)?,
        }
        readings.set_item(description, keywords)?;
    }
    Ok(readings)
}
