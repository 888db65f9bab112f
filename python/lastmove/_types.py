"""The types that options of several kinds share."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from typing import IO, Any, Literal, TypeAlias, TypedDict

from ._records import Progress

Path: TypeAlias = str | os.PathLike[str]
File: TypeAlias = Path | IO[str] | IO[bytes]
Words: TypeAlias = File | Iterable[str | Sequence[str]]
Graph: TypeAlias = File | Iterable[Any]
# stubtest wants an alias of several values to be a union at run time too.
Player: TypeAlias = Literal["first"] | Literal["second"]  # noqa: PYI030


class Watched(TypedDict, total=False):
    """The one keyword that only Python has."""

    progress: Callable[[Progress], object] | None
