"""Read-only objects over the engine's JSON, with an attribute for each field."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Generic, Literal, NamedTuple, TypeAlias, TypeVar, overload

from ._positions import Names

# stubtest wants an alias of several values to be a union at run time too.
Outcome: TypeAlias = Literal["win", "loss", "draw"] | Literal["unknown"]  # noqa: PYI030
Json: TypeAlias = dict[str, Any]

T = TypeVar("T")
R = TypeVar("R", bound="Record")

_LONGEST_SHOWN = 60


class Progress(NamedTuple):
    """How far a question has come, as its `progress` function is told."""

    decided: int
    """How many of the moves, starts or values that are being worked on are decided."""
    total: int
    """How many of them there are, as far as is known."""
    nodes: int
    """The positions searched so far."""
    memory: int
    """About how many bytes the search holds in this process."""


class Record:
    """A JSON object. A field that it lacks reads as None, as False, or as an empty list."""

    __slots__ = ("_fields", "_names")

    def __init__(self, fields: Json, names: Names) -> None:
        self._fields = fields
        self._names = names

    def to_dict(self) -> Json:
        """The command's JSON, in which moves and positions are always strings."""
        copy: Json = _copy(self._fields)
        return copy

    def _asdict(self) -> Json:
        """The fields, with the user's own objects as moves and positions."""
        return {name: getattr(self, name, value) for name, value in self._fields.items()}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self.to_dict() == other.to_dict()

    def __repr__(self) -> str:
        shown = []
        for name in self._fields:
            value = getattr(self, name, self._fields[name])
            if isinstance(value, list) and (len(value) > 9 or len(repr(value)) > _LONGEST_SHOWN):
                shown.append(f"{name}=<{len(value)} items>")
            else:
                shown.append(f"{name}={value!r}")
        return f"{type(self).__name__}({', '.join(shown)})"


def _copy(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _copy(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_copy(item) for item in value]
    return value


class Field(Generic[T]):
    """An attribute that reads the field of its own name."""

    def __init__(self, doc: str, convert: Callable[[Any, Names], Any] | None = None) -> None:
        self.__doc__ = doc
        self._convert = convert

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, record: None, owner: type) -> Field[T]: ...
    @overload
    def __get__(self, record: Record, owner: type) -> T: ...
    def __get__(self, record: Record | None, owner: type) -> Any:
        if record is None:
            return self
        value = record._fields.get(self._name)
        return value if self._convert is None else self._convert(value, record._names)

    def __set__(self, record: Record, value: T) -> None:
        raise AttributeError(f"an answer's {self._name} cannot be changed")


def as_flag(value: object, _: Names) -> bool:
    return bool(value)


def as_move(value: Any, names: Names) -> Any:
    return None if value is None else names.read(value)


def as_list(convert: Callable[[Any, Names], T]) -> Callable[[Any, Names], list[T]]:
    return lambda items, names: [convert(item, names) for item in items or ()]


def as_optional(kind: type[R]) -> Callable[[Any, Names], R | None]:
    return lambda fields, names: None if fields is None else kind(fields, names)


def as_position(value: Any, names: Names) -> Any:
    return None if value is None else names.read_position(value)


as_moves = as_list(as_move)


class Counts(Record):
    """How many rows have each outcome."""

    win = Field[int]("Rows that win.")
    loss = Field[int]("Rows that lose.")
    draw = Field[int]("Rows that draw.")
    unknown = Field[int]("Rows that the budget left open.")


class Judged(Record):
    """An outcome, and the figures that may stand beside it."""

    __slots__ = ()

    outcome = Field[Outcome]("For the player about to move, or for a move its maker.")
    ending = Field[Literal["tie", "endless"] | None]("Beside a draw, which kind it is.")
    score = Field[int | None]("In a scored game, the final margin under best play.")
    cost = Field[int | float | None]("With `costs=True`, the total under best play, if play ends.")
    grundy = Field[int | None]("The Grundy value, where it is known.")
    plies = Field[int | None]("The moves left under best play, where they are known.")
    value = Field[str | None]("With `value=True`, the canonical form.")
    temperature = Field[str | None]("With `value=True`, the form's temperature.")
    turn = Field[str | None]("In a game with sides, the name of the player about to move.")


class Period(Record):
    """How a table repeats: proved as a `period`, and only seen as a `pattern`."""

    preperiod = Field[int]("The first row of the part that repeats.")
    period = Field[int]("Its length.")
    saltus = Field[int | None]("Of a pattern, by how much the values rise with each period.")


class Formula(Record):
    """Expressions in the position `p` that fit a table. They are only seen, and not proved."""

    wins = Field[str | None]("In Python, whether the player to move wins.")
    grundy = Field[str | None]("In Python, the Grundy value, if the rows have one.")
    wins_cpp = Field[str | None]("`wins` in C++.")
    grundy_cpp = Field[str | None]("`grundy` in C++.")


class Core(Record):
    """What the reductions decide of a word chain, and what they leave."""

    winning_keys = Field[int]("Keys that win without search.")
    losing_keys = Field[int]("Keys that lose without search.")
    open_keys = Field[int]("Keys that need search.")
    keys = Field[int]("The keys that are left.")
    words = Field[int]("The words that are left.")


class CriticalWord(Record):
    """A word whose use changes which keys need no search."""

    word = Field[str]("It stands for all words with its head and its tail.")
    keys = Field[list[str]]("The keys that it changes.")
    core_words = Field[int]("The words of the core after it.")


class Reviewed(Judged):
    """A move that was played."""

    move = Field[Any]("The move.", as_move)
    player = Field[Literal["first", "second"]]("Who made it.")
    mistake = Field[bool | None]("Whether it worsened its maker's outcome; None if not known.")
    better = Field[Any]("After a mistake, a move that kept the outcome.", as_move)


class Reply(Record):
    """A strategy's answer to one move of the opponent."""

    move = Field[Any]("The opponent's move.", as_move)
    reply = Field[Any]("The answer, or None if there is no need of one.", as_move)
    further = Field[list[Any]]("The moves of the extra turns that it earns.", as_moves)
    next = Field[int | None]("In a tree, the index of the position that follows.")
    cut = Field[bool]("Whether the tree is cut here.", as_flag)
    words = Field[list[str]]("In Ghost, the words to aim for.", as_moves)


class Step(Record):
    """A position of a strategy, where the opponent is to move."""

    position = Field[Any]("The position.", as_position)
    replies = Field[list[Reply]]("One for each move.", as_list(Reply))


class Chance(Record):
    """Where the opponent may go wrong, for a player who cannot force a win."""

    after = Field[Any]("The player's own move.", as_move)
    mistakes = Field[list[Any]]("The opponent's moves that then lose.", as_moves)
    choices = Field[int]("How many moves the opponent has.")
    punishments = Field[list[Reply]]("In Ghost, the answer to each mistake.", as_list(Reply))
