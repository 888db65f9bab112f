"""Games with known formulas. Each formula that is found must hold far beyond its table."""

import itertools
import math
import os
import shutil
import subprocess
from functools import cache

import pytest

import lastmove


def taking(takes):
    """One heap, from which a move takes one of `takes(heap)`."""
    return lambda n: [n - take for take in takes(n) if 1 <= take <= n]


def stepping(steps):
    """Several integers, to which a move adds one of `steps(*integers)`. None may fall below 0."""

    def moves(position):
        after = [tuple(map(sum, zip(position, step, strict=True))) for step in steps(*position)]
        return [reached for reached in after if min(reached) >= 0 and reached != position]

    return moves


def sliding(*directions):
    return stepping(
        lambda *items: [
            [times * by for by in step] for step in directions for times in range(1, max(items) + 1)
        ]
    )


def divisors(n):
    return [d for d in range(1, n + 1) if n % d == 0]


def powers(base):
    return [base**exponent for exponent in range(13)]


def split_one(heaps):
    return [(part, heap - part) for heap in heaps if all(heaps) for part in range(1, heap)]


def from_two_of_three(heaps):
    nim = sliding((-1, 0, 0), (0, -1, 0), (0, 0, -1))
    return [*nim(heaps), *(again for once in nim(heaps) for again in nim(once))]


def odd_divisor_or_one_less(n):
    return [n // d for d in divisors(n)[1:] if d % 2] + [n - 1] * (n > 1)


def euclid(a, b):
    from_first = [(-take, 0) for take in range(b, a + 1, b)] if b else []
    return from_first + ([(0, -take) for take in range(a, b + 1, a)] if a else [])


# Each has its integers, the last of each in the table and in the check, and its moves.
GAMES = {
    "1 to 3": (1, 200, 3000, taking(lambda n: [1, 2, 3])),
    "1, 3 or 4": (1, 200, 3000, taking(lambda n: [1, 3, 4])),
    "2, 5 or 7": (1, 200, 3000, taking(lambda n: [2, 5, 7])),
    "2, 4 or 7": (1, 200, 3000, taking(lambda n: [2, 4, 7])),
    "3 to 8": (1, 200, 3000, taking(lambda n: range(3, 9))),
    "a power of 2": (1, 200, 3000, taking(lambda n: powers(2))),
    "a power of 4": (1, 200, 3000, taking(lambda n: powers(4))),
    "an odd number": (1, 200, 700, taking(lambda n: range(1, n + 1, 2))),
    "at most half": (1, 300, 1100, taking(lambda n: range(n // 2 + 1))),
    "at least half": (1, 200, 1100, taking(lambda n: range((n + 1) // 2, n + 1))),
    "a divisor": (1, 200, 1100, taking(divisors)),
    "a smaller divisor": (1, 200, 1100, taking(lambda n: divisors(n)[:-1])),
    "a proper divisor": (1, 600, 2100, taking(lambda n: divisors(n)[1:-1])),
    "clear a bit": (1, 200, 3000, taking(lambda n: [n & bit for bit in powers(2)])),
    "halve": (1, 200, 3000, taking(lambda n: [n - n // 2])),
    "take 1 or halve": (1, 200, 3000, taking(lambda n: [1, n - n // 2])),
    "an odd divisor, or 1 less": (1, 300, 2100, odd_divisor_or_one_less),
    "1 to k": (2, 30, 60, stepping(lambda n, k: [(-take, 0) for take in range(k + 1)])),
    "1, 2 or k": (2, 40, 90, stepping(lambda n, k: [(-1, 0), (-2, 0), (-k, 0)])),
    "1 or k": (2, 40, 90, stepping(lambda n, k: [(-1, 0), (-k, 0)])),
    "just k": (2, 30, 70, stepping(lambda n, k: [(-k, 0)])),
    "up to the last": (2, 30, 66, lambda p: [(p[0] - take, take) for take in range(1, min(p) + 1)]),
    "Fibonacci Nim": (2, 40, 70, lambda p: [(p[0] - n, 2 * n) for n in range(1, min(p) + 1)]),
    "l to r": (3, 12, 22, stepping(lambda n, a, b: [(-take, 0, 0) for take in range(a, b + 1)])),
    "a rook": (2, 20, 40, sliding((-1, 0), (0, -1))),
    "a king": (2, 20, 50, stepping(lambda x, y: [(-1, 0), (0, -1), (-1, -1)])),
    "one from each": (2, 20, 50, stepping(lambda x, y: [(-1, -1)])),
    "two out, one across": (2, 20, 40, sliding((-2, 1), (1, -2))),
    "one and two": (2, 30, 70, stepping(lambda x, y: [(-1, -2), (-2, -1)])),
    "Wythoff": (2, 30, 56, sliding((-1, 0), (0, -1), (-1, -1))),
    "Euclid": (2, 40, 90, stepping(euclid)),
    "eat one, split the other": (2, 20, 40, split_one),
    "Nim on three": (3, 9, 17, sliding((-1, 0, 0), (0, -1, 0), (0, 0, -1))),
    "from two of three": (3, 7, 9, from_two_of_three),
    "one from all three": (3, 9, 18, stepping(lambda x, y, z: [(-1, -1, -1)])),
    "a staircase": (4, 5, 8, sliding((-1, 0, 0, 0), (1, -1, 0, 0), (0, 1, -1, 0), (0, 0, 1, -1))),
}


@cache
def formula_of(name):
    count, last, _, moves = GAMES[name]
    game = lastmove.game(moves, start=(0,) * count if count > 1 else 0)
    return game.table(up_to=last, grundy=True, formula=True, summary=True).formula


@cache
def grundy_values(name):
    count, _, last, moves = GAMES[name]

    @cache
    def grundy(position):
        values = set(map(grundy, moves(position)))
        return min(set(range(len(values) + 1)) - values)

    items = range(last + 1)
    return {p: grundy(p) for p in (itertools.product(items, repeat=count) if count > 1 else items)}


@pytest.mark.parametrize("name", GAMES)
def test_a_formula_holds_beyond_its_table(name):
    formula = formula_of(name)
    wins = eval(f"lambda p: {formula.wins}", {"math": math})
    grundy = formula.grundy and eval(f"lambda p: {formula.grundy}", {"math": math})
    for position, value in grundy_values(name).items():
        assert wins(position) is (value != 0), (formula, position)
        assert not grundy or grundy(position) == value, (formula, position)


@pytest.mark.skipif(
    not shutil.which("g++") and not os.environ.get("LASTMOVE_NEED_TOOLS"), reason="needs g++"
)
def test_the_cpp_means_the_same(tmp_path):
    lines, expected = [], []
    for name, (count, _, last, _) in GAMES.items():
        formula, values = formula_of(name), grundy_values(name).values()
        items = [f"p[{index}]" for index in range(count)] if count > 1 else ["p"]
        loops = "".join(f"for ({item} = 0; {item} <= {last}; {item}++) " for item in items)
        declared = f"p[{count}]" if count > 1 else "p"
        for text, wanted in [(formula.wins_cpp, map(bool, values)), (formula.grundy_cpp, values)]:
            if text:
                lines.append(f"{{ long long {declared}; {loops} std::cout << ({text}) << ' '; }}")
                expected += map(int, wanted)
    headers = ["algorithm", "array", "bit", "cmath", "cstdint", "iostream", "numeric", "set"]
    includes = [f"#include <{header}>" for header in headers]
    (tmp_path / "all.cpp").write_text("\n".join([*includes, "int main() {", *lines, "}"]))
    subprocess.run(["g++", "-std=c++20", "all.cpp", "-o", "all"], cwd=tmp_path, check=True)
    printed = subprocess.run([tmp_path / "all"], capture_output=True, check=True).stdout
    assert list(map(int, printed.split())) == expected


def test_long_runs_of_one_outcome_get_no_contrived_formula():
    game = lastmove.game(lambda n: [-(-n // divisor) for divisor in range(2, 10) if n > 1])
    assert game.table(up_to=600, formula=True).formula.wins is None


def test_a_sample_is_balanced_and_repeatable():
    game = lastmove.heaps("subtract:1-9")
    first, second = (game.table(up_to=999, sample=40, seed=7) for _ in range(2))
    assert (first.counts.win, first.counts.loss) == (20, 20)
    assert [row.position for row in first] == [row.position for row in second]
