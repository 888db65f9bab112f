# Written by `cargo xtask generate` from the catalog. Do not edit it.
# fmt: off
"""The keywords of the games and the verbs. `lastmove VERB GAME --help` says what each means."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from . import _types


class Limits(_types.Watched, total=False):
    timeout: float | None
    max_nodes: int | str | None
    memory: int | str | None
    threads: int | None
    save: _types.Path | None


class ChainOptions(Limits, total=False):
    start: object
    manner: bool
    strict_manner: bool
    reuse: bool
    lang: Literal["en", "ru", "ko", "ja", "zh"] | None
    keep_accents: bool
    keep_case: bool
    skip: str | None
    sound_law: Literal["allowed", "off", "forced"] | None
    long_vowel: bool
    either_kana: bool
    keep_long_mark: bool
    digraphs: bool
    digraph_fallback: bool
    ignore_voicing: bool
    pinyin: Literal["toned", "toneless"] | None
    overlap: int | None
    head_at: int | None
    tail_at: int | None
    follow: _types.File | Mapping[str, Iterable[str]] | None
    add: _types.Words | None
    exclude: _types.Words | None
    accept_unlisted: bool
    input_format: Literal["lines", "glossary", "separated", "csv", "tsv", "json", "hunspell", "dic", "cedict"] | None
    column: int | str | None
    header: Literal["yes", "no", "title"] | None
    footer: bool | None
    sheet: int | str | None
    encoding: str | None
    played: _types.File | Iterable[object] | None
    after: Iterable[object] | None
    misere: bool
    plies: bool
    rounds: int | str | None
    next: Literal["loser", "winner", "alternate"] | None


class GhostOptions(Limits, total=False):
    variant: Literal["ghost", "superghost", "superduperghost", "xghost", "spook", "prefix"] | None
    min_length: int | None
    start: object
    keep_names: bool
    strip_symbols: bool
    fold_accents: bool
    keep: str | None
    alphabet: str | None
    add: _types.Words | None
    exclude: _types.Words | None
    prefer: _types.Words | None
    input_format: Literal["lines", "glossary", "separated", "csv", "tsv", "json", "hunspell", "dic", "cedict"] | None
    column: int | str | None
    header: Literal["yes", "no", "title"] | None
    footer: bool | None
    sheet: int | str | None
    encoding: str | None
    played: _types.File | Iterable[object] | None
    after: Iterable[object] | None
    misere: bool
    plies: bool
    rounds: int | str | None
    next: Literal["loser", "winner", "alternate"] | None


class GeographyOptions(Limits, total=False):
    start: object
    burn: Literal["vertex", "edge"] | None
    directed: bool
    undirected: bool
    mirrored: Literal["once", "twice"] | None
    input_format: Literal["edges", "counted", "csv", "tsv", "adjacency", "matrix", "dot", "graphml", "gexf", "gml", "pajek", "json", "dimacs", "graph6", "sparse6", "digraph6", "mtx", "grid"] | None
    columns: Sequence[int | str] | None
    header: Literal["yes", "no", "title"] | None
    footer: bool | None
    sheet: int | str | None
    encoding: str | None
    played: _types.File | Iterable[object] | None
    after: Iterable[object] | None
    misere: bool
    plies: bool
    rounds: int | str | None
    next: Literal["loser", "winner", "alternate"] | None


class TokenOptions(Limits, total=False):
    start: object
    directed: bool
    undirected: bool
    costs: bool
    input_format: Literal["edges", "counted", "csv", "tsv", "adjacency", "matrix", "dot", "graphml", "gexf", "gml", "pajek", "json", "dimacs", "graph6", "sparse6", "digraph6", "mtx", "grid"] | None
    columns: Sequence[int | str] | None
    header: Literal["yes", "no", "title"] | None
    footer: bool | None
    sheet: int | str | None
    encoding: str | None
    played: _types.File | Iterable[object] | None
    after: Iterable[object] | None
    misere: bool
    plies: bool
    rounds: int | str | None
    next: Literal["loser", "winner", "alternate"] | None


class HeapsOptions(Limits, total=False):
    start: int | str | Iterable[int | str | range] | None
    up_to: int | str | None
    period: bool
    played: _types.File | Iterable[object] | None
    after: Iterable[object] | None
    misere: bool
    plies: bool
    rounds: int | str | None
    next: Literal["loser", "winner", "alternate"] | None


class BoardOptions(Limits, total=False):
    width: int | None
    height: int | None
    line: int | None
    pits: int | None
    seeds: int | None
    empty_captures: bool
    sets: _types.File | Iterable[Iterable[object]] | None
    start: object
    turn: int | str | None
    graph: _types.Graph | None
    ground: object
    mirrored: Literal["once", "twice"] | None
    grundy: bool
    value: bool
    input_format: Literal["edges", "counted", "csv", "tsv", "adjacency", "matrix", "dot", "graphml", "gexf", "gml", "pajek", "json", "dimacs", "graph6", "sparse6", "digraph6", "mtx", "grid"] | None
    columns: Sequence[int | str] | None
    header: Literal["yes", "no", "title"] | None
    footer: bool | None
    sheet: int | str | None
    encoding: str | None
    played: _types.File | Iterable[object] | None
    after: Iterable[object] | None
    misere: bool
    plies: bool
    rounds: int | str | None
    next: Literal["loser", "winner", "alternate"] | None


class ScriptOptions(Limits, total=False):
    start: object
    turn: int | str | None
    grundy: bool
    value: bool
    up_to: int | str | None
    set: Mapping[str, object] | None
    graph: _types.Graph | None
    directed: bool
    undirected: bool
    words: _types.Words | None
    input: _types.File | None
    input_format: Literal["csv", "edges", "counted", "adjacency", "matrix", "lines", "glossary", "separated"] | None
    columns: Sequence[int | str] | None
    column: int | str | None
    header: Literal["yes", "no", "title"] | None
    footer: bool | None
    sheet: int | str | None
    encoding: str | None
    played: _types.File | Iterable[object] | None
    after: Iterable[object] | None
    misere: bool
    plies: bool
    rounds: int | str | None
    next: Literal["loser", "winner", "alternate"] | None


class RulesOptions(Limits, total=False):
    start: object
    turn: int | str | None
    grundy: bool
    value: bool
    up_to: int | str | None
    played: _types.File | Iterable[object] | None
    after: Iterable[object] | None
    misere: bool
    plies: bool
    rounds: int | str | None
    next: Literal["loser", "winner", "alternate"] | None


class Question(Limits, total=False):
    start: object
    manner: bool
    strict_manner: bool
    reuse: bool
    lang: Literal["en", "ru", "ko", "ja", "zh"] | None
    keep_accents: bool
    keep_case: bool
    skip: str | None
    sound_law: Literal["allowed", "off", "forced"] | None
    long_vowel: bool
    either_kana: bool
    keep_long_mark: bool
    digraphs: bool
    digraph_fallback: bool
    ignore_voicing: bool
    pinyin: Literal["toned", "toneless"] | None
    overlap: int | None
    head_at: int | None
    tail_at: int | None
    follow: _types.File | Mapping[str, Iterable[str]] | None
    add: _types.Words | None
    exclude: _types.Words | None
    accept_unlisted: bool
    input_format: object
    column: int | str | None
    header: Literal["yes", "no", "title"] | None
    footer: bool | None
    sheet: int | str | None
    encoding: str | None
    played: _types.File | Iterable[object] | None
    after: Iterable[object] | None
    misere: bool
    plies: bool
    rounds: int | str | None
    next: Literal["loser", "winner", "alternate"] | None
    variant: Literal["ghost", "superghost", "superduperghost", "xghost", "spook", "prefix"] | None
    min_length: int | None
    keep_names: bool
    strip_symbols: bool
    fold_accents: bool
    keep: str | None
    alphabet: str | None
    prefer: _types.Words | None
    burn: Literal["vertex", "edge"] | None
    directed: bool
    undirected: bool
    mirrored: Literal["once", "twice"] | None
    columns: Sequence[int | str] | None
    costs: bool
    up_to: int | str | None
    period: bool
    width: int | None
    height: int | None
    line: int | None
    pits: int | None
    seeds: int | None
    empty_captures: bool
    sets: _types.File | Iterable[Iterable[object]] | None
    turn: int | str | None
    graph: _types.Graph | None
    ground: object
    grundy: bool
    value: bool
    set: Mapping[str, object] | None
    words: _types.Words | None
    input: _types.File | None


class SolveOptions(Question, total=False):
    pass


class MovesOptions(Question, total=False):
    summary: bool


class TableOptions(Question, total=False):
    summary: bool
    starts: _types.File | Iterable[object] | None
    remaining: bool
    critical: bool
    pattern: bool
    formula: bool
    sample: int | str | None
    seed: int | str | None


class StrategyOptions(Question, total=False):
    player: Literal["first", "second"] | None
    depth: int | None


class SuggestOptions(Question, total=False):
    pass


class ReviewOptions(Question, total=False):
    pass


class PlayOptions(Question, total=False):
    first: Literal["me", "human", "solver", "computer"] | None
    level: Literal["random", "easy", "medium", "hard", "perfect"] | None
    seed: int | str | None


class RenderOptions(Question, total=False):
    format: Literal["svg", "html", "dot"] | None
    player: Literal["first", "second"] | None


class ProveOptions(Question, total=False):
    all_moves: bool
    summary: bool


class CheckOptions(Question, total=False):
    pass
