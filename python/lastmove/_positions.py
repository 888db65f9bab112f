"""Names for Python's own objects: the engine knows moves and positions as text."""

from __future__ import annotations

import ast
import json
import numbers
import operator
import re
import unicodedata
from collections.abc import Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from ._errors import RulesError
from ._json import plain
from ._native import Move

_SUM_SIGN = " + "

# What the engine adds to a move without a name, if it has points or an extra turn.
_EFFECT = re.compile(r" \((?P<points>[-+]\d+)?(?:, )?(?P<again>again)?\)$")


class Sum:
    """A start that is several games side by side, where each move is made in just one."""

    def __init__(self, *parts: Any) -> None:
        self.parts = parts

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sum) and self.parts == other.parts

    # It is no position of a single game, and `moves` must not pass it off as one.
    __hash__ = None  # type: ignore[assignment]

    def __repr__(self) -> str:
        return f"Sum({', '.join(map(repr, self.parts))})"


def is_tidy(text: str) -> bool:
    """Whether the engine takes this text as it is, with no trimming or normalising."""
    return (
        bool(text)
        and text == text.strip()
        and text.isprintable()
        and unicodedata.is_normalized("NFC", text)
    )


class Names:
    """How one game's moves are spelled. By default they are text already."""

    def lasting(self) -> AbstractContextManager[None]:
        """Refuse meanwhile any position that another process would not give the same name."""
        return nullcontext()

    def spell(self, move: object) -> str:
        """The engine's name for a move or a position."""
        return str(move)

    def read(self, name: str) -> object:
        """The user's object for the name of a move."""
        return name

    def read_position(self, name: str) -> object:
        """The user's object for the name of a position."""
        return self.read(name)


class HeapNames(Names):
    """Heaps may be given as a list of numbers and ranges."""

    def spell(self, move: object) -> str:
        if isinstance(move, range) and move.step == 1 and move:
            return f"{move[0]}..{move[-1]}"
        if isinstance(move, tuple | list | range):
            return ",".join(map(self.spell, move)) or "0"
        return str(move)


class ScriptNames(Names):
    """A script's positions are JSON."""

    def spell(self, move: object) -> str:
        if isinstance(move, Sum):
            return _SUM_SIGN.join(map(self.spell, move.parts))
        if isinstance(move, str):
            return move
        return json.dumps(move, ensure_ascii=False, separators=(",", ":"), default=plain)


class Register(Names):
    """Gives each object a name of its own, and remembers it."""

    def __init__(self) -> None:
        self.names: dict[object, str] = {}
        self.objects: dict[str, object] = {}

    def add(self, item: object, wanted: str) -> str:
        """Name a new object, as wanted if that name is free."""
        name = wanted
        if name in self.objects:
            name = f"{wanted} #{len(self.names)}"
        while name in self.objects:
            name += "'"
        self.names[item] = name
        self.objects[name] = item
        return name


class NodeNames(Register):
    """A graph's own nodes. A move of one token among several is a pair of them."""

    def enter(self, node: Hashable) -> str:
        """The name of a node, which may be new."""
        name = self.names.get(node)
        if name is None:
            text = str(node)
            is_usable = is_tidy(text) and text not in self.objects
            name = self.add(node, text if is_usable else ascii(node))
        return name

    def enter_cell(self, cell: object) -> str:
        """The text of a table's cell, which may be a node or a weight. As in a file, 1 is "1"."""
        if isinstance(cell, float) and cell.is_integer():
            cell = int(cell)
        if isinstance(cell, numbers.Number):
            text = str(int(cell) if isinstance(cell, bool) else cell)
            if text not in self.objects and cell not in self.names:
                self.add(cell, text)
            return text
        return self.enter(cell) if isinstance(cell, Hashable) and cell != "" else str(cell)

    def has(self, node: object) -> bool:
        """Whether this is one of the graph's own nodes."""
        return isinstance(node, Hashable) and node in self.names

    def spell(self, move: object) -> str:
        if self.has(move):
            return self.names[move]
        if isinstance(move, tuple) and len(move) == 2:
            return ">".join(map(self.spell, move))
        return str(move)

    def read(self, name: str) -> object:
        if name in self.objects:
            return self.objects[name]
        for arrow in re.finditer(">", name):
            ends = name[: arrow.start()], name[arrow.end() :]
            if all(end in self.objects for end in ends):
                return tuple(self.objects[end] for end in ends)
        return name


class PositionNames(Register):
    """The positions of rules in Python.

    Numbers, strings, None, and tuples and frozensets of them are literals: any process can read
    them back from their names. Other objects are known only to the game that has named them.
    """

    def __init__(self) -> None:
        super().__init__()
        self._needs_literals = False
        self._moves: dict[str, object] = {}
        self._needs_lasting_names = False
        # A position whose name would be another in another process.
        self._passing: object = None

    def insist_on_literals(self) -> None:
        """Refuse any other position, that has been named or will be."""
        self._needs_literals = True
        try:
            for position in self.names:
                self.spell(position)
        except RulesError:
            self._needs_literals = False
            raise

    @contextmanager
    def lasting(self) -> Iterator[None]:
        self._needs_lasting_names = True
        try:
            self._refuse_passing_name()
            yield
        finally:
            self._needs_lasting_names = False

    def _refuse_passing_name(self) -> None:
        if self._needs_lasting_names and self._passing is not None:
            raise RulesError(
                "a proof needs positions that are equal when they are the same, and whose `repr` "
                f"tells them apart, as in a frozen dataclass; {self._passing!r} is not such"
            )

    def name_move(self, name: object) -> str:
        """The engine's name for what the rules call a move."""
        text = name if isinstance(name, str) else self.spell(name)
        self._moves[text] = name
        return text

    def spell(self, move: object) -> str:
        if isinstance(move, Sum):
            return _SUM_SIGN.join(map(self.spell, move.parts))
        if isinstance(move, Move):
            return self._spell_move(move)
        if type(move) is str and _can_stand_bare(move):
            return move
        name = _spell_literal(move)
        if name is not None:
            return name
        if self._needs_literals:
            raise RulesError(
                "a position that is saved or sent to a cluster must be a number, a string, "
                f"or a plain tuple or frozenset of such, and not {move!r}"
            )
        if move in self.names:
            return self.names[move]
        text = unicodedata.normalize("NFC", " ".join(_described(move).split()))
        # Nothing but these names begins with "<", or ends a word with "(".
        is_distinct = text.startswith("<") or (text[:1].isalpha() and "(" in text)
        wanted = text if is_distinct else f"<{text}>"
        name = self.add(move, wanted)
        if name != wanted or " at 0x" in name:
            self._passing = move
            self._refuse_passing_name()
        return name

    def _spell_move(self, move: Move) -> str:
        if move.name is not None:
            return self.name_move(move.name)
        name = self.spell(move.to if move.parts is None else Sum(*move.parts))
        effects = [f"{move.points:+}"] if move.points else []
        if move.again:
            effects.append("again")
        return f"{name} ({', '.join(effects)})" if effects else name

    def parse(self, name: str) -> object:
        """The position of a name. Raises ValueError if there is none."""
        if name in self.objects:
            return self.objects[name]
        if _can_stand_bare(name):
            return name
        try:
            return _read_literal(ast.parse(name, mode="eval").body)
        except (SyntaxError, ValueError, TypeError, RecursionError):
            raise ValueError("it names no position that these rules have met") from None

    def read(self, name: str) -> object:
        if name in self._moves:
            return self._moves[name]
        effect = _EFFECT.search(name)
        if effect is None or name in self.objects:
            return self.read_position(name)
        # The position alone would not say which move is meant.
        after: Any = self.read_position(name[: effect.start()])
        points, again = int(effect["points"] or 0), bool(effect["again"])
        if isinstance(after, Sum):
            return Move(points=points, again=again, parts=after.parts)
        return Move(after, points=points, again=again)

    def read_position(self, name: str) -> object:
        for texts in ([name], name.split(_SUM_SIGN)):
            try:
                parts = [self.parse(text) for text in texts]
            except ValueError:
                continue
            return parts[0] if len(parts) == 1 else Sum(*parts)
        return name


def _described(position: object) -> str:
    """The `repr`, with the attributes in place of the address that Python's own has."""
    kind = type(position)
    if kind.__repr__ is not object.__repr__ or kind.__eq__ is object.__eq__:
        return repr(position)
    attributes = getattr(position, "__dict__", {}).items()
    listed = ", ".join(f"{name}={value!r}" for name, value in attributes)
    return f"{kind.__name__}({listed})" if listed else repr(position)


def _can_stand_bare(text: str) -> bool:
    """Whether a string needs no quotes to tell it from all other positions."""
    if not is_tidy(text) or text in ("None", "True", "False", "nothing"):
        return False
    if any(sign in text for sign in "\"'(+"):
        return False
    return not (text[0] in "[{<" or text.lstrip("-")[:1].isdigit())


def _spell_literal(value: object) -> str | None:
    if value is None or type(value) in (int, bool, bytes):
        return repr(value)
    if type(value) is float:
        return repr(value) if abs(value) < float("inf") else None
    if type(value) is str:
        return json.dumps(value, ensure_ascii=False) if is_tidy(value) else ascii(value)
    if type(value) is not tuple and type(value) is not frozenset:
        # Numpy's integers are such.
        if isinstance(value, numbers.Integral) and not isinstance(value, int):
            return repr(operator.index(value))
        return None
    names = []
    for item in value:
        name = _spell_literal(item)
        if name is None:
            return None
        names.append(name)
    if isinstance(value, tuple):
        return f"[{','.join(names)}]"
    return f"{{{','.join(sorted(names))}}}"


def _read_literal(node: ast.expr) -> Hashable:
    if isinstance(node, ast.List | ast.Tuple):
        return tuple(map(_read_literal, node.elts))
    if isinstance(node, ast.Set):
        return frozenset(map(_read_literal, node.elts))
    if isinstance(node, ast.Dict) and not node.keys:
        return frozenset()
    value: Hashable = ast.literal_eval(node)
    hash(value)
    return value
