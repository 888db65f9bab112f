"""Where an answer's rows and text come from: the engine, or a copy that can be pickled."""

from __future__ import annotations

import json
from typing import TypeAlias

from . import _native
from ._records import Json


class WrittenReport:
    """All of the engine's report, written out."""

    def __init__(self, report: Report, fields: Json) -> None:
        self.head = json.dumps(fields)
        self.row_count: int | None = report.row_count
        self._rows = json.loads(report.rows(0, self.row_count or 0))
        self._text: str = report.text()
        self._csv: str = report.csv()

    def rows(self, start: int, stop: int) -> str:
        """Some rows as JSON."""
        return json.dumps(self._rows[start:stop])

    def text(self) -> str:
        """The command's text."""
        return self._text

    def csv(self) -> str:
        """The command's CSV."""
        return self._csv


Report: TypeAlias = _native.Report | WrittenReport
