"""The errors of compiled rules: while they are compiled, and while they run."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from numba.core.errors import TypingError

# It begins our own sentences, among the many that numba wraps round them.
MARK = "lastmove: "


class RuntimeFault(Exception):
    """What Python would have done otherwise than compiled code can."""

    def __init__(self, cause: str, place: str = "") -> None:
        self.cause = cause
        self.place = place


def unsupported(cause: str, location: Any = None) -> Exception:
    """An error for something that cannot be compiled."""
    error: Exception = TypingError(MARK + cause, loc=location)
    return error


def place_of(location: Any) -> str:
    """The file and the line of one of numba's locations, unless it is in this package."""
    is_own = Path(location.filename).parent == Path(__file__).parent
    return "" if is_own else f"{location.filename}:{location.line}"
