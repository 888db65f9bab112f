"""The values of games, as objects that add, subtract and compare."""

from __future__ import annotations

import json
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, Literal

from . import _native

_Number = int | float | Fraction


class Value:
    """A game in its simplest form. Greater is better for Left.

    >>> from lastmove import Value
    >>> Value("{2|0}") + "{2|0}" - 1
    Value('1')
    >>> Value("^") > 0, Value("^").is_confused_with("*")
    (True, True)
    """

    __slots__ = ("_facts",)

    def __init__(self, expression: Value | str | _Number = 0) -> None:
        """An expression is what `lastmove value` reads, such as the `value` of a solution."""
        self._facts: dict[str, Any] = json.loads(_native.evaluate(_spell(expression)))

    @classmethod
    def of_options(
        cls, left: Iterable[Value | str | _Number], right: Iterable[Value | str | _Number]
    ) -> Value:
        """The game in which Left and Right can move to these."""
        sides = (",".join(f"({_spell(option)})" for option in side) for side in (left, right))
        return cls("{" + "|".join(sides) + "}")

    @property
    def temperature(self) -> Fraction:
        """How much moving first is worth. A number's is minus one over its denominator."""
        return Fraction(self._facts["temperature"])

    @property
    def mean(self) -> Fraction:
        """What each copy is worth in a sum of many."""
        return Fraction(self._facts["mean"])

    @property
    def stops(self) -> tuple[Fraction, Fraction]:
        """The number that play stops at if Left begins, and if Right does."""
        left, right = self._facts["stops"]
        return Fraction(left), Fraction(right)

    @property
    def winner(self) -> Literal["left", "right", "first", "second"]:
        """Who wins under normal play."""
        winner: Literal["left", "right", "first", "second"] = self._facts["winner"]
        return winner

    def thermograph(self) -> str:
        """Its thermograph as SVG."""
        return _native.thermograph(str(self))

    def is_confused_with(self, other: Value | str | _Number) -> bool:
        """Whether neither is at least the other, so that who begins wins their difference."""
        return self._compare(other) is None

    def _compare(self, other: Value | str | _Number) -> int | None:
        return _native.compare(str(self), _spell(other))

    def __str__(self) -> str:
        return str(self._facts["value"])

    def __repr__(self) -> str:
        return f"Value({str(self)!r})"

    def _as_key(self) -> str | Fraction:
        return self.mean if self.temperature < 0 else str(self)

    def __eq__(self, other: object) -> bool:
        """A value equals a number, but never a text."""
        if isinstance(other, Value):
            return str(self) == str(other)
        return self._as_key() == other if isinstance(other, _Number) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._as_key())

    def __bool__(self) -> bool:
        return self.winner != "second"

    def __lt__(self, other: Value | str | _Number) -> bool:
        return self._compare(other) == -1

    def __le__(self, other: Value | str | _Number) -> bool:
        return self._compare(other) in (-1, 0)

    def __gt__(self, other: Value | str | _Number) -> bool:
        return self._compare(other) == 1

    def __ge__(self, other: Value | str | _Number) -> bool:
        return self._compare(other) in (0, 1)

    def __neg__(self) -> Value:
        return Value(f"-({self})")

    def __add__(self, other: Value | str | _Number) -> Value:
        return Value(f"({self}) + ({_spell(other)})")

    __radd__ = __add__

    def __sub__(self, other: Value | str | _Number) -> Value:
        return Value(f"({self}) - ({_spell(other)})")

    def __rsub__(self, other: Value | str | _Number) -> Value:
        return -self + other

    def __mul__(self, copies: int) -> Value:
        """The sum of so many copies."""
        if not isinstance(copies, int):
            return NotImplemented
        if copies < 0:
            return -self * -copies
        if copies == 0:
            return Value()
        half = self * (copies // 2)
        return half + half + (self if copies % 2 else 0)

    __rmul__ = __mul__


def _spell(value: Value | str | _Number) -> str:
    return str(value if isinstance(value, Value | str) else Fraction(value))
