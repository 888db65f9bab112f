"""What the verbs return."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, Literal

from ._errors import RulesError
from ._positions import Names
from ._records import (
    Chance,
    Core,
    Counts,
    CriticalWord,
    Field,
    Formula,
    Json,
    Judged,
    Outcome,
    Period,
    Record,
    Reply,
    Reviewed,
    Step,
    as_flag,
    as_list,
    as_move,
    as_moves,
    as_optional,
)
from ._reports import Report, WrittenReport
from ._rows import Row, Rows

if TYPE_CHECKING:
    import pandas
    from typing_extensions import Self


def _no_picture() -> None:
    return None


class Answer(Record):
    """An answer of any verb. `str` gives the command's text, and a notebook shows its picture."""

    stopped = Field[Literal["timeout", "memory", "interrupt", "limit"] | None](
        "Why something that was asked for is unknown or missing."
    )
    nodes = Field[int]("The positions that this question searched.")

    def __init__(self, report: Report, names: Names, draw: Callable[[], str | None]) -> None:
        super().__init__(json.loads(report.head), names)
        self._report = report
        self._draw = draw
        self.nodes_by_worker: dict[str, int] = {}
        """On a cluster, the positions that each worker searched."""

    def _amended(self, **fields: object) -> Self:
        amended = type(self)(self._report, self._names, self._draw)
        amended._fields = self._fields | fields
        return amended

    def to_csv(self) -> str:
        """The command's CSV."""
        return self._report.csv()

    def __str__(self) -> str:
        return self._report.text().rstrip("\n")

    def __eq__(self, other: object) -> bool:
        """How much had to be searched makes no difference."""
        unsearched = {"nodes": 0}
        return (
            isinstance(other, type(self))
            and self.to_dict() | unsearched == other.to_dict() | unsearched
        )

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy has all but the picture, which needs the game."""
        return type(self), (WrittenReport(self._report, self._fields), self._names, _no_picture)

    def _repr_svg_(self) -> str | None:
        return self._draw()


class Solution(Answer, Judged):
    """Who wins, and how."""

    best = Field[Any]("A move with that outcome, unless there is none or it is unknown.", as_move)
    method = Field[str]("How it was found, for the curious. The names may change.")
    round = Field[Literal["win", "throw", "either"] | None]("What a match wants of this round.")


class Listing(Answer):
    """An answer with rows, over which it iterates."""

    _ROWS = "rows"

    counts = Field[Counts]("How many rows have each outcome.", as_optional(Counts))
    complete = Field[bool]("False if rows are missing.", as_flag)

    @property
    def rows(self) -> Rows:
        """The rows, in natural order. A summary has none."""
        return Rows(self._report, self._names)

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __getitem__(self, index: int) -> Row:
        return self.rows[index]

    def __len__(self) -> int:
        return len(self.rows)

    def __bool__(self) -> bool:
        return True

    def to_dict(self) -> Json:
        """The command's JSON, in which moves and positions are always strings."""
        fields = super().to_dict()
        if self._report.row_count is not None:
            fields[self._ROWS] = json.loads(self._report.rows(0, len(self)))
        return fields

    def to_pandas(self) -> pandas.DataFrame:
        """The rows as a data frame."""
        return self.rows.to_pandas()


class Moves(Listing, Solution):
    """Every legal move, and how it ends for its maker."""

    _ROWS = "moves"

    @property
    def moves(self) -> Rows:
        """The rows."""
        return self.rows

    @property
    def winning(self) -> list[Any]:
        """The moves that are proved to win."""
        if self._report.row_count is None:
            raise RulesError("a summary has no rows, so it cannot name the winning moves")
        return [row.move for row in self.rows if row.outcome == "win"]


class Table(Listing):
    """The outcome of every start."""

    method = Field[str]("How it was found, for the curious. The names may change.")
    period = Field[Period | None]("With `period=True`, the one proved.", as_optional(Period))
    pattern = Field[Period | None]("With `pattern=True`, the one seen.", as_optional(Period))
    formula = Field[Formula | None]("With `formula=True`, those seen.", as_optional(Formula))
    core = Field[Core | None]("In a chain, what needs search.", as_optional(Core))
    critical = Field[list[CriticalWord]]("With `critical=True`, the words.", as_list(CriticalWord))
    core_words = Field[int | None]("With `critical=True`, the words of the core now.")


def _as_pair(pair: Any, names: Names) -> tuple[Any, ...]:
    return tuple(map(names.read, pair))


class Strategy(Solution):
    """What a player must remember: pairs, words, a tree, or else the opponent's mistakes."""

    player = Field[Literal["first", "second"]]("Whose strategy it is.")
    player_outcome = Field[Outcome]("The best that this player can force.")
    first = Field[Any]("The move to begin with, or None if the opponent moves next.", as_move)
    further = Field[list[Any]]("The moves of the extra turns that it earns.", as_moves)
    complete = Field[bool]("False if the budget ran out.", as_flag)
    pairs = Field[list[tuple[Any, Any]]]("Answer one of a pair with the other.", as_list(_as_pair))
    words = Field[list[str]]("In Ghost, the cheat sheet.", as_moves)
    groups = Field[list[Reply]]("Those words, by the opponent's move.", as_list(Reply))
    unfamiliar = Field[list[str]]("With `prefer`, the words that are not preferred.", as_moves)
    tree = Field[list[Step]]("Positions, each with its replies.", as_list(Step))
    size = Field[int | None]("How many positions the whole tree has.")
    size_exact = Field[bool]("False if it has at least so many.", as_flag)
    chances = Field[list[Chance]]("Where the opponent may go wrong.", as_list(Chance))


class Suggestion(Answer, Judged):
    """A move to make now. Its outcome is "unknown" if it is a guess."""

    move = Field[Any]("The move, or None if the game is over.", as_move)


class Review(Answer):
    """Each move played so far, judged."""

    moves = Field[list[Reviewed]]("The moves, in their order.", as_list(Reviewed))
    turn = Field[str | None]("In a game with sides, the name of the player about to move.")

    def __iter__(self) -> Iterator[Reviewed]:
        return iter(self.moves)

    def to_pandas(self) -> pandas.DataFrame:
        """The moves as a data frame."""
        import pandas

        return pandas.DataFrame([judged._asdict() for judged in self.moves])


class Checked(Answer):
    """What a proof establishes."""

    outcome = Field[Outcome]('It is "unknown" if checking ran out of budget.')
    counts = Field[Counts | None]("If it covers every move, their outcomes.", as_optional(Counts))
    steps = Field[int]("How many steps the proof has.")


class Picture:
    """A picture, which a notebook shows. `str` gives its source."""

    def __init__(self, text: str, format: str, *, complete: bool) -> None:
        self.text = text
        self.format = format
        self.complete = complete
        """False if the budget left some of it unknown."""

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Picture(format={self.format!r}, complete={self.complete})"

    def _repr_svg_(self) -> str | None:
        return self.text if self.format == "svg" else None

    def _repr_html_(self) -> str | None:
        if self.format != "html":
            return None
        import html

        # A frame keeps the page's styles and its script apart from the notebook's.
        source = html.escape(self.text)
        style = "width: 100%; height: 40em; border: 0"
        return f'<iframe sandbox="allow-scripts" style="{style}" srcdoc="{source}"></iframe>'
