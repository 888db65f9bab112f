"""Writes a collection of words as the file that it would be saved as."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

from ._json import plain
from ._tables import (
    Written,
    as_record,
    is_missing,
    is_pandas,
    items_of,
    refusal,
    write_frame,
    write_records,
)


def write_words(source: Any, role: str) -> Written:
    """Words, records of them, a mapping whose keys they are, a frame, a series or an array."""
    if is_pandas(source):
        return write_frame(source if source.ndim == 2 else source.to_frame(), str)
    if isinstance(source, Mapping):
        return _as_json({str(key): value for key, value in source.items()})
    items = items_of(source, role)
    if items and not isinstance(items[0], tuple) and (table := write_records(items, str)):
        return table
    return _as_json([_entry(item, index, role) for index, item in enumerate(items)])


def _as_json(document: object) -> Written:
    return Written("json", json.dumps(document, ensure_ascii=False, default=_as_value))


def _as_value(value: object) -> object:
    try:
        return plain(value)
    except TypeError:
        return list(value) if isinstance(value, set | frozenset) else str(value)


def _entry(item: Any, index: int, role: str) -> object:
    record = as_record(item)
    if record is not None and {"word", "name", "reading"} & set(record):
        return record
    match item:
        case str(word) | (str(word),):
            return word
        case (str(word), str(reading)):
            return {"word": word, "reading": reading}
        case (str(word), str(head), str(tail)):
            return {"word": word, "head": head, "tail": tail}
        case (str(word), int() | float() | None):
            return word
        case _ if is_missing(item):
            return None
    forms = "a string, a record, (word, count), (word, reading) or (word, head, tail)"
    raise refusal(role, f"item {index} is {item!r}, and a word is {forms}")
