"""Compiles a game's functions for the engine, and explains what goes wrong in them."""

from __future__ import annotations

import re
import traceback
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import numba

from .._errors import RulesError
from .._native import Move
from .._positions import PositionNames
from .._rules import FUNCTIONS, OwnRules, without_player, without_sides
from ._buffer import position_reader, writer_for
from ._faults import MARK, RuntimeFault
from ._pipeline import Compiler

# Integers beyond this many make numba slow to compile.
MOST_INTEGERS = 128

_PLACE = re.compile(r'File "(?P<file>[^"]+)", line (?P<line>\d+)')
_LINES_OF_CAUSE = 4
_FOREIGN_FOLDERS = ("numba", "_compiled")

# A move as the engine takes it: the integers of its parts, its name, its points and its extra turn.
_ShownMove = tuple[list[list[int]], str | None, int, bool]


class CompiledRules:
    """The native module reads these attributes, and calls these methods."""

    def __init__(self, rules: OwnRules, start: object) -> None:
        """All positions have the shape of `start`."""
        self._names: PositionNames = rules.names
        self._functions = rules.functions
        self._has_sides = rules.players is not None
        # Of the tuples, or 0 if positions are bare integers.
        self.length = len(start) if isinstance(start, tuple) else 0
        self._integers(start)
        self._compiler = Compiler()
        self._runners: dict[int, Any] = {}
        self._entries: list[Any] = []
        self.addresses = [self._compile(index) for index in range(len(FUNCTIONS))]

    def _compile(self, index: int) -> int:
        """The address of a C function, or 0 if there is nothing to compile."""
        name, function = FUNCTIONS[index], self._functions[index]
        if not callable(function) or name == "show":
            return 0
        adapter = function.func if isinstance(function, partial) else None
        if adapter in (without_sides, without_player):
            function = function.args[0]
        read = position_reader(self.length)
        try:
            rule = self._compiler.rule(function, writer_for(name, self.length))
            if adapter is without_sides:
                run = _runner_without_sides(rule, read)
            elif adapter is None and self._has_sides and name not in ("parts", "canonical"):
                run = _runner_with_player(rule, read)
            else:
                run = _runner(rule, read)
            entry = _entry(run)
        except Exception as error:
            raise _refusal(name, function, error) from error
        self._runners[index] = run
        self._entries.append(entry)
        return int(entry.address)

    def _integers(self, position: object) -> list[int]:
        items = position if isinstance(position, tuple) else (position,)
        length = len(position) if isinstance(position, tuple) else 0
        if not 0 < len(items) <= MOST_INTEGERS or not all(map(_fits, items)):
            raise RulesError(
                "a position of compiled rules is an integer of 64 bits, or a tuple of up to "
                f"{MOST_INTEGERS} of them, and not {position!r}"
            )
        if length != self.length:
            shape = f"tuples of {self.length}" if self.length else "integers"
            raise RulesError(
                f"all positions of compiled rules are like their `start`: {shape}, "
                f"and not {position!r}"
            )
        return [int(item) for item in items]

    def _call(self, index: int, integers: list[int], player: int | None) -> Any:
        """Calls the function as the user wrote it."""
        position = tuple(integers) if self.length else integers[0]
        arguments = (position,) if player is None else (position, player)
        return self._functions[index](*arguments)

    def parse(self, name: str) -> list[int]:
        """The integers of the position of this name."""
        try:
            return self._integers(self._names.parse(name))
        except ValueError:
            return self._integers(name)

    def show(self, integers: list[int]) -> object:
        """The board."""
        return self._call(FUNCTIONS.index("show"), integers, None)

    def shown_moves(self, integers: list[int], player: int | None) -> list[_ShownMove]:
        """The moves with their names, which compiled code leaves out."""
        moves = self._call(FUNCTIONS.index("moves"), integers, player)
        named: Iterable[tuple[object, object]]
        named = moves.items() if isinstance(moves, Mapping) else ((None, move) for move in moves)
        shown = []
        for key, item in named:
            move = item if isinstance(item, Move) else Move(item)
            name = key if move.name is None else move.name
            parts = [move.to] if move.parts is None else move.parts
            text = None if name is None else self._names.name_move(name)
            shown.append(([*map(self._integers, parts)], text, move.points, move.again))
        return shown

    def explain(
        self, index: int, integers: list[int], player: int | None, addresses: tuple[int, int]
    ) -> str:
        """Why a call has failed. A C function cannot say, so the call is made again."""
        place = _place_of(self._functions[index])
        try:
            self._runners[index](addresses[0], player or 0, addresses[1])
        except RuntimeFault as fault:
            return f"{fault.place or place}: {fault.cause}"
        except Exception as error:  # noqa: BLE001
            # Compiled code has no traceback, but the same function in Python has.
            return self._explain_in_python(index, integers, player) or f"{place}: {error!r}"
        return f"{place}: it must always give the same answer, but has failed only once"

    def _explain_in_python(self, index: int, integers: list[int], player: int | None) -> str | None:
        try:
            returned = self._call(index, integers, player)
            if isinstance(returned, Iterable):
                list(returned)
        except Exception as error:  # noqa: BLE001
            frame = traceback.extract_tb(error.__traceback__)[-1]
            return f"{frame.filename}:{frame.lineno}: {type(error).__name__}: {error}"
        return None


def _fits(item: Any) -> bool:
    return hasattr(item, "__index__") and -(2**63) <= int(item) < 2**63


def _runner(rule: Any, read: Any) -> Any:
    return numba.njit(lambda position, player, out: rule((read(position), out)))


def _runner_with_player(rule: Any, read: Any) -> Any:
    return numba.njit(lambda position, player, out: rule((read(position), out), player))


def _runner_without_sides(rule: Any, read: Any) -> Any:
    return numba.njit(lambda position, player, out: rule((read(position), out), None))


def _entry(run: Any) -> Any:
    """A C function that returns whether the call has succeeded."""

    def entry(position: int, player: int, out: int) -> int:
        try:
            run(position, player, out)
        except Exception:  # noqa: BLE001
            return 0
        return 1

    return numba.cfunc("int64(int64, int64, int64)")(entry)


def _place_of(function: Callable[..., object]) -> str:
    while isinstance(function, partial):
        function = function.args[0] if function.args else function.func
    code = getattr(function, "__code__", None)
    return f"{code.co_filename}:{code.co_firstlineno}" if code else repr(function)


def _refusal(name: str, function: Callable[..., object], error: Exception) -> RulesError:
    """Numba's account is long, and stays the exception's cause."""
    text = re.sub(r"\x1b\[\d+m", "", str(error))
    places = (
        f"{found['file']}:{found['line']}"
        for found in _PLACE.finditer(text)
        if not set(Path(found["file"]).parts[-4:]).intersection(_FOREIGN_FOLDERS)
    )
    lines = [line.strip() for line in text.splitlines()]
    own = [line.partition(MARK)[2] for line in lines if MARK in line]
    others = [line for line in lines if line and not line.startswith("Failed in")]
    if "DictType" in text and "reflected list" in text:
        own = ["a dict cannot hold a tuple that is built from a list; give `Move(to, name)`"]
    cause = own[0] if own else " ".join(others[:_LINES_OF_CAUSE]).partition(" During:")[0]
    cause = cause.partition(' File "')[0]
    place = next(places, _place_of(function))
    return RulesError(f"{place}: `{name}` cannot be compiled: {cause}")
