"""Compiled rules, against the same functions in the interpreter."""

import math
import pickle
import re
import signal
import threading
from functools import cache

import pytest

import lastmove
from lastmove import Move

COINS = [index * index % 17 for index in range(120)]
NEIGHBOURS = [[1], [0, 2, 3], [1, 3], [1, 2, 4], [3]]
SQUARE = [[1, 2], [3, 4]]
STEPS = {1, 3, 4}


def squares(n):
    for root in range(1, math.isqrt(n) + 1):
        yield n - root**2


def sheets(sheet):
    width, height = sheet
    for cut in range(2, width - 1):
        yield Move(parts=((cut, height), (width - cut, height)), name=f"across {cut}")
    for cut in range(2, height - 1):
        yield Move(parts=[(width, cut), (width, height - cut)], name=f"down {cut}")


def coins(left):
    first, last = left
    if first > last:
        return []
    return [
        Move((first + 1, last), "first", COINS[first]),
        lastmove.Move((first, last - 1), name="last", points=COINS[last]),
    ]


def nim(heaps):
    for index in range(len(heaps)):
        for left in range(heaps[index]):
            yield heaps[:index] + (left,) + heaps[index + 1 :]


def walk(position):
    vertex, used = position
    return {to: (to, used | 1 << to) for to in NEIGHBOURS[vertex] if not used >> to & 1}


def again_on_multiples(n):
    for step in STEPS:
        if step <= n:
            if (n - step) % 5:
                yield n - step
            else:
                yield Move(n - step, again=True)


def idioms(board):
    if all(cell for cell in board) or any(board[at] == board[at + 1] == 2 for at in range(4)):
        return []
    mark = 1 + sum(1 for cell in board if cell) % 2
    free = [at for at in reversed(range(5)) if not board[at]][: board.count(0)]
    return [tuple(mark if at == to else cell for at, cell in enumerate(board)) for to in free]


def keeps_order(n):
    odd_last = sorted(range(1, 41), key=lambda step: step % 2)
    odd_first = sorted(range(1, 41), key=lambda step: step % 2, reverse=True)
    return [n - step for step in odd_last[:2] + odd_first[1:2]] if n > 3 else []


class ConnectFour:
    players = "XO"
    start = (0, 0)

    def __init__(self, columns, rows):
        self.height = rows + 1
        self.slots = [((1 << rows) - 1) << column * self.height for column in range(columns)]
        self.bottom = sum(1 << column * self.height for column in range(columns))

    def moves(self, board, player):
        mine, taken = board
        cells = [taken + self.bottom & slot for slot in self.slots]
        return [(mine ^ taken, taken | cell) for cell in cells if cell]

    @cache  # noqa: B019
    def _has_line(self, stones):
        for step in (1, self.height - 1, self.height, self.height + 1):
            pairs = stones & stones >> step
            if pairs & pairs >> 2 * step:
                return True
        return False

    def result(self, board):
        if self._has_line(board[0] ^ board[1]):
            return "loss"
        return "tie" if board[1] == sum(self.slots) else None

    def evaluate(self, board):
        return (board[0] & self.slots[2]).bit_count() / 2

    def bounds(self, board):
        if board[1].bit_count() == len(self.slots) * (self.height - 1) - 1:
            return "tie", "win"

    def show(self, board):
        return f"{board[1]:b}"


GAMES = {
    "squares": {"moves": squares, "start": 9000, "grundy": True},
    "sheets": {"moves": sheets, "start": (31, 40), "grundy": True},
    "coins": {"moves": coins, "start": (0, len(COINS) - 1), "scored": True},
    "nim": {"moves": nim, "start": (3, 4, 5, 2, 1), "canonical": lambda p: tuple(sorted(p))},
    "idioms": {"moves": idioms, "start": (0,) * 5, "canonical": lambda p: min(p, p[::-1])},
    "sorting": {"moves": keeps_order, "start": 60, "grundy": True},
    "walk": {"moves": walk, "start": (1, 2), "misere": True},
    "extra turns": {"moves": again_on_multiples, "start": 300, "effort": lambda n, player: abs(n)},
}


@pytest.mark.parametrize("name", GAMES)
def test_the_same_functions_give_the_same_answers(name):
    plain, compiled = (lastmove.game(**GAMES[name], compiled=flag) for flag in (False, True))
    assert compiled.table().to_csv() == plain.table().to_csv()
    assert list(compiled.moves()) == list(plain.moves())
    compiled.play(compiled.solve().best)
    assert compiled.solve().outcome != "unknown"


def test_an_object_with_every_field_on_several_threads():
    plain = lastmove.game(ConnectFour(4, 4)).moves()
    compiled = lastmove.game(ConnectFour(4, 4), compiled=True)
    assert list(compiled.moves(threads=3)) == list(plain)
    assert str(compiled.moves()) == str(plain)


def test_a_compiled_game_can_be_pickled_and_started_elsewhere():
    game = lastmove.game(moves=squares, compiled=True)
    losses = [row.position for row in game.table(up_to=20) if row.outcome == "loss"]
    assert losses == [0, 2, 5, 7, 10, 12, 15, 17, 20]
    assert pickle.loads(pickle.dumps(game)).solve(start=34).outcome == "loss"
    with pytest.raises(lastmove.RulesError, match="cannot be compiled"):
        game.solve(start=(3, 4))


def wraps(n):
    yield n * 2**62 % 3  # fault


def shifts(n):
    yield (1 << 60 + n) % 3  # fault


def reads_past_the_end(n):
    yield COINS[n * 100] % 3  # fault


def helper(n):
    return n**30  # fault


def uses_an_object(n):
    yield len(re.findall("a", "banana"))  # fault


def recurses(n):
    return n if n < 1 else recurses(n - 1)  # fault


def joins_lists(n):
    return COINS + COINS  # fault


def sorts_in_place(n):
    [n, 1].sort(key=lambda item: item % 2)  # fault


def inverts_a_truth(n):
    yield int(~(n > 0))  # fault


def rounds_an_integer(n):
    yield int(max(-math.inf, 2**60 + n)) % 2  # fault


def keeps_a_generator(n):
    smaller = (n - step for step in range(1, n))  # fault
    yield sum(smaller) - sum(smaller)


def searches_rows(n):
    yield int(n in SQUARE)  # fault


def asks_if_empty(n):
    if NEIGHBOURS[n - 5]:  # fault
        yield 0


@pytest.mark.parametrize(
    ("moves", "faulty", "cause"),
    [
        (wraps, wraps, "overflows"),
        (shifts, shifts, "shift"),
        (reads_past_the_end, reads_past_the_end, "IndexError"),
        (lambda n: [helper(n) % 3], helper, "overflows"),
        (uses_an_object, uses_an_object, "cannot be compiled"),
        (lambda n: [recurses(n)], recurses, "call itself"),
        (sorts_in_place, sorts_in_place, "sorted"),
        (inverts_a_truth, inverts_a_truth, "`not`"),
        (rounds_an_integer, rounds_an_integer, "a float"),
        (keeps_a_generator, keeps_a_generator, "use a list"),
        (searches_rows, searches_rows, "a list from outside"),
        (joins_lists, joins_lists, "a list from outside"),
        (asks_if_empty, asks_if_empty, "a list from outside"),
    ],
)
def test_what_would_differ_from_python_is_an_error_at_its_line(moves, faulty, cause):
    line = faulty.__code__.co_firstlineno + 1
    with pytest.raises(lastmove.RulesError, match=f"test_compiled.py:{line}: .*{cause}"):
        lastmove.game(moves=moves, start=5, compiled=True).solve()


def test_a_position_of_another_kind_is_refused():
    with pytest.raises(lastmove.RulesError, match="must be an integer"):
        lastmove.game(moves=lambda n: [n / 2], start=5, compiled=True)
    with pytest.raises(lastmove.RulesError, match="integer of 64 bits"):
        lastmove.game(moves=squares, start="abc", compiled=True)


def never_ends(n):
    while n > 0:
        n = n % 7 + 1
    yield n


def test_an_endless_loop_ends_at_the_timeout_and_at_ctrl_c():
    game = lastmove.game(moves=never_ends, start=5, compiled=True)
    assert game.solve(timeout=0.1).stopped == "timeout"
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        game.solve()
