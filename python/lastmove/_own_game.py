"""The function that makes a game of rules in Python."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from . import _rules
from ._game import Game
from ._options import RulesOptions
from ._recipe import Recipe, refuse_unknown

if TYPE_CHECKING:
    from typing_extensions import Unpack


class GameOptions(RulesOptions, total=False):
    """The rules themselves, beside the options that the engine knows."""

    moves: Callable[..., Iterable[object]]
    result: Callable[..., str | None] | None
    players: Sequence[str] | None
    scored: bool
    sudden_death: bool
    parts: Callable[[Any], Iterable[Hashable]] | None
    canonical: Callable[[Any], Hashable] | None
    effort: Callable[..., float] | None
    show: Callable[[Any], str] | None
    evaluate: Callable[..., float] | None
    bounds: Callable[..., Sequence[str] | Sequence[int] | None] | None
    identity: str | None
    compiled: bool


def game(rules: object = None, /, **options: Unpack[GameOptions]) -> Game:
    """Your own game in Python, as keywords or as the attributes of an object.

    A position is anything hashable. `moves(position)` gives the positions that can follow, or a
    `Move` for each that has more to say; who has none loses. With two `players`, the sides differ,
    and `moves`, `result`, `effort`, `evaluate` and `bounds` get the player too, as 1 or 2. `result`
    is asked first, and gives None, "win", "loss" or "tie". With `scored`, more points win. `parts`
    splits a position into independent games, `canonical` picks one of its mirror images, `effort`
    is lower for what should be searched first, and `show` draws it as text. `evaluate` guides
    guesses, and `bounds` gives the least and the most that the mover can still get. Saving needs an
    `identity`. With `compiled=True`, numba compiles rules whose positions are integers or tuples of
    them. With `sudden_death`, a result in one part ends the whole sum.
    """
    fields = {**({} if rules is None else _rules.fields_of(rules)), **options}
    refuse_unknown(fields, GameOptions.__optional_keys__, "game")
    others = {name: value for name, value in fields.items() if name not in _rules.FIELDS}
    return Game(Recipe("rules", _rules.OwnRules(fields, rules)), others)
