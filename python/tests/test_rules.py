"""Rules in Python, against brute force."""

import gc
import random
import time
import weakref
from dataclasses import dataclass
from functools import cache

import pytest

import lastmove
from lastmove import Move


def take(n):
    return [n - k for k in (1, 3, 4) if k <= n]


@pytest.mark.parametrize("seed", range(40))
def test_random_games_with_sides_points_and_extra_turns(seed, tmp_path):
    rng = random.Random(seed)
    options = {
        (position, player): [
            Move(to, points=rng.randint(-2, 2), again=rng.random() < 0.2)
            for to in rng.sample(range(position), min(position, rng.randint(1, 3)))
        ]
        for position in range(12)
        for player in (1, 2)
    }

    @cache
    def margin(position, player):
        worths = (
            move.points + (margin(move.to, player) if move.again else -margin(move.to, 3 - player))
            for move in options[position, player]
        )
        return max(worths, default=0)

    game = lastmove.game(moves=lambda *turn: options[turn], players="AB", scored=True, start=11)
    solution = game.prove(tmp_path / "proof")
    assert solution.score == margin(11, 1)
    assert game.check(tmp_path / "proof").outcome == solution.outcome
    assert game.solve(turn="B").score == margin(11, 2)
    while game.legal_moves():
        game.play(game.solve().best)
    assert game.solve().score == margin(11, 1) * (1 if game.mover == "first" else -1)


def test_a_table_has_the_users_own_positions_and_their_values():
    @cache
    def grundy(n):
        return min(set(range(4)) - set(map(grundy, take(n))))

    table = lastmove.game(take).table(up_to=30, grundy=True, pattern=True)
    assert {row.position: row.grundy for row in table} == {n: grundy(n) for n in range(31)}
    assert table.pattern.period == 7
    both = lastmove.game(take, start=lastmove.Sum(5, 6)).solve(grundy=True)
    assert both.grundy == grundy(5) ^ grundy(6)
    assert isinstance(both.best, lastmove.Sum)


@dataclass(frozen=True)
class Pile:
    stones: int


@pytest.mark.parametrize(
    "wrap",
    [
        str,
        Pile,
        lambda n: b"x" * n,
        lambda n: ["None", "nothing", "b''", "1", "-", "a (+1)", "[]", "<a>", "é", "\t", "e\u0301"][
            n
        ],
        lambda n: (n, "a + b"),
        lambda n: frozenset(range(n)),
        lambda n: " " * n,
        float,
        lambda n: (None, -n, (300 * n, "é"), ()),
        lambda n: (n > 5, 2**70 * n, 2**200, b"x"),
        lambda n: frozenset(divmod(k, 3) for k in range(n)),
    ],
)
def test_a_position_is_anything_hashable(wrap):
    sizes = {wrap(n): n for n in range(11)}
    game = lastmove.game(moves=lambda pile: map(wrap, take(sizes[pile])), start=wrap(10))
    assert set(game.moves().winning) == {wrap(9), wrap(7)}
    game.play(wrap(7))
    assert game.position == wrap(7)
    assert game.solve().outcome == "loss"
    game.undo()
    assert [repr(row.position) for row in game.table(starts=[wrap(2)])] == [repr(wrap(2))]


class TicTacToe:
    players = ("X", "O")
    start = "........."

    def moves(self, board, player):
        mark = self.players[player - 1]
        empty = [cell for cell in range(9) if board[cell] == "."]
        return {divmod(cell, 3): board[:cell] + mark + board[cell + 1 :] for cell in empty}

    def result(self, board):
        lines = [board[:3], board[3:6], board[6:], board[::3], board[1::3], board[2::3]]
        if {"XXX", "OOO"} & {*lines, board[::4], board[2:7:2]}:
            return "loss"
        return None if "." in board else "tie"

    def show(self, board):
        return "\n".join([board[:3], board[3:6], board[6:]])


def test_an_object_with_named_moves():
    game = lastmove.game(TicTacToe())
    game.play((1, 1), (0, 1))
    assert game.solve().turn == "X"
    assert game.solve().best in game.legal_moves()
    assert ".O.\n" in str(game.solve())
    assert [judged.mistake for judged in game.review()] == [False, True]
    assert game.solve(start=".........").ending == "tie"


def test_moves_that_leave_sums_and_play_that_never_ends():
    def kayles(n):
        return [Move(parts=[a, n - k - a]) for k in (1, 2) for a in range(n - k + 1)]

    assert lastmove.game(kayles, start=27).solve(grundy=True).grundy == 8
    assert lastmove.game(lambda n: [1 - n], start=0).solve().ending == "endless"


@pytest.mark.parametrize("failing", ["moves", "result", "canonical", "effort", "__eq__"])
@pytest.mark.parametrize("kind", [ZeroDivisionError, KeyboardInterrupt])
@pytest.mark.parametrize("calls", [1, 40, 30_000])
def test_an_exception_reaches_the_caller_and_poisons_nothing(failing, kind, calls):
    raised = kind("mine")
    left = [calls]

    def count(name, value):
        left[0] -= name == failing
        if name == failing and left[0] == 0:
            raise raised
        return value

    class Stones(int):
        __hash__ = int.__hash__

        def __eq__(self, other):
            return count("__eq__", int(self) == int(other))

    game = lastmove.game(
        moves=lambda n: count("moves", map(Stones, take(n))),
        result=lambda n: count("result", None),
        canonical=lambda n: count("canonical", n),
        effort=lambda n: count("effort", n),
        start=Stones(70_003),
        grundy=True,
    )
    with pytest.raises(kind) as caught:
        game.solve()
    assert caught.value is raised
    assert game.solve().grundy == 1
    assert game.moves().winning == [70_000, 70_002]


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"moves": lambda n: None}, "must return a collection"),
        ({"moves": lambda n: [[n]]}, "must be hashable"),
        ({"moves": lambda n: [None]}, "anything hashable, not nothing"),
        ({"moves": lambda n: [Move(0, points=1)] * n}, "scored"),
        ({"moves": lambda n: [lastmove.Sum(0, 0)]}, "lastmove.Move"),
        ({"moves": lambda n, step=2: [], "players": "AB"}, "`step` would get the player"),
        ({"moves": take, "players": ["A", "A"]}, "two different names"),
    ],
)
def test_rules_that_make_no_sense_are_refused(rules, cause):
    with pytest.raises(lastmove.RulesError, match=cause):
        lastmove.game(**rules, start=3).solve()


def test_unnamed_moves_to_one_position_are_told_apart():
    options = [0, Move(0, points=5), Move(0, points=-1, again=True)]
    game = lastmove.game(lambda n: options * n, start=1, scored=True)
    assert set(game.legal_moves()) == set(options)
    game.play(game.solve().best)
    assert game.history == [Move(0, points=5)]


def test_slow_rules_are_stopped_in_time_and_still_get_a_suggestion():
    def moves(n):
        time.sleep(0.005)
        return [n + 1, n + 2]

    game = lastmove.game(moves, start=0, timeout=0.05)
    assert game.solve().nodes < 100
    game.play(game.suggest().move)
    assert game.moves().stopped == game.review().stopped == "timeout"


def test_rules_cannot_use_their_own_game():
    game = lastmove.game(lambda n: game.legal_moves(), start=1)
    with pytest.raises(lastmove.RulesError, match="its own rules"):
        game.solve()


def test_saving_needs_an_identity_and_positions_that_can_be_read_back(tmp_path):
    path = tmp_path / "search"
    with pytest.raises(lastmove.RulesError, match="identity"):
        lastmove.game(take, start=10).solve(save=path)
    with pytest.raises(lastmove.RulesError, match="Pile"):
        lastmove.game(take, start=Pile(3), identity="1")
    first = lastmove.game(take, start=100_000, identity="1").solve(save=path)
    again = lastmove.game(take, start=100_000, identity="1").solve(save=path)
    assert again.outcome == first.outcome
    assert again.nodes * 10 < first.nodes
    with pytest.raises(lastmove.SaveError):
        lastmove.game(take, start=100_000, identity="2").solve(save=path)


def test_rules_that_hold_their_game_are_freed():
    rules = TicTacToe()
    rules.game = lastmove.game(rules)
    rules.game.solve()
    alive = weakref.ref(rules)
    del rules
    gc.collect()
    assert alive() is None
