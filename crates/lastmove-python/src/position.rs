//! A Python object as a position.

use std::hash::{Hash, Hasher};

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::callbacks::infallible;
use crate::errors::rules_error;
use crate::key::{Fidelity, Key, take_object};

#[derive(Debug)]
pub struct Position {
    key: Key,
    /// A copy, as tables keep them, has none if the key is whole.
    object: Option<Py<PyAny>>,
}

impl Position {
    #[inline]
    pub fn new(object: Bound<PyAny>) -> PyResult<Self> {
        match Key::of(&object) {
            Ok(key) => Ok(Self {
                key,
                object: Some(object.unbind()),
            }),
            Err(error) => Err(explained(error, object.py())),
        }
    }

    #[inline]
    pub fn object<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match &self.object {
            Some(object) => Ok(object.bind(py).clone()),
            None => take_object(py, &mut &self.key.bytes[..]),
        }
    }

    #[inline]
    pub fn heap_bytes(&self) -> usize {
        let Key {
            bytes,
            object_bytes,
            ..
        } = &self.key;
        let of_object = if self.object.is_some() {
            *object_bytes as usize
        } else {
            0
        };
        of_object + if bytes.spilled() { bytes.capacity() } else { 0 }
    }
}

/// An error without a traceback is the interpreter's own, and not from the user's `__hash__`.
#[cold]
fn explained(error: PyErr, py: Python<'_>) -> PyErr {
    if !error.is_instance_of::<PyTypeError>(py) || error.traceback(py).is_some() {
        return error;
    }
    let advice = "use a tuple, or a lastmove.Move for a move with more to say";
    rules_error(
        py,
        &format!(
            "a position must be hashable ({}); {advice}",
            error.value(py)
        ),
    )
}

impl Clone for Position {
    #[inline]
    fn clone(&self) -> Self {
        let needed = self
            .object
            .as_ref()
            .filter(|_| self.key.fidelity != Fidelity::Whole);
        Self {
            key: Key {
                bytes: self.key.bytes.as_slice().into(),
                ..self.key
            },
            object: needed.map(|object| Python::attach(|py| object.clone_ref(py))),
        }
    }
}

impl PartialEq for Position {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let objects_are_equal = |py: Python<'_>| {
            let (own, others) = (self.object(py)?, other.object(py)?);
            Ok(own.is(&others) || own.eq(others)?)
        };
        self.key.bytes == other.key.bytes
            && (self.key.fidelity != Fidelity::Hash || infallible(objects_are_equal))
    }
}

impl Eq for Position {}

impl Hash for Position {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write(&self.key.bytes);
    }
}
