"""Rules in Python, plain and compiled, on games whose every position is needed.

Beside them stand the same function under `functools.cache`, and one bare call for each position.
The times are taken within the process, on one thread, so that compiling is not counted.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

import lastmove
from lastmove import Move

COINS = [index * index * 7919 % 1000 for index in range(3000)]


def take_away(stones: int) -> Iterator[int]:
    for taken in (1, 3, 4):
        if taken <= stones:
            yield stones - taken


def squares(stones: int) -> Iterator[int]:
    side = 1
    while side * side <= stones:
        yield stones - side * side
        side += 1


def sheets(sheet: tuple[int, int]) -> Iterator[Move]:
    width, height = sheet
    for cut in range(2, width // 2 + 1):
        yield Move(parts=((cut, height), (width - cut, height)))
    for cut in range(2, height // 2 + 1):
        yield Move(parts=((width, cut), (width, height - cut)))


def coins(left: tuple[int, int]) -> Iterator[Move]:
    first, end = left
    if first < end:
        yield Move((first + 1, end), points=COINS[first])
        yield Move((first, end - 1), points=COINS[end - 1])


def cached_grundy(moves: Any, positions: Iterable[Any]) -> None:
    @cache
    def grundy(position: Any) -> int:
        seen = {grundy(move) for move in moves(position)}
        return next(value for value in range(len(seen) + 1) if value not in seen)

    for position in positions:
        grundy(position)


def cached_sums(moves: Any, positions: Iterable[Any]) -> None:
    @cache
    def grundy(position: Any) -> int:
        seen = {grundy(move.parts[0]) ^ grundy(move.parts[1]) for move in moves(position)}
        return next(value for value in range(len(seen) + 1) if value not in seen)

    for position in positions:
        grundy(position)


def cached_margins(moves: Any, positions: Iterable[Any]) -> None:
    @cache
    def margin(position: Any) -> Any:
        return max((move.points - margin(move.to) for move in moves(position)), default=0)

    for position in positions:
        margin(position)


def call_each(moves: Any, positions: Iterable[Any]) -> None:
    for position in positions:
        list(moves(position))


def seconds(work: Callable[..., object], *arguments: Any, **options: Any) -> float:
    began = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - began


def race(title: str, cached: Any, positions: list[Any], **rules: Any) -> None:
    times = [seconds(peer, rules["moves"], positions) for peer in (cached, call_each)]
    for compiled in (False, True):
        game = lastmove.game(**rules, compiled=compiled, threads=1)
        times.append(seconds(game.table if "up_to" in rules else game.solve))
    by_cache, calls, plain, native = times
    print(
        f"| {title} | {by_cache:.2f} s | {calls:.2f} s | {plain:.2f} s, {plain / calls:.2f}× the "
        f"calls | {native * 1000:.0f} ms, {by_cache / native:.0f}× as fast as the cache |"
    )


def main() -> None:
    print("| Game | Cached | Calls alone | Plain | Compiled |\n|---|---|---|---|---|")
    for title, moves, last in [("Take-away", take_away, 10**6), ("Squares", squares, 10**5)]:
        heaps = list(range(last + 1))
        race(f"{title} to {last}", cached_grundy, heaps, moves=moves, up_to=last, grundy=True)
    pairs = [(width, height) for width in range(201) for height in range(201)]
    race("Sheets to 200", cached_sums, pairs, moves=sheets, start=(2, 2), up_to=200, grundy=True)
    ranges = [(first, end) for end in range(len(COINS) + 1) for first in range(end, -1, -1)]
    race("3000 coins", cached_margins, ranges, moves=coins, start=(0, len(COINS)), scored=True)


main()
