"""Writes frames and records as the CSV that they would be saved as, so one reader serves both."""

from __future__ import annotations

import csv
import dataclasses
import io
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ._errors import InputError


class Written(NamedTuple):
    """A collection as a file."""

    extension: str
    text: str


Spell = Callable[[Any], str]


def one_or_many(items: Any) -> Iterable[Any]:
    """A collection as it is. A string, or anything that is no collection, is a single item."""
    return items if is_collection(items) else [items]


def is_collection(items: object) -> bool:
    """Whether it has items, and is no string."""
    return isinstance(items, Iterable) and not isinstance(items, str | bytes)


def is_missing(cell: object) -> bool:
    """Whether it is None, NaN, or pandas' own mark for a missing value."""
    is_nan = isinstance(cell, float) and math.isnan(cell)
    return cell is None or is_nan or type(cell).__name__ in ("NAType", "NaTType")


def is_pandas(source: object) -> bool:
    """Whether it is a frame or a series. The package does not import pandas to find out."""
    return hasattr(source, "iloc")


def items_of(source: Any, role: str) -> list[Any]:
    """The items of a collection. Those of an array become Python's own."""
    if not is_collection(source):
        kind = type(source).__name__
        raise TypeError(f"{role} must be a path, an open file or a collection, not {kind}")
    items = source.tolist() if hasattr(source, "tolist") else list(source)
    fields = getattr(getattr(source, "dtype", None), "names", None)
    return [dict(zip(fields, item, strict=True)) for item in items] if fields else items


def refusal(role: str, cause: str) -> InputError:
    """The error for a collection that is no graph or no list of words."""
    return InputError(f"<{role}>: {cause}", file=f"<{role}>", cause=cause)


def as_record(item: Any) -> Mapping[Any, Any] | None:
    """The fields of a mapping, a named tuple or a dataclass."""
    if isinstance(item, Mapping):
        return item
    if isinstance(item, tuple) and hasattr(item, "_fields"):
        record = dict(zip(item._fields, item, strict=True))
        # A frame's rows begin with their index.
        return {"" if name == "Index" else name: cell for name, cell in record.items()}
    if dataclasses.is_dataclass(item):
        return {field.name: getattr(item, field.name) for field in dataclasses.fields(item)}
    return None


def write_records(items: Sequence[Any], spell: Spell) -> Written | None:
    """A table with a column for each field, if all the items are records."""
    records = []
    for item in items:
        record = as_record(item)
        if record is None:
            return None
        records.append(record)
    header = list(dict.fromkeys(name for record in records for name in record))
    rows = ([record.get(name) for name in header] for record in records)
    return write_table(header, rows, spell) if records else None


def write_frame(frame: Any, spell: Spell) -> Written:
    """A frame's columns, after its index unless that only numbers the rows."""
    index = frame.index
    columns = [frame.iloc[:, place].tolist() for place in range(frame.shape[1])]
    header = list(frame.columns)
    is_matrix = len(index) > 2 and set(index) == set(header) and len(index) == len(header)
    is_numbered = index.nlevels == 1 and index.name is None and index.dtype.kind in "iu"
    if is_numbered and not is_matrix and header == list(range(len(header))):
        return write_table(None, zip(*columns, strict=True), spell)
    if is_matrix or not is_numbered:
        header = ["" if name is None else name for name in index.names] + header
        columns[:0] = [index.get_level_values(level).tolist() for level in range(index.nlevels)]
    return write_table(header, zip(*columns, strict=True), spell)


def write_table(
    header: Sequence[Any] | None, rows: Iterable[Sequence[Any]], spell: Spell
) -> Written:
    """CSV that says whether it has a header. Every cell is in quotes, so none is a comment."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL, lineterminator="\n")
    text.write("#columns:")
    writer.writerow(["" if name == "" else spell(name) for name in header or ()])
    writer.writerows(["" if is_missing(cell) else spell(cell) for cell in row] for row in rows)
    return Written("csv", text.getvalue())
