//! A Python object as a value that the adapter can judge.

use lastmove::rules::adapter::Value;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyInt, PyString, PyType};

pub fn with_value<T>(object: &Bound<PyAny>, read: impl FnOnce(Value) -> T) -> PyResult<T> {
    Ok(if object.is_none() {
        read(Value::Nothing)
    } else if let Ok(text) = object.cast::<PyString>() {
        read(Value::Text(text.to_string_lossy().as_bytes()))
    } else if object.is_exact_instance_of::<PyInt>()
        && let Ok(number) = object.extract()
    {
        read(Value::Integer(number))
    } else if let Ok(truth) = object.extract() {
        read(Value::Boolean(truth))
    } else if let Ok(number) = object.extract() {
        read(Value::Float(number))
    } else {
        read(Value::Other(&object.repr()?.to_string_lossy()))
    })
}

/// An integer of another library, such as numpy's, as Python's own.
pub fn as_foreign_integer<'py>(object: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyAny>>> {
    static INTEGRAL: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let py = object.py();
    let index = intern!(py, "__index__");
    // A subclass of `int` may have a meaning of its own.
    if object.is_instance_of::<PyInt>()
        || !object.hasattr(index)?
        || !object.is_instance(INTEGRAL.import(py, "numbers", "Integral")?)?
    {
        return Ok(None);
    }
    object.call_method0(index).map(Some)
}
