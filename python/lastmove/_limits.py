"""The limits of a question, as the engine takes them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from ._json import to_json
from ._options import Limits
from ._records import Progress

Options: TypeAlias = Mapping[str, Any]
Allowance: TypeAlias = tuple[str, Callable[[int, int, int, int], object] | None]

LIMITS = Limits.__optional_keys__
_OF_THE_ENGINE = LIMITS - {"save", "progress"}


def allowance(limits: Options, **changes: Any) -> Allowance:
    """These limits as JSON, with some of them changed, and the function to tell of progress."""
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


def unwatched(limits: Options) -> Allowance:
    """The allowance for work beside a search, which has no limit but that on memory."""
    return allowance({"memory": limits.get("memory")})
