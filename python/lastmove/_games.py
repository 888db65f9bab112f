# Written by `cargo xtask generate` from the catalog. Do not edit it.
# fmt: off
"""A function for each game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _options, _types
from ._game import Game, make_game

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["board", "chain", "geography", "ghost", "heaps", "script", "token"]


def chain(words: _types.Words, **options: Unpack[_options.ChainOptions]) -> Game:
    """Each word must begin as the last one ended, and none is used twice.

    The words are a path, an open file or a collection, in which a word may also be a pair with its
    reading, or a triple with its head and its tail. `lang` says whose rule to play by.
    """
    return make_game("chain", words, options)


def ghost(words: _types.Words | None = None, **options: Unpack[_options.GhostOptions]) -> Game:
    """Players add letters to a fragment, which must stay part of some word.

    The words are a path, an open file or a collection; by default, the system's dictionary. A move
    is the fragment that it makes. `variant` says where a letter may be added.
    """
    return make_game("ghost", words, options)


def geography(graph: _types.Graph, **options: Unpack[_options.GeographyOptions]) -> Game:
    """A token moves along a graph's edges and may never come back.

    The graph is a path, an open file, pairs, a networkx graph, or a mapping from each node to those
    that it leads to. Its own nodes are the `start` and the moves. `burn="edge"` lets a move destroy
    its edge, and not the vertex that it leaves.
    """
    return make_game("geography", graph, options)


def token(graph: _types.Graph, **options: Unpack[_options.TokenOptions]) -> Game:
    """Tokens move along a graph's edges, and play may go on for ever.

    The graph is given as for `geography`. `start` is a node, or a list with one for each token; a
    move is then a pair of nodes.
    """
    return make_game("token", graph, options)


def heaps(rule: str, **options: Unpack[_options.HeapsOptions]) -> Game:
    """Nim and its kin: players take stones from heaps, and may split them.

    The rule is "nim", "subtract:1,3,4", an octal code such as "0.77", "wythoff" or another. `start`
    is a heap, a range or a list of them. A move is the heaps that it leaves: "1,4,5", or a list.
    """
    return make_game("heaps", rule, options)


def board(ruleset: str, **options: Unpack[_options.BoardOptions]) -> Game:
    """Connect Four, Domineering, Hex and other board games.

    The ruleset is "connect4", "domineering", "hex" or another. `start` is a diagram such as
    "X.O|.#.". A move is a cell such as "a1", two cells such as "a1-a2", or a column's or a pit's
    number. `sets` is a file, or a list of the winning sets.
    """
    return make_game("board", ruleset, options)


def script(file: _types.File, **options: Unpack[_options.ScriptOptions]) -> Game:
    """Your own game, written in Lua.

    The script is a path or an open file. `set` is a dict of its arguments.
    """
    return make_game("script", file, options)
