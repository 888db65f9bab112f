"""What is in an object, for seeing that rules have changed a position in place.

A hash shows that for most positions. These are for objects that equal only themselves.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Mapping
from types import FunctionType, MemberDescriptorType, ModuleType
from typing import Any

# A larger collection is rather a table that all positions share.
_MOST_ITEMS = 400
_MOST_ROWS = 32

# A digest looks at no more values than this.
_MOST_VALUES = 2_000

_SCALARS = (int, bool, float, str, bytes)

Snapshot = list[tuple[object, dict[str, object]]]


def snapshot(position: object) -> Snapshot:
    """Copies of the attributes of a position, or of each object in a tuple."""
    if isinstance(position, tuple):
        return [entry for item in position for entry in snapshot(item)]
    if type(position).__hash__ is not object.__hash__:
        return []
    attributes = _attributes(position).items()
    return [(position, {name: _copy(value) for name, value in attributes if value is not None})]


def has_changed(earlier: Snapshot) -> bool:
    """An attribute that is new, or was None, is a cache and no change; so is a new key of a dict."""
    for holder, copies in earlier:
        now = _attributes(holder)
        for name, copy in copies.items():
            value: Any = now.get(name)
            if type(copy) is dict and isinstance(value, dict):
                value = {key: value.get(key) for key in copy}
            if value is not copy and not _is_equal(_copy(value), copy):
                return True
    return False


def _is_equal(one: object, other: object) -> bool:
    try:
        return one is other or bool(one == other)
    except ValueError:
        return True  # Arrays inside a list have no truth.


def _copy(value: Any) -> object:
    """As much as is quick to copy and to compare."""
    kind = type(value)
    if kind in _SCALARS:
        return value
    if kind in (list, set, dict, bytearray, deque):
        if len(value) > _MOST_ITEMS:
            return {} if kind is dict else len(value)
        if kind is list and len(value) <= _MOST_ROWS:
            return [row[:_MOST_ROWS] if type(row) is list else row for row in value]
        return value.copy()
    if hasattr(kind, "tobytes"):
        return value.tobytes() if getattr(value, "size", 0) <= _MOST_ITEMS else None
    return value


def deep_digest(position: object) -> int:
    """Of an object, and of all that its attributes lead to."""
    values = [position]
    marks: list[object] = []
    opened: set[int] = set()
    # The list grows while it is gone through.
    for value in values:
        if len(values) > _MOST_VALUES:
            break
        if value is None or type(value) in _SCALARS:
            marks.append(repr(value))
        elif id(value) not in opened:
            opened.add(id(value))
            mark, inside = _open(value)
            marks.append(mark)
            values += inside
    return hash(tuple(marks))


def _open(value: Any) -> tuple[object, Iterable[object]]:
    """What stands for a value itself, and the values in it."""
    if isinstance(value, Mapping | set | frozenset | list | tuple | deque | bytearray):
        if len(value) > _MOST_ITEMS:
            return None, ()
        if isinstance(value, set | frozenset):
            return frozenset(value), ()
        return len(value), value.values() if isinstance(value, Mapping) else value
    if hasattr(type(value), "tobytes"):
        return _copy(value), ()
    if isinstance(value, type | ModuleType | FunctionType):
        return id(value), ()
    return id(value), _attributes(value).values()


def _attributes(holder: object) -> Mapping[str, object]:
    own: Mapping[str, object] = getattr(holder, "__dict__", {})
    if not hasattr(holder, "__slots__"):
        return own
    members = (member for base in type(holder).__mro__ for member in vars(base).items())
    slots = (name for name, member in members if type(member) is MemberDescriptorType)
    return {**own, **{name: getattr(holder, name, None) for name in slots}}
