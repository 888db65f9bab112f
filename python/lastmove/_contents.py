"""Digests of what is in an object, which show that rules have changed a position in place."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Mapping
from functools import cached_property
from types import FunctionType, MemberDescriptorType, ModuleType

# A digest looks at no more values than this.
_MOST_VALUES = 10_000


def digest(position: object) -> int:
    """Of an object's attributes. Other objects among them count by their hashes."""
    return _digest(_attributes(position), follows_objects=False)


def deep_digest(position: object) -> int:
    """Of an object, and of all that its attributes lead to."""
    return _digest([position], follows_objects=True)


def _digest(first: Iterable[object], *, follows_objects: bool) -> int:
    values = list(first)
    marks: list[object] = []
    opened: set[int] = set()
    # The list grows while it is gone through.
    for value in values:
        if len(marks) >= _MOST_VALUES:
            break
        if value is None or isinstance(value, int | float | str | bytes):
            # The hashes of -1 and -2 are the same.
            marks.append(repr(value) if isinstance(value, int) and -3 < value < 0 else value)
        elif id(value) not in opened:
            opened.add(id(value))
            mark, inside = _open(value, follows_objects=follows_objects)
            marks.append(mark)
            values += inside
    return hash(tuple(marks))


def _open(value: object, *, follows_objects: bool) -> tuple[object, Iterable[object]]:
    """What stands for a value itself, and the values in it."""
    if isinstance(value, Mapping):
        return len(value), [*value.keys(), *value.values()]
    if isinstance(value, set | frozenset):
        return frozenset(value), ()
    if isinstance(value, list | tuple | deque | bytearray):
        return len(value), value
    if hasattr(type(value), "tobytes"):
        return value.tobytes(), ()  # type: ignore[attr-defined]
    if follows_objects and not isinstance(value, type | ModuleType | FunctionType):
        return id(value), _attributes(value)
    return id(value) if type(value).__hash__ is None else value, ()


def _attributes(holder: object) -> list[object]:
    kind = type(holder)
    own = getattr(holder, "__dict__", {})
    values = [own[name] for name in own if not isinstance(getattr(kind, name, 0), cached_property)]
    for base in kind.__mro__:
        if "__slots__" in vars(base):
            slots = (
                name for name, slot in vars(base).items() if type(slot) is MemberDescriptorType
            )
            values += (getattr(holder, name, None) for name in slots)
    return values
