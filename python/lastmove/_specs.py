"""What the package needs to know of a game and its options. `_catalog.py` has it for each."""

from __future__ import annotations

from typing import NamedTuple


class OptionSpec(NamedTuple):
    """`kind` says which of Python's objects the option takes. For an input, it is its content."""

    kind: str
    is_repeated: bool
    is_input: bool


class GameSpec(NamedTuple):
    """`input` names the option that its function takes first."""

    input: str | None
    notation: str
    runs_on_cluster: bool
    options: dict[str, OptionSpec]
