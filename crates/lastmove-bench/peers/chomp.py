"""The peer for Lua rules: Chomp's Grundy value, as a contestant writes it in plain Python."""

import sys
from functools import cache


@cache
def grundy(rows: tuple[int, ...]) -> int:
    seen = {
        grundy(rows[:row] + tuple(min(length, kept) for length in rows[row:]))
        for row in range(len(rows))
        for kept in range(rows[row])
        if row or kept
    }
    return next(value for value in range(len(seen) + 1) if value not in seen)


side = int(sys.argv[1])
print(grundy((side,) * side))
