"""The limits of a question, as the engine takes them."""

from __future__ import annotations

import json
import operator
import os
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from ._options import Limits
from ._records import Progress

Options: TypeAlias = Mapping[str, Any]
Request: TypeAlias = tuple[str, Callable[[int, int, int, int], object] | None]

LIMITS = Limits.__optional_keys__
_OF_THE_ENGINE = LIMITS - {"save", "progress"}


def to_json(fields: Options) -> str:
    """Options as JSON, without those that are None."""
    given = {name: value for name, value in fields.items() if value is not None}
    return json.dumps(given, default=_plain, allow_nan=False)


def _plain(value: Any) -> object:
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if hasattr(value, "__index__"):
        return operator.index(value)
    if hasattr(value, "total_seconds"):
        return value.total_seconds()
    raise TypeError(f"an option cannot be {value!r}")


def request(limits: Options, **changes: Any) -> Request:
    """The request for these limits, with some of them changed."""
    limits = {**limits, **changes}
    if limits.get("timeout") == float("inf"):
        limits = {**limits, "timeout": None}
    text = to_json({name: limits.get(name) for name in _OF_THE_ENGINE})
    progress = limits.get("progress")
    if progress is None:
        return text, None
    if not callable(progress):
        raise TypeError(f"progress must be a function, not {progress!r}")
    return text, lambda *figures: progress(Progress(*figures))


def unwatched(limits: Options) -> Request:
    """The request for work beside a search, which has no limit but that on memory."""
    return request({"memory": limits.get("memory")})
