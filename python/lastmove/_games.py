"""A function for each game."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from . import _native, _options, _rules
from ._game import Game
from ._inputs import read_file
from ._options import File, Graph, Words
from ._recipe import KEYWORDS, Recipe, refuse_unknown
from ._requests import Options

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _make(kind: str, source: Options, options: Options) -> Game:
    refuse_unknown(options, KEYWORDS[kind], kind)
    return Game(Recipe(kind).with_options(source), options)


def geography(graph: Graph, **options: Unpack[_options.GeographyOptions]) -> Game:
    """A token moves along a graph's edges and may never come back.

    The graph is a path, an open file, pairs, a networkx graph, or a mapping from each node to those
    that it leads to. Its own nodes are the `start` and the moves. `burn="edge"` lets a move destroy
    its edge, and not the vertex that it leaves.
    """
    return _make("geography", {"graph": graph}, options)


def token(graph: Graph, **options: Unpack[_options.TokenOptions]) -> Game:
    """Tokens move along a graph's edges, and play may go on for ever.

    The graph is given as for `geography`. `start` is a node, or a list with one for each token; a
    move is then a pair of nodes.
    """
    return _make("token", {"graph": graph}, options)


def ghost(words: Words | None = None, **options: Unpack[_options.GhostOptions]) -> Game:
    """Players add letters to a fragment, which must stay part of some word.

    The words are a path, an open file or a collection; by default, the system's dictionary. A move
    is the fragment that it makes. `variant` says where a letter may be added.
    """
    return _make("ghost", {"words": words}, options)


def chain(words: Words, **options: Unpack[_options.ChainOptions]) -> Game:
    """Each word must begin as the last one ended, and none is used twice.

    The words are a path, an open file or a collection, in which a word may also be a pair with its
    reading, or a triple with its head and its tail. `lang` says whose rule to play by.
    """
    return _make("chain", {"words": words}, options)


def heaps(rule: str, **options: Unpack[_options.HeapsOptions]) -> Game:
    """Nim and its kin: "nim", "subtract:1,3,4", an octal code such as "0.77", "wythoff" and more.

    `start` is a heap or a list of them. A move is the heaps that it leaves: "1,4,5", or a list.
    """
    return _make("heaps", {"rule": rule}, options)


def script(file: File, **options: Unpack[_options.ScriptOptions]) -> Game:
    """Your own game in Lua, from a path or an open file. `set` is a dict of its arguments."""
    return _make("script", {"file": file}, options)


def game(rules: object = None, /, **options: Unpack[_options.RulesOptions]) -> Game:
    """Your own game in Python, as keywords or as the attributes of an object.

    A position is anything hashable. `moves(position)` gives the positions that can follow, or a
    `Move` for each that has more to say; who has none loses. With two `players`, the sides differ,
    and `moves`, `result` and `effort` get the player too, as 1 or 2. `result` is asked first, and
    gives None, "win", "loss" or "tie". With `scored`, more points win. `parts` splits a position
    into independent games, `canonical` picks one of its mirror images, `effort` is lower for what
    should be searched first, and `show` draws it as text. Saving needs an `identity`.
    """
    fields = {**({} if rules is None else _rules.fields_of(rules)), **options}
    refuse_unknown(fields, _options.RulesOptions.__optional_keys__, "game")
    others = {name: value for name, value in fields.items() if name not in _rules.FIELDS}
    return Game(Recipe("rules", _rules.OwnRules(fields, rules)), others)


def examples() -> dict[str, str]:
    """The built-in inputs, whose names stand where a path can, and what each is."""
    return {f"example:{name}": about for name, about in _native.examples()}


def judge(problem: Literal["poj2599", "timus1045", "cf455b"], cases: File) -> str:
    """The answers to an online judge's cases, in its own format."""
    return _native.judge(problem, *read_file(cases, "cases"))
