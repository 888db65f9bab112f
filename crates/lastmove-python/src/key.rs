//! The contents of a Python object as a few bytes.
//!
//! The search learns its order of moves from the bytes that a position hashes, so each cell of a
//! board should have a place of its own in them. Bytes are also compared without calling Python.

use lastmove::rules::Integers;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyBytes, PyFrozenSet, PyInt, PyString, PyTuple};
use smallvec::SmallVec;

use crate::value::as_foreign_integer;

/// What begins a value. A byte below all these is the integer itself.
#[derive(Clone, Copy)]
enum Mark {
    Long = 0xf6,
    Wide,
    None,
    Text,
    Bytes,
    Tuple,
    Integers,
    Cells,
    Hash,
}

/// Tuples that lie deeper are taken by their hash.
const MOST_DEPTH: usize = 8;

/// A set is spelled if its members are integers below the square of this, or pairs of them below it.
const SIDE: usize = 16;

/// About what Python takes for a small object, for a member of a set, and for an object of unknown kind.
const SMALL_BYTES: usize = 40;
const MEMBER_BYTES: usize = 48;
const OTHER_BYTES: usize = 400;

/// How much the bytes say of the object, from most to least.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fidelity {
    /// All: it can be made again from them.
    #[default]
    Whole,
    /// Objects with the same bytes are equal.
    Equality,
    /// A part is known only by its hash.
    Hash,
    /// A part equals only itself.
    Identity,
}

#[derive(Debug, Default)]
pub struct Key {
    pub bytes: SmallVec<[u8; 40]>,
    pub fidelity: Fidelity,
    /// An estimate of the object's own memory.
    pub object_bytes: u32,
}

impl Key {
    #[inline]
    pub fn of(object: &Bound<PyAny>) -> PyResult<Self> {
        if object.is_exact_instance_of::<PyInt>()
            && let Ok(number) = object.extract()
        {
            return Ok(Self::of_integer(number));
        }
        let mut key = Self::default();
        key.put(object, 0)?;
        Ok(key)
    }

    /// The same bytes as `put_integer` gives. A key that is written in one piece is quicker to move.
    #[inline(always)]
    fn of_integer(number: i64) -> Self {
        let (word, len, object_bytes) = match number {
            0.. if number < Mark::Long as i64 => (number as u128, 1, 0),
            _ => (
                u128::from(number as u64) << 8 | Mark::Long as u128,
                9,
                SMALL_BYTES as u32,
            ),
        };
        let mut bytes = [0; _];
        bytes[..size_of::<u128>()].copy_from_slice(&word.to_le_bytes());
        Self {
            bytes: SmallVec::from_buf_and_len(bytes, len),
            fidelity: Fidelity::Whole,
            object_bytes,
        }
    }

    #[inline]
    pub fn of_integers(integers: Integers) -> Self {
        if integers.len == 0 {
            return Self::of_integer(integers.items[0]);
        }
        let mut key = Self::default();
        key.put_heading(Mark::Tuple, integers.len, size_of::<usize>());
        for &number in integers.as_slice() {
            key.put_integer(number);
        }
        key
    }

    /// Only a plain integer or a plain tuple can be made again from them.
    #[inline(always)]
    pub fn integers(&self) -> Option<Integers> {
        let bytes = &mut &self.bytes[..];
        let next = |bytes: &mut &[u8]| (bytes[0] <= Mark::Long as u8).then(|| take_integer(bytes));
        if self.fidelity != Fidelity::Whole {
            return None;
        }
        if bytes[0] != Mark::Tuple as u8 {
            return next(bytes).map(Integers::single);
        }
        take(bytes, 1);
        Integers::tuple(take_integer(bytes) as usize, || next(bytes))
    }

    fn put(&mut self, object: &Bound<PyAny>, depth: usize) -> PyResult<()> {
        if object.is_exact_instance_of::<PyInt>()
            && let Ok(number) = object.extract::<i64>()
        {
            self.put_integer(number);
        } else if let Ok(text) = object.cast_exact::<PyString>()
            && let Ok(text) = text.to_str()
        {
            self.put_bytes(Mark::Text, text.as_bytes());
        } else if depth < MOST_DEPTH
            && let Some(items) = as_tuple(object)?
        {
            if !items.is_exact_instance_of::<PyTuple>() {
                self.lower(Fidelity::Equality);
            }
            self.put_heading(Mark::Tuple, items.len(), size_of::<usize>());
            for item in items.iter_borrowed() {
                self.put(&item, depth + 1)?;
            }
        } else {
            self.put_rare(object)?;
        }
        Ok(())
    }

    fn put_rare(&mut self, object: &Bound<PyAny>) -> PyResult<()> {
        if object.is_none() {
            self.bytes.push(Mark::None as u8);
            return Ok(());
        }
        self.lower(Fidelity::Equality);
        if let Ok(truth) = object.cast::<PyBool>() {
            self.put_integer(truth.is_true().into());
        } else if object.is_exact_instance_of::<PyInt>()
            && let Ok(number) = object.extract::<i128>()
        {
            self.put_bytes(Mark::Wide, &number.to_le_bytes());
        } else if let Ok(bytes) = object.cast_exact::<PyBytes>() {
            self.put_bytes(Mark::Bytes, bytes.as_bytes());
        } else if let Ok(set) = object.cast_exact::<PyFrozenSet>()
            && let Some((mark, bits)) = bits_of(set)
        {
            let used = bits
                .iter()
                .rposition(|&byte| byte != 0)
                .map_or(0, |last| last + 1);
            self.put_bytes(mark, &bits[..used.next_multiple_of(size_of::<u64>())]);
            self.count(set.len() * MEMBER_BYTES);
        } else if let Some(integer) = as_foreign_integer(object)? {
            self.put(&integer, 0)?;
        } else {
            self.put_bytes(Mark::Hash, &object.hash()?.to_le_bytes());
            self.count(OTHER_BYTES);
            self.lower(Fidelity::Hash);
            if is_hashed_by_identity(object)? {
                self.lower(Fidelity::Identity);
            }
        }
        Ok(())
    }

    #[inline]
    fn put_integer(&mut self, number: i64) {
        if (0..Mark::Long as i64).contains(&number) {
            self.bytes.push(number as u8);
        } else {
            self.bytes.push(Mark::Long as u8);
            self.bytes.extend_from_slice(&number.to_le_bytes());
            self.count(SMALL_BYTES);
        }
    }

    #[inline]
    fn put_heading(&mut self, mark: Mark, len: usize, bytes_per_item: usize) {
        self.bytes.push(mark as u8);
        self.put_integer(len as i64);
        // Python shares its single letters.
        if len > 1 {
            self.count(SMALL_BYTES + len * bytes_per_item);
        }
    }

    #[inline]
    fn put_bytes(&mut self, mark: Mark, bytes: &[u8]) {
        self.put_heading(mark, bytes.len(), 1);
        self.bytes.extend_from_slice(bytes);
    }

    #[inline]
    fn lower(&mut self, fidelity: Fidelity) {
        self.fidelity = self.fidelity.max(fidelity);
    }

    #[inline]
    fn count(&mut self, bytes: usize) {
        self.object_bytes = self
            .object_bytes
            .saturating_add(bytes.try_into().unwrap_or(u32::MAX));
    }
}

fn is_hashed_by_identity(object: &Bound<PyAny>) -> PyResult<bool> {
    static OF_OBJECT: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let py = object.py();
    let hash = pyo3::intern!(py, "__hash__");
    let of_object = OF_OBJECT.get_or_try_init(py, || {
        py.get_type::<PyAny>().getattr(hash).map(Bound::unbind)
    })?;
    Ok(object.get_type().getattr(hash)?.is(of_object))
}

/// Makes the object that some bytes of [`Fidelity::Whole`] begin with, and goes past it.
pub fn take_object<'py>(py: Python<'py>, bytes: &mut &[u8]) -> PyResult<Bound<'py, PyAny>> {
    let mark = bytes[0];
    if mark <= Mark::Long as u8 {
        return take_integer(bytes).into_bound_py_any(py);
    }
    take(bytes, 1);
    if mark == Mark::None as u8 {
        return Ok(py.None().into_bound(py));
    }
    let len = take_integer(bytes) as usize;
    if mark == Mark::Text as u8 {
        return Ok(PyString::from_bytes(py, take(bytes, len))?.into_any());
    }
    debug_assert_eq!(mark, Mark::Tuple as u8);
    let mut items = SmallVec::<[_; 16]>::with_capacity(len);
    for _ in 0..len {
        items.push(take_object(py, bytes)?);
    }
    Ok(PyTuple::new(py, items)?.into_any())
}

#[inline]
fn take<'a>(bytes: &mut &'a [u8], len: usize) -> &'a [u8] {
    bytes.split_off(..len).expect("a value was spelled whole")
}

#[inline]
fn take_integer(bytes: &mut &[u8]) -> i64 {
    let first = take(bytes, 1)[0];
    if first != Mark::Long as u8 {
        return first.into();
    }
    let mut long = [0; 8];
    long.copy_from_slice(take(bytes, 8));
    i64::from_le_bytes(long)
}

/// A tuple, or a named one: anything that is compared as tuples are.
#[inline]
fn as_tuple<'a, 'py>(object: &'a Bound<'py, PyAny>) -> PyResult<Option<&'a Bound<'py, PyTuple>>> {
    if let Ok(items) = object.cast_exact() {
        return Ok(Some(items));
    }
    let Ok(items) = object.cast() else {
        return Ok(None);
    };
    let equality = pyo3::intern!(object.py(), "__eq__");
    let of_tuples = object.py().get_type::<PyTuple>().getattr(equality)?;
    Ok(object
        .get_type()
        .getattr(equality)?
        .is(&of_tuples)
        .then_some(items))
}

/// A bit for each member, if all are small integers or all are cells of a small board.
fn bits_of(set: &Bound<PyFrozenSet>) -> Option<(Mark, [u8; SIDE * SIDE / 8])> {
    let below = |object: &Bound<PyAny>, end: usize| {
        let number = match object.cast_exact::<PyInt>() {
            Ok(number) => number.extract::<usize>().ok()?,
            Err(_) => as_foreign_integer(object).ok()??.extract().ok()?,
        };
        (number < end).then_some(number)
    };
    let mut bits = [0; SIDE * SIDE / 8];
    let mut cells = 0;
    for member in set {
        let index = match member.cast_exact::<PyTuple>() {
            Ok(pair) if pair.len() == 2 => {
                cells += 1;
                below(&pair.get_item(0).ok()?, SIDE)? * SIDE + below(&pair.get_item(1).ok()?, SIDE)?
            }
            _ => below(&member, SIDE * SIDE)?,
        };
        bits[index / 8] |= 1 << (index % 8);
    }
    match cells {
        0 => Some((Mark::Integers, bits)),
        _ => (cells == set.len()).then_some((Mark::Cells, bits)),
    }
}
