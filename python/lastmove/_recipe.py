"""What it takes to set a game up, or to set it up again elsewhere."""

from __future__ import annotations

import json
import os
from collections.abc import Hashable, Iterable, Iterator
from typing import Any

from . import _options
from ._inputs import Inputs, has_direction, one_or_many
from ._json import plain, to_json
from ._positions import HeapNames, Names, NodeNames, ScriptNames, Sum
from ._requests import Options
from ._rules import OwnRules

KEYWORDS: dict[str, frozenset[str]] = {
    "geography": _options.GeographyOptions.__optional_keys__,
    "token": _options.TokenOptions.__optional_keys__,
    "ghost": _options.GhostOptions.__optional_keys__,
    "chain": _options.ChainOptions.__optional_keys__,
    "heaps": _options.HeapsOptions.__optional_keys__,
    "script": _options.ScriptOptions.__optional_keys__,
    "rules": _options.OwnOptions.__optional_keys__,
}

# The options whose text is a path, and those that name moves.
WITH_FILES = frozenset(["add", "exclude", "prefer", "follow", "graph", "words", "played", "after"])

_WITH_ONE_START = ("geography", "ghost", "chain")

_NAMES: dict[str, type[Names]] = {
    "geography": NodeNames,
    "token": NodeNames,
    "heaps": HeapNames,
    "script": ScriptNames,
}


def refuse_unknown(options: Iterable[str], known: frozenset[str], owner: str) -> None:
    """Raise what Python would for a keyword that a function does not have."""
    for name in options:
        if name not in known:
            import difflib

            hints = difflib.get_close_matches(name, known, 1, cutoff=0.75)
            hint = f"; did you mean {hints[0]!r}?" if hints else ""
            raise TypeError(f"{owner}() got an unexpected keyword argument {name!r}{hint}")


class Recipe:
    """A game's setup in the engine's terms, with its inputs and the names of its objects."""

    def __init__(self, kind: str, rules: OwnRules | None = None) -> None:
        self.kind = kind
        self.rules = rules
        self.names = _NAMES.get(kind, Names)() if rules is None else rules.names
        self.inputs = Inputs()
        self._has_direction = False
        self.fields: dict[str, Any] = {"game": kind}

    def setup(self) -> str:
        """The setup as JSON."""
        return to_json(self.fields)

    def with_options(self, options: Options) -> Recipe:
        """A recipe that has these options too."""
        changed = Recipe(self.kind, self.rules)
        changed.names = self.names
        changed._has_direction = self._has_direction or has_direction(options.get("graph"))
        changed.inputs.held.update(self.inputs.held)
        changed.fields.update(self.fields)
        for name, value in options.items():
            changed.fields[name] = None if value is None else changed._convert(name, value)
        if changed._has_direction and options.get("directed") is False:
            changed.fields["undirected"] = True
        return changed

    def _convert(self, name: str, value: Any) -> object:
        match name:
            case "graph":
                names = self.names if isinstance(self.names, NodeNames) else NodeNames()
                return self.inputs.graph(value, names)
            case "words" | "prefer":
                return self.inputs.words(value, name)
            case "add" | "exclude":
                are_paths = isinstance(value, list) and all(map(_is_path_object, value))
                return [self.inputs.words(one, name) for one in (value if are_paths else [value])]
            case "follow":
                return self.inputs.lines(value, name, _lines_of_heads(value))
            case "file":
                return self.inputs.file(value, "script")
            case "set":
                return [f"{key}={json.dumps(item, default=plain)}" for key, item in value.items()]
            case "start":
                starts = self.spell_start(value)
                return starts[0] if self.kind in _WITH_ONE_START else starts
            case "columns":
                return value.split(",") if isinstance(value, str) else list(map(str, value))
            case "turn" if self.rules is not None and self.rules.players and value in (1, 2):
                return self.rules.players[value - 1]
            case "column":
                return str(value)
        return value

    def spell_start(self, start: Any) -> list[str]:
        """The names of a start's tokens, heaps or games."""
        if isinstance(start, Sum):
            parts: Iterable[Any] = start.parts
        elif self.kind == "heaps" and isinstance(start, str):
            parts = start.replace(",", " ").split()
        elif self.kind in ("heaps", "token") and self._is_several(start):
            parts = start
        else:
            parts = [start]
        if self.rules is not None and not all(isinstance(part, Hashable) for part in parts):
            raise TypeError(f"a position must be hashable, and {start!r} is not")
        spelled = [self.names.spell(part) for part in parts]
        if len(spelled) > 1 and self.kind in _WITH_ONE_START:
            raise TypeError(f"{self.kind} has a single start, not {start!r}")
        return spelled or (["0"] if self.kind == "heaps" else [""])

    def lines_of_starts(self, starts: Any) -> Iterator[str]:
        """As a file of starts has them."""
        for start in starts:
            yield "\t".join(self.spell_start(start))

    def _is_several(self, start: object) -> bool:
        if isinstance(start, str) or not isinstance(start, Iterable):
            return False
        is_node = isinstance(self.names, NodeNames) and self.names.has(start)
        return not is_node


def _is_path_object(value: object) -> bool:
    return isinstance(value, os.PathLike)


def _lines_of_heads(heads_by_tail: Any) -> Iterator[str]:
    for tail, heads in heads_by_tail.items():
        yield "\t".join([tail, *one_or_many(heads)])
