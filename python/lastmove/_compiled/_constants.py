"""The data that compiled rules read from outside, as constants that numba can hold."""

from __future__ import annotations

import numbers
from typing import Any

import numpy

from ._faults import unsupported

# A longer tuple becomes an array, which is quicker to compile and to index.
_LONGEST_TUPLE = 128

_COLLECTIONS = (list, tuple, range, set, frozenset)


def frozen(value: Any, location: Any) -> Any:
    """A copy of the data as it is now. Anything that is no data stays what it is."""
    if isinstance(value, numbers.Integral) and not isinstance(value, bool):
        if not -(2**63) <= int(value) < 2**63:
            raise unsupported(f"{value} does not fit the 64 bits of compiled rules", location)
        return int(value)
    if isinstance(value, numpy.ndarray) and value.dtype.kind in "iu":
        frozen(int(value.max(initial=0)), location)
        return value.astype(numpy.int64)
    if isinstance(value, dict):
        raise unsupported("it cannot read a dict from outside; use a list", location)
    if type(value) not in _COLLECTIONS:
        return value
    items = [*value]
    is_nested = any(type(item) in _COLLECTIONS for item in items)
    is_short_tuple = isinstance(value, tuple) and len(items) <= _LONGEST_TUPLE
    if is_nested:
        return _frozen_rows(items, location)
    items = [frozen(item, location) for item in items]
    if is_short_tuple or not all(isinstance(item, numbers.Real) for item in items):
        return tuple(items)
    return numpy.array(items, dtype=None if items else numpy.int64)


def _frozen_rows(rows: list[Any], location: Any) -> Any:
    """Numba can index only rows of one type, so those of several lengths all become arrays."""
    if not all(type(row) in _COLLECTIONS for row in rows):
        return tuple(frozen(row, location) for row in rows)
    is_ragged = len({len(row) for row in rows}) > 1
    stay_tuples = not is_ragged and len(rows) <= _LONGEST_TUPLE
    rows = [frozen(row if stay_tuples else list(row), location) for row in rows]
    if not is_ragged and all(isinstance(row, numpy.ndarray) for row in rows):
        return numpy.array(rows)
    return tuple(rows)
