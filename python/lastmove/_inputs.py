"""Turns paths, open files, lists and graphs into the inputs that a setup names."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any

from ._errors import InputError, MissingFile
from ._graphs import write_graph
from ._positions import NodeNames
from ._words import write_words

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
        extension, text = write_words(source, role)
        return self.hold(f"<{role}>.{extension}", text)

    def lines(self, source: Any, role: str, lines: Iterable[str]) -> str:
        """A file, or else these lines, which are made of the source."""
        if is_file(source):
            return self.file(source, role)
        return self.hold(f"<{role}>", "".join(f"{line}\n" for line in lines))

    def graph(self, source: Any, names: NodeNames) -> str:
        """A file, or a collection whose nodes `names` learns."""
        if is_file(source):
            return self.file(source, "graph")
        extension, text = write_graph(source, names)
        return self.hold(f"<graph>.{extension}", text)


def is_file(source: object) -> bool:
    """Whether a source is a path or an open file."""
    return isinstance(source, str | os.PathLike) or hasattr(source, "read")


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
