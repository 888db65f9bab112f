"""Rules in Python, as the engine calls them."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from typing import Any

from ._errors import RulesError
from ._positions import PositionNames
from ._requests import Options

FUNCTIONS = ("moves", "result", "parts", "canonical", "effort", "show")
FIELDS = (*FUNCTIONS, "players", "scored", "identity")


class OwnRules:
    """The native module reads these attributes."""

    def __init__(self, fields: Options) -> None:
        for name in FUNCTIONS:
            if fields.get(name) is not None and not callable(fields[name]):
                raise TypeError(f"{name} must be a function, not {type(fields[name]).__name__}")
        if fields.get("moves") is None:
            raise TypeError("a game needs the function `moves`")
        self.players = _players(fields.get("players"))
        self.scored = bool(fields.get("scored"))
        self.moves = self._with_player(fields["moves"])
        self.result = self._with_player(fields.get("result"))
        self.effort = self._with_player(fields.get("effort"))
        self.parts = fields.get("parts")
        self.canonical = fields.get("canonical")
        self.show = fields.get("show")
        self.can_be_saved = fields.get("identity") is not None
        # Without a name from the user, these rules are the same only as their own copies.
        self.identity = str(fields["identity"]) if self.can_be_saved else os.urandom(16).hex()
        self.names = PositionNames()
        if self.can_be_saved:
            self.names.insist_on_literals()

    def _with_player(self, function: Callable[..., Any] | None) -> Callable[..., Any] | None:
        """As in Lua, a function may leave out the player, or name one in a game without sides."""
        if function is None:
            return None
        required, optional = _parameters(function)
        if self.players is None:
            return (lambda position: function(position, None)) if required == 2 else function
        if required == 1 and not optional:
            return lambda position, _: function(position)
        if required == 1 and optional[0] not in ("player", "*"):
            raise RulesError(
                f"the parameter `{optional[0]}` would get the player; "
                "name it `player`, or take away its default"
            )
        return function


def fields_of(rules: Any) -> dict[str, Any]:
    """The fields of an object, a module or a mapping that describes a game."""
    if isinstance(rules, Mapping):
        return dict(rules)
    if callable(rules) and not hasattr(rules, "moves"):
        return {"moves": rules}
    return {name: getattr(rules, name) for name in (*FIELDS, "start") if hasattr(rules, name)}


def _players(given: Any) -> tuple[str, str] | None:
    if given is None:
        return None
    names = [str(name) for name in given]
    if len(names) != 2 or names[0] == names[1] or "" in names:
        raise RulesError(f"`players` must be two different names, not {given!r}")
    return names[0], names[1]


def _parameters(function: Callable[..., Any]) -> tuple[int, list[str]]:
    """How many positional arguments a function needs, and the names of those that may follow."""
    import inspect  # It is slow to import, and built-in games do without it.

    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        return 0, ["*"]  # Some functions in C have no signature.
    positional = [one for one in parameters if one.kind <= one.POSITIONAL_OR_KEYWORD]
    optional = [one.name for one in positional if one.default is not one.empty]
    rest = ["*" for one in parameters if one.kind == one.VAR_POSITIONAL]
    return len(positional) - len(optional), optional + rest
