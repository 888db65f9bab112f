//! A Python object as a position.

use std::hash::{Hash, Hasher};

use lastmove::rules::Integers;
use lastmove::rules::adapter::{Fault, Value};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::callbacks::{Failure, infallible};
use crate::key::{Fidelity, Key, take_object};

#[derive(Debug)]
pub struct Position {
    key: Key,
    /// A copy, as tables keep them, has none if the key is whole.
    object: Option<Py<PyAny>>,
}

impl Position {
    #[inline]
    pub fn new(object: Bound<PyAny>) -> Result<Self, Failure> {
        if object.is_none() {
            return Err(Value::Nothing
                .is_not("a position is anything hashable")
                .into());
        }
        match Key::of(&object) {
            Ok(key) => Ok(Self {
                key,
                object: Some(object.unbind()),
            }),
            Err(error) => Err(explained(error, object.py())),
        }
    }

    #[inline]
    pub fn of_integers(integers: Integers) -> Self {
        Self {
            key: Key::of_integers(integers),
            object: None,
        }
    }

    #[inline(always)]
    pub fn integers(&self) -> Option<Integers> {
        self.key.integers()
    }

    #[inline]
    pub fn fidelity(&self) -> Fidelity {
        self.key.fidelity
    }

    #[inline]
    pub fn key_len(&self) -> usize {
        self.key.bytes.len()
    }

    /// Whether both are the very same object, of a kind that could be changed in place.
    #[inline]
    pub fn is_same_object(&self, other: &Self) -> bool {
        let objects = self.object.as_ref().zip(other.object.as_ref());
        self.fidelity() >= Fidelity::Hash && objects.is_some_and(|(own, others)| own.is(others))
    }

    /// Fails if the object is no longer what it was when it became a position.
    #[inline(always)]
    pub fn refuse_if_changed(&self, py: Python<'_>) -> Result<(), Failure> {
        if self.fidelity() < Fidelity::Hash {
            return Ok(());
        }
        self.refuse_another_key(py)
    }

    fn refuse_another_key(&self, py: Python<'_>) -> Result<(), Failure> {
        if Key::of(&self.object(py)?)?.bytes != self.key.bytes {
            return Err(changed_in_place().into());
        }
        Ok(())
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
fn explained(error: PyErr, py: Python<'_>) -> Failure {
    if !error.is_instance_of::<PyTypeError>(py) || error.traceback(py).is_some() {
        return error.into();
    }
    let advice = "use a tuple, or a lastmove.Move for a move with more to say";
    Fault::misfit(format!(
        "a position must be hashable ({}); {advice}",
        error.value(py)
    ))
    .into()
}

#[cold]
pub fn changed_in_place() -> Fault {
    Fault::misfit(
        "the rules have changed a position in place; each move must lead to a new object, and leave the old one as it is",
    )
}

/// Calls a function of the package's `_contents`.
fn contents<'py>(name: &str, argument: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    static MODULE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let py = argument.py();
    let module =
        MODULE.get_or_try_init(py, || py.import("lastmove._contents").map(Bound::unbind))?;
    module.bind(py).call_method1(name, (argument,))
}

/// Of an object's attributes, and of the objects that those lead to.
pub fn deep_digest(object: &Bound<PyAny>) -> PyResult<i64> {
    contents("deep_digest", object)?.extract()
}

/// The attributes of objects that equal only themselves, whose hashes would show no change.
#[derive(Default)]
pub struct Snapshots<'py>(Vec<Bound<'py, PyAny>>);

impl<'py> Snapshots<'py> {
    #[inline]
    pub fn add(&mut self, position: &Position, py: Python<'py>) -> PyResult<()> {
        if position.fidelity() == Fidelity::Identity {
            self.0.push(contents("snapshot", &position.object(py)?)?);
        }
        Ok(())
    }

    #[inline(always)]
    pub fn refuse_changes(&self) -> Result<(), Failure> {
        self.0.iter().try_for_each(refuse_change)
    }
}

#[cold]
fn refuse_change(snapshot: &Bound<PyAny>) -> Result<(), Failure> {
    if contents("has_changed", snapshot)?.is_truthy()? {
        return Err(changed_in_place().into());
    }
    Ok(())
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
            && (self.key.fidelity < Fidelity::Hash || infallible(objects_are_equal))
    }
}

impl Eq for Position {}

impl Hash for Position {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write(&self.key.bytes);
    }
}
