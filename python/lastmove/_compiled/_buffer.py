"""How compiled rules read their position and write their answer: as words of 64 bits.

`compiled/call.rs` in the native module describes the layout.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numba
from llvmlite import ir
from numba import literal_unroll, types
from numba.extending import intrinsic, overload

from ._faults import RuntimeFault, unsupported

_USED, _CAPACITY = 0, 1
_PLAIN_MOVE = 0
_INTEGER, _FLOAT, _BOOLEAN, _RESULT = range(4)

_WORD = ir.IntType(64)
_WHOLE = (types.Integer, types.Boolean)


class DetailedMove(NamedTuple):
    """A `Move` without its name."""

    to: Any
    parts: Any
    points: int
    again: bool


class Writer(NamedTuple):
    """What stands for `yield` and for `return` in a rule. Both take the buffer and a value."""

    on_yield: Any
    on_return: Any


def _word(builder: Any, address: Any, index: Any) -> Any:
    return builder.gep(builder.inttoptr(address, _WORD.as_pointer()), [index])


@intrinsic
def _load(_: Any, address: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_word(builder, *arguments))

    return types.int64(types.int64, types.int64), generate


@intrinsic
def _store(_: Any, address: Any, index: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(builder.bitcast(arguments[2], _WORD), _word(builder, *arguments[:2]))
        return context.get_dummy_value()

    kind = types.float64 if isinstance(value, types.Float) else types.int64
    return types.none(types.int64, types.int64, kind), generate


@numba.njit
def _reserve(out: int, words: int) -> int:
    """The index of so many free words. The engine calls again with a larger buffer if it must."""
    first: int = _load(out, _USED)
    _store(out, _USED, first + words)
    if first + words > _load(out, _CAPACITY):
        raise MemoryError
    return first


@cache
def position_reader(length: int) -> Any:
    """A compiled function from an address to the position that is there."""
    kind = types.UniTuple(types.int64, length) if length else types.int64

    @intrinsic
    def read(_: Any, address: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            indexes = map(_WORD, range(max(length, 1)))
            words = [builder.load(_word(builder, arguments[0], index)) for index in indexes]
            return context.make_tuple(builder, kind, words) if length else words[0]

        return kind(types.int64), generate

    return read


def _by_type(choose: Callable[..., Any]) -> Any:
    """A function for compiled code, whose body `choose` picks by the types of its arguments."""

    def function(*arguments: Any) -> Any:
        raise TypeError("only compiled code can call this")

    overload(function, strict=False)(choose)
    return function


def _is_sequence(kind: Any) -> bool:
    return isinstance(kind, types.BaseTuple | types.List)


def _is_detailed(kind: Any) -> bool:
    return getattr(kind, "instance_class", None) is DetailedMove


@cache
def _position_writer(length: int) -> Any:
    """Writes a position at an index, for which there is room."""

    def of_integer(out: int, at: int, position: int) -> None:
        _store(out, at, position)

    def of_sequence(out: int, at: int, position: Any) -> None:
        if len(position) != length:
            raise RuntimeFault("all positions of compiled rules must be as long as their `start`")
        for index in range(length):
            _store(out, at + index, position[index])

    def of_mixed_tuple(out: int, at: int, position: Any) -> None:
        for item in literal_unroll(position):
            _store(out, at, item)
            at += 1

    def choose(out: Any, at: Any, position: Any) -> Any:
        if length == 0 and isinstance(position, _WHOLE):
            return of_integer
        if length and _is_sequence(position):
            if isinstance(getattr(position, "dtype", None), _WHOLE):
                return of_sequence
            is_as_long = isinstance(position, types.BaseTuple) and len(position) == length
            if is_as_long and all(isinstance(item, _WHOLE) for item in position):
                return of_mixed_tuple
        shape = f"a tuple of {length} integers" if length else "an integer"
        raise unsupported(f"a position must be {shape}, as the `start` is, and not {position}")

    return _by_type(choose)


@cache
def _move_writer(length: int) -> Any:
    """Writes a move, or a part."""
    write, width = _position_writer(length), max(length, 1)

    def plain(out: int, move: Any) -> None:
        at = _reserve(out, 1 + width)
        _store(out, at, _PLAIN_MOVE)
        write(out, at + 1, move)

    @numba.njit
    def begin(out: int, move: Any, parts: int) -> int:
        at: int = _reserve(out, 2 + parts * width)
        _store(out, at, 1 + 2 * parts + move.again)
        _store(out, at + 1, move.points)
        return at + 2

    def with_target(out: int, move: Any) -> None:
        write(out, begin(out, move, 1), move.to)

    def with_parts(out: int, move: Any) -> None:
        at = begin(out, move, len(move.parts))
        for part in move.parts:
            write(out, at, part)
            at += width

    def with_no_parts(out: int, move: Any) -> None:
        begin(out, move, 0)

    def choose(out: Any, move: Any) -> Any:
        if not _is_detailed(move):
            return plain
        if move[1] == types.none:
            return with_target
        return with_no_parts if move[1] == types.Tuple(()) else with_parts

    return _by_type(choose)


def _nothing(out: int, value: Any) -> None:
    pass


def _unless_none(choose: Callable[[Any], Any]) -> Any:
    """A writer of what a rule returns, which writes nothing for None."""

    def if_given(out: int, value: Any) -> None:
        if value is not None:
            write(out, _given(value))

    def choose_or_skip(out: Any, value: Any) -> Any:
        if value == types.none:
            return _nothing
        return if_given if isinstance(value, types.Optional) else choose(value)

    write = _by_type(choose_or_skip)
    return write


@intrinsic
def _given(_: Any, value: Any) -> Any:
    """The value of something optional. Numba casts the argument."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        context.nrt.incref(builder, signature.return_type, arguments[0])
        return arguments[0]

    return value.type(value.type), generate


def _list_writer(length: int) -> Any:
    write = _move_writer(length)

    def of_items(out: int, moves: Any) -> None:
        for move in moves:
            write(out, move)

    def of_values(out: int, moves: Any) -> None:
        for move in moves.values():
            write(out, move)

    def of_mixed_tuple(out: int, moves: Any) -> None:
        for move in literal_unroll(moves):
            write(out, move)

    def choose(moves: Any) -> Any:
        if isinstance(moves, types.Tuple):
            return of_mixed_tuple if len(moves) else _nothing
        return of_values if hasattr(moves, "keyvalue_type") else of_items

    return _unless_none(choose)


def _choose_for_value(value: Any) -> Any:
    tag = _BOOLEAN if isinstance(value, types.Boolean) else _INTEGER
    tag = _FLOAT if isinstance(value, types.Float) else tag

    def of_number(out: int, value: Any) -> None:
        at = _reserve(out, 2)
        _store(out, at, tag)
        _store(out, at + 1, value)

    def of_result(out: int, value: str) -> None:
        index = 0 if value == "win" else 1 if value == "loss" else 2
        if index == 2 and value != "tie":
            raise RuntimeFault('a result must be "win", "loss" or "tie"')
        at = _reserve(out, 2)
        _store(out, at, _RESULT)
        _store(out, at + 1, index)

    def of_pair(out: int, value: Any) -> None:
        if len(value) != 2:
            raise RuntimeFault("it must return the least and the most, or nothing")
        _write_value(out, value[0])
        _write_value(out, value[1])

    if isinstance(value, (*_WHOLE, types.Float)):
        return of_number
    if isinstance(value, types.UnicodeType | types.StringLiteral):
        return of_result
    if _is_sequence(value):
        return of_pair
    raise unsupported(f"it cannot return {value}")


_write_value = _unless_none(_choose_for_value)


@cache
def writer_for(rule: str, length: int) -> Writer:
    """For the rule of this name, whose positions are tuples of this length or else integers."""
    write = _move_writer(length)
    if rule in ("moves", "parts"):
        return Writer(write, _list_writer(length))
    if rule == "canonical":
        return Writer(None, _unless_none(lambda _: lambda out, value: write(out, value)))
    return Writer(None, _write_value)
