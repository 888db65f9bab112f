"""The rows of `moves` and `table`, which are spelled out only when they are read."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, overload

from ._positions import Names, Register
from ._records import Field, Json, Judged, as_flag, as_move, as_position
from ._reports import Report

if TYPE_CHECKING:
    import pandas

_ROWS_AT_ONCE = 4096
_ROWS_SHOWN = 5


class Row(Judged):
    """A move of `moves`, or a start of `table`."""

    __slots__ = ()

    move = Field[Any]("In `moves`, the move.", as_move)
    position = Field[Any]("In `table`, the start.", as_position)
    best = Field[Any]("In `table` with `plies=True`, the move to make.", as_move)
    example = Field[str | None]("In Ghost, a word that the move can lead to.")
    depth = Field[int | None]("In a chain, the length of a win or loss that needs no search.")
    killer = Field[bool]("In a chain, whether no word can answer this one.", as_flag)
    needs_search = Field[bool]("In a chain, whether the reductions leave the key open.", as_flag)


class Rows(Sequence[Row]):
    """A sequence of rows, in the command's order."""

    def __init__(self, report: Report, names: Names) -> None:
        self._report = report
        self._names = names

    def __len__(self) -> int:
        return self._report.row_count or 0

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> list[Row]: ...
    def __getitem__(self, index: int | slice) -> Row | list[Row]:
        if isinstance(index, slice):
            return [self[at] for at in range(len(self))[index]]
        at = range(len(self))[index]
        return Row(json.loads(self._report.rows(at, at + 1))[0], self._names)

    def __iter__(self) -> Iterator[Row]:
        return (Row(fields, self._names) for fields in self._dicts())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        shown = [repr(row) for row in self[:_ROWS_SHOWN]]
        if len(self) > _ROWS_SHOWN:
            shown.append(f"and {len(self) - _ROWS_SHOWN} more")
        return f"[{', '.join(shown)}]"

    def to_pandas(self) -> pandas.DataFrame:
        """The rows as a data frame, with a column for each field that any of them has."""
        import pandas

        if not isinstance(self._names, Register):
            return pandas.DataFrame(list(self._dicts()))
        return pandas.DataFrame([row._asdict() for row in self])

    def _dicts(self) -> Iterator[Json]:
        for start in range(0, len(self), _ROWS_AT_ONCE):
            yield from json.loads(self._report.rows(start, start + _ROWS_AT_ONCE))
