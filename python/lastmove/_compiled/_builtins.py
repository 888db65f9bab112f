"""What compiled rules get in place of the things that numba lacks, or does without checks.

A tuple whose length is known only at run time is a list here.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable
from typing import Any

from numba import types
from numba.extending import intrinsic, overload, overload_method

from .._native import Move
from ._buffer import DetailedMove
from ._faults import unsupported


def _sum(items: Iterable[Any], start: Any = 0) -> Any:
    total = start
    for item in items:
        total = total + item
    return total


def _abs(number: Any) -> Any:
    return -number if number < 0 else number


def _any(items: Iterable[Any]) -> bool:
    for item in items:
        if item:
            return True
    return False


def _all(items: Iterable[Any]) -> bool:
    for item in items:
        if not item:
            return False
    return True


def _reversed(items: Iterable[Any]) -> list[Any]:
    return [item for item in items][::-1]


def _sorted(items: Iterable[Any], key: Any = None, reverse: bool = False) -> list[Any]:
    """Numba's own does not keep the order of items with equal keys."""
    listed = [item for item in items]
    if key is None:
        listed.sort(reverse=reverse)
        return listed
    step = -1 if reverse else 1
    keyed = [(key(listed[index]), step * index) for index in range(len(listed))]
    keyed.sort(reverse=reverse)
    return [listed[step * index] for _, index in keyed]


def _pow(base: Any, exponent: Any) -> Any:
    return base**exponent


def _isqrt(number: int) -> int:
    if number < 0:
        raise ValueError
    root = int(math.sqrt(number))
    while root > 0 and root > number // root:
        root -= 1
    while root + 1 <= number // (root + 1):
        root += 1
    return root


def _tuple(items: Any) -> Any:
    raise TypeError("only compiled code can call this")


@overload(_tuple, strict=False)
def _tuple_or_list(items: Any) -> Any:
    if isinstance(items, types.BaseTuple):
        return lambda items: items
    return lambda items: [item for item in items]


def move(to: Any = None, points: Any = 0, again: Any = False, parts: Any = None) -> Any:
    """`Move`, whose name has been taken out of the call."""
    raise TypeError("only compiled code can call this")


@overload(move, strict=False)
def _detailed_move(to: Any = None, points: Any = 0, again: Any = False, parts: Any = None) -> Any:
    def is_given(argument: Any) -> bool:
        return not (argument is None or isinstance(argument, types.NoneType | types.Omitted))

    if is_given(to) == is_given(parts):
        raise unsupported("a Move takes either `to` or `parts`")
    if not isinstance(points, int | types.Omitted | types.Integer | types.Boolean):
        raise unsupported(f"`points` must be an integer, and not {points}")
    if not isinstance(again, bool | types.Omitted | types.Boolean):
        raise unsupported(f"`again` must be true or false, and not {again}")
    return lambda to=None, points=0, again=False, parts=None: DetailedMove(
        to, parts, int(points), bool(again)
    )


# These are compiled like the user's own functions, with checked arithmetic.
CHECKED: dict[object, Callable[..., Any]] = {
    abs: _abs,
    all: _all,
    any: _any,
    math.isqrt: _isqrt,
    pow: _pow,
    reversed: _reversed,
    sorted: _sorted,
    sum: _sum,
}
REPLACED: dict[object, Callable[..., Any]] = {tuple: _tuple, Move: move}


@overload(operator.getitem, strict=False)
def _slice_of_tuple(items: Any, part: Any) -> Any:
    is_slice = isinstance(part, types.SliceType) and not isinstance(part, types.Literal)
    if isinstance(items, types.UniTuple) and is_slice:
        return lambda items, part: list(items)[part]
    return None


@overload(operator.add, strict=False)
def _list_and_tuple(left: Any, right: Any) -> Any:
    if isinstance(left, types.List) and isinstance(right, types.UniTuple):
        return lambda left, right: left + list(right)
    if isinstance(left, types.UniTuple) and isinstance(right, types.List):
        return lambda left, right: list(left) + right
    return None


def _are_alike_tuples(one: Any, other: Any) -> bool:
    return isinstance(one, types.UniTuple) and bool(one == other)


@overload(min, strict=False)
def _lesser_tuple(one: Any, other: Any) -> Any:
    if _are_alike_tuples(one, other):
        return lambda one, other: other if other < one else one  # noqa: FURB136
    return None


@overload(max, strict=False)
def _greater_tuple(one: Any, other: Any) -> Any:
    if _are_alike_tuples(one, other):
        return lambda one, other: other if other > one else one  # noqa: FURB136
    return None


@overload_method(types.UniTuple, "count", strict=False)
def _count_in_tuple(items: Any, wanted: Any) -> Any:
    def count(items: Any, wanted: Any) -> int:
        found = 0
        for item in items:
            found += item == wanted
        return found

    return count


@intrinsic
def _count_ones(_: Any, number: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), generate


@intrinsic
def _leading_zeros(_: Any, number: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctlz(arguments[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), generate


@overload_method(types.Integer, "bit_count", strict=False)
def _bit_count(number: Any) -> Any:
    return lambda number: _count_ones(abs(number))


@overload_method(types.Integer, "bit_length", strict=False)
def _bit_length(number: Any) -> Any:
    return lambda number: 64 - _leading_zeros(abs(number))
