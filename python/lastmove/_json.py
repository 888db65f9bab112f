"""Python's values as JSON."""

from __future__ import annotations

import json
import operator
import os
from collections.abc import Mapping
from typing import Any


def to_json(fields: Mapping[str, Any]) -> str:
    """Options as JSON, without those that are None."""
    given = {name: value for name, value in fields.items() if value is not None}
    return json.dumps(given, default=plain, allow_nan=False)


def plain(value: Any) -> object:
    """A value that JSON lacks, as one that it has."""
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Mapping):
        return dict(value)
    # Numpy's numbers and arrays have this.
    if hasattr(value, "tolist"):
        return value.tolist()
    if hasattr(value, "__index__"):
        return operator.index(value)
    if hasattr(value, "total_seconds"):
        return value.total_seconds()
    raise TypeError(f"an option cannot be {value!r}")
