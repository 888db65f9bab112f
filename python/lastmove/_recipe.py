"""What it takes to set a game up, or to set it up again elsewhere."""

from __future__ import annotations

import json
import os
from collections.abc import Collection, Hashable, Iterable, Iterator
from typing import Any

from ._catalog import GAMES
from ._graphs import has_direction
from ._inputs import Inputs
from ._json import plain, to_json
from ._limits import LIMITS, Options
from ._positions import HeapNames, Names, NodeNames, ScriptNames, Sum
from ._rules import OwnRules
from ._specs import GameSpec, OptionSpec
from ._tables import one_or_many

_NAMES = {"text": Names, "nodes": NodeNames, "heaps": HeapNames, "json": ScriptNames}


def refuse_unknown(options: Iterable[str], known: Collection[str], owner: str) -> None:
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
        self.names = _NAMES[self.spec.notation]() if rules is None else rules.names
        self.inputs = Inputs()
        self._has_direction = False
        self.fields: dict[str, Any] = {"game": kind}

    @property
    def spec(self) -> GameSpec:
        """What the catalog says of its game."""
        return GAMES[self.kind]

    @property
    def keywords(self) -> frozenset[str]:
        """Those of its game's function."""
        return LIMITS.union(name for name in self.spec.options if name != self.spec.input)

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
            changed.fields[name] = changed.convert(
                name, self.spec.options[name], value, changed.inputs
            )
        if changed._has_direction and options.get("directed") is False:
            changed.fields["undirected"] = True
        return changed

    def convert(self, name: str, spec: OptionSpec, value: Any, inputs: Inputs) -> object:
        """An option's value in the engine's terms. `inputs` gets what that names."""
        match spec.kind:
            case _ if value is None:
                return None
            case "graph":
                names = self.names if isinstance(self.names, NodeNames) else NodeNames()
                return inputs.graph(value, names)
            case "words" if spec.is_repeated and _are_path_objects(value):
                return [inputs.words(path, name) for path in value]
            case "words":
                return inputs.words(value, name)
            case "keys":
                return inputs.lines(value, name, _lines_of_heads(value))
            case "starts":
                return inputs.lines(value, name, self._lines_of_starts(value))
            case "sets":
                return inputs.lines(value, name, _lines_of_sets(value))
            case "script" | "proof":
                return inputs.file(value, spec.kind)
            case "raw":
                return inputs.file(value, name)
            case "assignment":
                return [f"{key}={json.dumps(item, default=plain)}" for key, item in value.items()]
            case "position" | "heaps":
                starts = self._spell_start(value, spec)
                return starts if spec.is_repeated else starts[0]
            case "columns" if not isinstance(value, str):
                return list(value)
            case "side" if self.rules is not None and self.rules.players and value in (1, 2):
                return self.rules.players[value - 1]
        return value

    def _spell_start(self, start: Any, spec: OptionSpec) -> list[str]:
        """The names of a start's tokens, heaps or games."""
        takes_lists = spec.is_repeated and self.spec.notation in ("heaps", "nodes")
        if isinstance(start, Sum):
            parts: Iterable[Any] = start.parts
        elif spec.kind == "heaps" and isinstance(start, str | range):
            parts = self.names.spell(start).replace(",", " ").split()
        elif takes_lists and self._is_several(start):
            parts = start
        else:
            parts = [start]
        if self.rules is not None and not all(isinstance(part, Hashable) for part in parts):
            raise TypeError(f"a position must be hashable, and {start!r} is not")
        spelled = [self.names.spell(part) for part in parts]
        if len(spelled) > 1 and not spec.is_repeated:
            raise TypeError(f"{self.kind} has a single start, not {start!r}")
        return spelled or (["0"] if spec.kind == "heaps" else [""])

    def _lines_of_starts(self, starts: Any) -> Iterator[str]:
        """As a file of starts has them."""
        for start in starts:
            yield "\t".join(self._spell_start(start, self.spec.options["start"]))

    def _is_several(self, start: object) -> bool:
        if isinstance(start, str) or not isinstance(start, Iterable):
            return False
        is_node = isinstance(self.names, NodeNames) and self.names.has(start)
        return not is_node


def _are_path_objects(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, os.PathLike) for item in value)


def _lines_of_sets(sets: Iterable[Iterable[object]]) -> Iterator[str]:
    """As a file of winning sets has them. A set may also be one text, as such a line is."""
    for cells in sets:
        if isinstance(cells, str):
            yield cells
            continue
        names = ["".join(str(cell).split()) for cell in cells]
        if not names or any(name[:1] in ("", "#") for name in names):
            raise ValueError(f"a set needs cells whose names do not begin with #, not {cells!r}")
        yield "\t".join(f'"{name}"' for name in names)


def _lines_of_heads(heads_by_tail: Any) -> Iterator[str]:
    for tail, heads in heads_by_tail.items():
        yield "\t".join([tail, *one_or_many(heads)])
