"""The keywords of the games and the verbs, for type checkers.

The engine defines them, and a test holds these against it. `lastmove solve GAME --help` says what
each means.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import IO, Any, Literal, TypeAlias, TypedDict

from ._records import Progress

Path: TypeAlias = str | os.PathLike[str]
File: TypeAlias = Path | IO[str] | IO[bytes]
Words: TypeAlias = File | Iterable[str | Sequence[str]]
Graph: TypeAlias = File | Iterable[Any]
Count: TypeAlias = int | str
# stubtest wants an alias of several values to be a union at run time too.
Player: TypeAlias = Literal["first"] | Literal["second"]  # noqa: PYI030


class Limits(TypedDict, total=False):
    """Of one question, or of all questions of a game."""

    timeout: float | None
    max_nodes: Count | None
    memory: int | str | None
    threads: int | None
    save: Path | None
    progress: Callable[[Progress], object] | None


class Common(Limits, total=False):
    misere: bool
    plies: bool
    rounds: Count | None
    next: Literal["loser", "winner", "alternate"]
    played: File | Iterable[object] | None
    after: Iterable[object]


class Figures(TypedDict, total=False):
    grundy: bool
    value: bool
    up_to: Count | None


class TextFile(Common, total=False):
    input_format: str | None
    encoding: str | None
    header: bool | None


class Direction(TypedDict, total=False):
    directed: bool
    undirected: bool


class TokenOptions(TextFile, Direction, total=False):
    start: object
    columns: Sequence[str | int] | None


class GeographyRules(TypedDict, total=False):
    burn: Literal["vertex", "edge"]


class GeographyOptions(TokenOptions, GeographyRules, total=False):
    pass


class WordFile(TextFile, total=False):
    column: str | int | None
    add: Words | None
    exclude: Words | None


class GhostRules(WordFile, total=False):
    variant: Literal["prefix", "ghost", "superghost", "superduperghost", "xghost", "spook"]
    min_length: int | None
    keep_names: bool
    strip_symbols: bool
    fold_accents: bool
    keep: str | None
    alphabet: str | None
    prefer: Words | None


class GhostOptions(GhostRules, total=False):
    start: str | None


class ChainRules(TypedDict, total=False):
    lang: str | None
    reuse: bool
    overlap: int | None
    manner: bool
    strict_manner: bool
    accept_unlisted: bool
    follow: File | Mapping[str, Iterable[str]] | None
    head_at: int | None
    tail_at: int | None
    keep_accents: bool
    keep_case: bool
    skip: str | None
    sound_law: Literal["allowed", "off", "forced"]
    long_vowel: bool
    either_kana: bool
    keep_long_mark: bool
    ignore_voicing: bool
    digraphs: bool
    digraph_fallback: bool
    pinyin: Literal["toned", "toneless"] | None


class ChainOptions(WordFile, ChainRules, total=False):
    start: str | None


class HeapsOptions(Common, total=False):
    start: Count | Iterable[Count]
    up_to: Count | None
    period: bool


class OwnOptions(Common, Figures, total=False):
    start: object
    turn: str | None


class ScriptOptions(OwnOptions, Direction, total=False):
    set: Mapping[str, object]
    graph: Graph | None
    words: Words | None


class RulesOptions(OwnOptions, total=False):
    moves: Callable[..., Iterable[object]]
    result: Callable[..., str | None] | None
    players: Sequence[str] | None
    scored: bool
    parts: Callable[[Any], Iterable[Hashable]] | None
    canonical: Callable[[Any], Hashable] | None
    effort: Callable[..., float] | None
    show: Callable[[Any], str] | None
    identity: str | None


class Question(GhostRules, ChainRules, GeographyRules, Direction, Figures, total=False):
    """A verb takes the options of its game too, for that question alone."""

    start: object
    turn: str | None
    period: bool
    set: Mapping[str, object]
