"""Lua and Python accept and refuse the same things, and Python's own objects are understood."""

import copy
import io
import itertools
import types
from collections import ChainMap, Counter, UserDict
from functools import cached_property

import numpy
import pytest

import lastmove
from lastmove import Move


def take(n):
    return [n - k for k in (1, 3, 4) if k <= n]


def in_lua(fields):
    source = (
        f"return {{start = 1, moves = function(n) return n > 0 and {{0}} or {{}} end, {fields}}}"
    )
    return lastmove.script(io.StringIO(source)).moves()


def in_python(fields):
    rules = types.SimpleNamespace(**{"start": 1, "moves": lambda n: [0] * n, **fields})
    return lastmove.game(rules).moves()


@pytest.mark.parametrize(
    ("lua", "python", "cause"),
    [
        ("result = function() return false end", {"result": lambda n: False}, None),
        ("canonical = function() end", {"canonical": lambda n: None}, None),
        ("players = {1, 2}", {"players": (1, 2)}, None),
        ("result = function() return true end", {"result": lambda n: True}, "or nothing, not true"),
        ("result = function() return 'draw' end", {"result": lambda n: "draw"}, 'not "draw"'),
        ("result = 3", {"result": 3}, "`result` must be a function"),
        ("results = function() end", {"results": lambda n: None}, "name it `result`"),
        ("misere = true", {"misere": True}, "`misere` is no rule"),
        ("scored = 'no'", {"scored": "no"}, "`scored` must be true or false"),
        ("players = {'A', ''}", {"players": ["A", ""]}, "two different names"),
        ("players = 2", {"players": 2}, "two different names"),
        ("show = function() return 5 end", {"show": lambda n: 5}, "a string, not 5, in show"),
        ("moves = function() end", {"moves": lambda n: None}, "not nothing, in moves"),
        (
            "moves = function() return {{to = 0, name = ' '}} end",
            {"moves": lambda n: {" ": 0}},
            "`name` must be some text",
        ),
        (
            "moves = function() return {{to = 0, points = 0.5}} end",
            {"moves": lambda n: [Move(0, points=0.5)]},
            "`points` must be an integer",
        ),
        (
            "moves = function() return {{to = 0, points = 2.0}} end",
            {"moves": lambda n: [Move(0, points=2.0)]},
            "must say scored = true",
        ),
        (
            "moves = function() return {{to = 0, again = 1}} end",
            {"moves": lambda n: [Move(0, again=1)]},
            "`again` must be true or false, not 1",
        ),
        (
            "parts = function() return {} end",
            {"parts": lambda n: []},
            "`parts` contradicts the moves",
        ),
    ],
)
def test_both_languages_judge_rules_alike(lua, python, cause):
    for ask, fields in ((in_lua, lua), (in_python, python)):
        if cause is None:
            assert ask(fields).outcome == "win"
        else:
            with pytest.raises(lastmove.Error, match=cause):
                ask(fields)


def test_an_attribute_that_the_rules_use_is_no_mistake():
    class Rules:
        start = 7

        def winner(self, n):
            return n == 0

        def moves(self, n):
            return [] if self.winner(n) else take(n)

    assert lastmove.game(Rules()).solve().outcome == "loss"


def test_a_generator_that_never_ends_is_stopped():
    game = lastmove.game(lambda n: itertools.count(), start=0)
    assert game.solve(memory="10M").stopped == "memory"


def test_moves_that_depend_on_earlier_calls_are_refused():
    steps = itertools.cycle([1, 2])
    with pytest.raises(lastmove.RulesError, match="always give the same moves"):
        lastmove.game(lambda n: [n - next(steps)] if n > 1 else [], start=9).solve()


class Pile:
    def __init__(self, stones):
        self.stones = stones

    @cached_property
    def left(self):
        return take(self.stones)


@pytest.mark.parametrize("stones", [6, 8, 10, 11, 13, 24])
def test_positions_that_equal_only_themselves_get_the_right_moves(stones, tmp_path):
    game = lastmove.game(lambda pile: map(Pile, pile.left), start=Pile(stones))
    assert {pile.stones % 7 for pile in game.moves().winning} <= {0, 2}
    while game.legal_moves():
        move = game.suggest().move if len(game.history) % 4 else game.solve().best
        assert game.mover == "second" or move.stones % 7 in (0, 2)
        game.play(move)
    assert game.mover == "second"
    assert not any(judged.mistake for judged in game.review())
    with pytest.raises(lastmove.RulesError, match="a proof needs positions that are equal"):
        game.prove(tmp_path / "proof", start=Pile(stones))


class ComparedPile(Pile):
    def __eq__(self, other):
        return self.stones == other.stones

    def __hash__(self):
        return hash(self.stones)


def test_a_proof_names_equal_objects_alike_in_another_game(tmp_path):
    def make():
        return lastmove.game(lambda p: map(ComparedPile, take(p.stones)), start=ComparedPile(9))

    make().prove(tmp_path / "proof")
    assert make().check(tmp_path / "proof").outcome == "loss"


def make_and_unmake(pile):
    for left in take(pile.stones):
        before, pile.stones = pile.stones, left
        yield Move(pile, name=left)
        pile.stones = before


def use_up(pile):
    pile.stones -= 1
    return [type(pile)(pile.stones)] if pile.stones >= 0 else []


def make_and_unmake_inside(holder):
    for _ in make_and_unmake(holder.stones):
        yield Move(holder, name=holder.stones.stones)


@pytest.mark.parametrize(
    ("moves", "start"),
    [
        (make_and_unmake, Pile(7)),
        (make_and_unmake, ComparedPile(7)),
        (use_up, Pile(7)),
        (use_up, ComparedPile(7)),
        (make_and_unmake_inside, Pile(Pile(7))),
    ],
)
def test_a_position_that_is_changed_in_place_is_reported(moves, start):
    with pytest.raises(lastmove.RulesError, match="changed a position in place"):
        lastmove.game(moves, start=start).solve()


@pytest.mark.parametrize("board_after", [dict, lambda board: board])
def test_a_board_that_is_filled_in_place_is_not_taken_for_a_cache(board_after):
    def moves(pile):
        after = []
        for cell in sorted({0, 1, 2} - pile.stones.keys()):
            pile.stones[cell] = "X"
            after.append(Pile(board_after(pile.stones)))
        return after

    with pytest.raises(lastmove.RulesError, match="always give the same moves"):
        lastmove.game(moves, start=Pile({})).solve()


def test_a_cache_in_a_position_or_shared_by_all_is_no_change():
    class Cached:
        def __init__(self, stones, shared):
            self.stones, self.shared, self.left = stones, shared, None

    def moves(pile):
        pile.left = pile.shared.setdefault(pile.stones, take(pile.stones))
        return [Cached(left, pile.shared) for left in pile.left]

    assert lastmove.game(moves, start=Cached(8, {})).solve().best.stones == 7


def test_a_copy_keeps_moves_to_positions_that_equal_only_themselves():
    game = lastmove.game(lambda pile: map(Pile, pile.left), start=Pile(12))
    game.play(game.solve().best)
    assert copy.copy(game).solve().outcome == "loss"
    assert game.solve(plies=True).outcome == "loss"


def test_a_move_to_the_very_same_object_is_a_pass():
    assert lastmove.game(lambda pile: [pile], start=Pile(1)).solve().ending == "endless"


@pytest.mark.parametrize("kind", [types.MappingProxyType, UserDict, ChainMap])
def test_any_mapping_names_moves_and_none_lists_parts(kind):
    def moves(n):
        return kind({n - left: left for left in take(n)})

    assert lastmove.game(moves, start=7).solve().outcome == "loss"
    assert lastmove.game(moves, start=8).solve().best == 1
    with pytest.raises(lastmove.RulesError, match="must return a collection"):
        lastmove.game(take, parts=lambda n: Counter([n, n]), start=8).solve()


def test_numpys_integers_are_integers(tmp_path):
    takes = numpy.array([1, 3, 4])
    game = lastmove.game(lambda n: n - takes[takes <= n], start=numpy.int32(10), identity="takes")
    game.play(7)
    assert game.solve(start=70_000, save=tmp_path / "saved").outcome == "loss"
    assert len(game.table(start=10)) == 11

    def take_coin(coins):
        return [Move(coins[1:], points=coins[0], again=coins[0] > 3)] if coins else []

    coins = lastmove.game(take_coin, scored=numpy.True_, start=tuple(takes[::-1]))
    assert coins.solve().score == 6
    assert lastmove.script("example:coins", set={"coins": takes}).solve().score == 2
    assert lastmove.script("example:queen", start=takes[:2]).position == "[1,3]"
