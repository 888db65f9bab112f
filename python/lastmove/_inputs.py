"""Turns paths, open files, lists and graphs into the inputs that a setup names."""

from __future__ import annotations

import json
import os
from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from ._errors import InputError, MissingFile
from ._positions import NodeNames

# The engine refuses more.
_MOST_BYTES = 1 << 30


class Inputs:
    """The inputs of one game that are held in memory, by their names."""

    def __init__(self) -> None:
        self.held: dict[str, bytes] = {}

    def hold(self, name: str, content: str | bytes) -> str:
        """Keep an input, and return the name that a setup knows it by."""
        if isinstance(content, str):
            content = content.encode(errors="replace")
        while self.held.setdefault(name, content) != content:
            name = f"another {name}"
        return name

    def file(self, source: Any, role: str) -> str:
        """The name of a path or of an open file."""
        if isinstance(source, str | os.PathLike):
            path = os.fsdecode(source)
            # What is held under that name may no longer be what the file has.
            return self.hold(*read_file(path, role)) if path in self.held else path
        if not hasattr(source, "read"):
            raise TypeError(f"{role} must be a path or an open file, not {type(source).__name__}")
        name = getattr(source, "name", None)
        return self.hold(name if isinstance(name, str) else f"<{role}>", source.read())

    def words(self, source: Any, role: str) -> str:
        """A file, or words, each of which may come with a reading, or with a head and a tail."""
        if is_file(source):
            return self.file(source, role)
        items = source.items() if _has_readings(source) else _iterate(source, role)
        entries = [_entry(item, index, role) for index, item in enumerate(items)]
        return self.hold(f"<{role}>.json", json.dumps(entries, ensure_ascii=False))

    def lines(self, source: Any, role: str, lines: Iterable[str]) -> str:
        """A file, or else these lines, which are made of the source."""
        if is_file(source):
            return self.file(source, role)
        return self.hold(f"<{role}>", "".join(f"{line}\n" for line in lines))

    def graph(self, source: Any, names: NodeNames) -> str:
        """A file, a networkx graph, pairs, or a mapping from each node to its neighbours."""
        if is_file(source):
            return self.file(source, "graph")
        document: dict[str, object] = {"multigraph": True}
        nodes: Iterable[Hashable] = ()
        if hasattr(source, "is_directed"):
            document["directed"] = source.is_directed()
            nodes = source.nodes
            edges = list(source.edges())
        elif isinstance(source, Mapping):
            document["directed"] = True
            nodes = source
            edges = [(node, other) for node in source for other in one_or_many(source[node])]
        else:
            edges = [_pair(item, index) for index, item in enumerate(_iterate(source, "graph"))]
        for node in nodes:
            names.enter(node)
        document["links"] = [
            {"source": names.enter(one), "target": names.enter(other)} for one, other in edges
        ]
        document["nodes"] = [{"id": name} for name in names.objects]
        return self.hold("<graph>.json", json.dumps(document, ensure_ascii=False))


def is_file(source: object) -> bool:
    """Whether a source is a path or an open file."""
    return isinstance(source, str | os.PathLike) or hasattr(source, "read")


def one_or_many(items: Any) -> Iterable[Any]:
    """A collection as it is. A string, or anything that is no collection, is a single item."""
    return items if isinstance(items, Iterable) and not isinstance(items, str | bytes) else [items]


def has_direction(graph: Any) -> bool:
    """Whether a graph in memory leads one way unless it is told otherwise."""
    return isinstance(graph, Mapping) or (hasattr(graph, "is_directed") and graph.is_directed())


def _has_readings(source: object) -> bool:
    return isinstance(source, Mapping) and all(isinstance(text, str) for text in source.values())


def _iterate(source: object, role: str) -> Iterable[Any]:
    if not isinstance(source, Iterable) or isinstance(source, bytes):
        kind = type(source).__name__
        raise TypeError(f"{role} must be a path, an open file or a collection, not {kind}")
    if hasattr(source, "itertuples"):
        # Iterating over a data frame would give the names of its columns.
        advice = "give one column, or `frame[[...]].itertuples(index=False)`"
        raise TypeError(f"{role} cannot be a whole data frame; {advice}")
    return source


def _refusal(role: str, index: int, cause: str) -> InputError:
    cause = f"item {index} {cause}"
    return InputError(f"<{role}>: {cause}", file=f"<{role}>", cause=cause)


def _pair(item: object, index: int) -> tuple[Hashable, Hashable]:
    ends = tuple(one_or_many(item))
    if len(ends) != 2:
        raise _refusal("graph", index, f"is {item!r}, and an edge is a pair of nodes")
    return ends[0], ends[1]


def _entry(item: object, index: int, role: str) -> object:
    match item:
        case str(word) | (str(word),):
            return word
        case (str(word), str(reading)):
            return {"word": word, "reading": reading}
        case (str(word), str(head), str(tail)):
            return {"word": word, "head": head, "tail": tail}
    forms = "a string, (word, reading) or (word, head, tail)"
    raise _refusal(role, index, f"is {item!r}, and a word is {forms}")


def read_file(source: Any, role: str) -> tuple[str, bytes]:
    """The name and the bytes of a path or of an open file."""
    inputs = Inputs()
    name = inputs.file(source, role)
    if name in inputs.held:
        return name, inputs.held[name]
    try:
        with open(name, "rb") as file:
            return name, file.read(_MOST_BYTES + 1)
    except OSError as error:
        kind = MissingFile if isinstance(error, FileNotFoundError) else InputError
        cause = f"cannot open it: {error.strerror}"
        raise kind(f"{name}: {cause}", file=name, cause=cause) from error
