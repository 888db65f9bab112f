//! A move with more to say than the position after it.

use lastmove::rules::adapter::{Fault, Value};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use pyo3::{PyTraverseError, PyVisit};

use crate::errors::rules_error;
use crate::value::with_value;

/// A field of a move, as the adapter judges it.
fn checked<T>(object: &Bound<PyAny>, read: impl FnOnce(Value) -> Result<T, Fault>) -> PyResult<T> {
    with_value(object, read)?.map_err(|fault| rules_error(object.py(), &fault.to_string()))
}

struct Points(i64);

impl FromPyObject<'_, '_> for Points {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        checked(&object, |value| match value {
            // In Python, a boolean is an integer.
            Value::Boolean(truth) => Ok(Self(truth.into())),
            value => value.as_points().map(Self),
        })
    }
}

struct Again(bool);

impl FromPyObject<'_, '_> for Again {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        checked(&object, |value| value.as_again().map(Self))
    }
}

/// A move of your own game that has more to say than the position `to` that it leads to.
///
/// `name` is what answers call it and what `play` takes. `points` go to its maker, in a scored
/// game. With `again`, the same player moves next. `parts`, in place of `to`, are several games
/// that it leaves side by side.
#[pyclass(frozen, get_all, module = "lastmove")]
pub struct Move {
    pub to: Option<Py<PyAny>>,
    pub name: Option<Py<PyAny>>,
    pub points: i64,
    pub again: bool,
    pub parts: Option<Py<PyTuple>>,
}

impl Move {
    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (&self.to, &self.name, self.points, self.again, &self.parts).into_pyobject(py)
    }
}

#[pymethods]
impl Move {
    #[new]
    #[pyo3(signature = (to=None, name=None, points=Points(0), again=Again(false), *, parts=None), text_signature = "(to=None, name=None, points=0, again=False, *, parts=None)")]
    fn new(
        to: Option<Py<PyAny>>,
        name: Option<Py<PyAny>>,
        points: Points,
        again: Again,
        parts: Option<Bound<PyAny>>,
    ) -> PyResult<Self> {
        if to.is_some() == parts.is_some() {
            return Err(PyTypeError::new_err("a Move takes either `to` or `parts`"));
        }
        let as_tuple = |parts: Bound<PyAny>| {
            let items: PyResult<Vec<_>> = parts.try_iter()?.collect();
            PyTuple::new(parts.py(), items?).map(Bound::unbind)
        };
        Ok(Self {
            to,
            name,
            points: points.0,
            again: again.0,
            parts: parts.map(as_tuple).transpose()?,
        })
    }

    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        let mut fields = Vec::new();
        for field in ["to", "parts", "name", "points", "again"] {
            let value = this.getattr(field)?;
            let is_default =
                value.is_none() || (matches!(field, "points" | "again") && !value.is_truthy()?);
            if !is_default {
                fields.push(format!("{field}={}", value.repr()?));
            }
        }
        Ok(format!("Move({})", fields.join(", ")))
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        self.fields(py)?.eq(other.fields(py)?)
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        self.fields(py)?.hash()
    }

    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        visit.call(&self.to)?;
        visit.call(&self.name)?;
        visit.call(&self.parts)
    }
}
