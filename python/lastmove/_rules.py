"""Rules in Python, as the engine calls them."""

from __future__ import annotations

import contextlib
import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, partial
from types import CodeType, FunctionType, ModuleType
from typing import Any

from ._errors import RulesError
from ._limits import Options
from ._positions import PositionNames

# In the order of the engine's own list.
FUNCTIONS = ("moves", "parts", "result", "canonical", "effort", "show", "evaluate", "bounds")
FIELDS = (*FUNCTIONS, "players", "scored", "sudden_death", "identity", "compiled")

_SETTINGS = ("identity", "compiled")
_WITH_PLAYER = ("moves", "result", "effort", "evaluate", "bounds")
_GENERATED = ("__eq__", "__hash__", "__repr__")
_LOADS = ("LOAD_ATTR", "LOAD_METHOD", "LOAD_SUPER_ATTR", "LOAD_GLOBAL", "LOAD_CONST")
_WRAPPED = ("__func__", "__wrapped__", "func", "fget")


class OwnRules:
    """The native module reads these attributes, and judges `fields`."""

    def __init__(self, fields: Options, holder: object = None) -> None:
        """`holder` is the object whose attributes some of the fields are."""
        given = {name: value for name, value in fields.items() if value is not None}
        self.players = _names(given.get("players"))
        if self.players is not None:
            given["players"] = self.players
        self.functions = [self._adapted(name, given.get(name)) for name in FUNCTIONS]
        rules = [name for name in given if name in (*FIELDS, "start") and name not in _SETTINGS]
        described = [_field(name, given[name], is_used=True) for name in rules]
        self.fields = json.dumps([*described, *_other_attributes(holder, given)])
        self.can_be_saved = "identity" in given
        # Without a name from the user, these rules are the same only as their own copies.
        self.identity = str(given["identity"]) if self.can_be_saved else os.urandom(16).hex()
        self.names = PositionNames()
        self.listings: dict[object, object] = {}
        if self.can_be_saved:
            self.names.insist_on_literals()
        self._is_compiled = given.get("compiled") is True
        # By the length of their positions.
        self._compiled: dict[int, object] = {}

    def __getstate__(self) -> dict[str, object]:
        """Machine code is of no use to another process."""
        return {**vars(self), "_compiled": {}}

    @property
    def compiler(self) -> Callable[[str], object] | None:
        """With `compiled=True`, the function from a setup as JSON to its compiled rules."""
        return self._compile if self._is_compiled else None

    def _compile(self, setup: str) -> object:
        try:
            from ._compiled import CompiledRules
        except ModuleNotFoundError as error:
            hint = "compiled=True needs numba: pip install 'lastmove[compiled]'"
            raise ModuleNotFoundError(hint, name=error.name) from error
        starts = json.loads(setup).get("start")
        start = self.names.parse(starts[0]) if starts else 0
        length = len(start) if isinstance(start, tuple) else 0
        if length not in self._compiled:
            self._compiled[length] = CompiledRules(self, start)
        return self._compiled[length]

    def _adapted(self, name: str, function: Any) -> Any:
        """As in Lua, a function may leave out the player, or name one in a game without sides."""
        if name not in _WITH_PLAYER or not callable(function):
            return function
        required, optional = _parameters(function)
        if self.players is None:
            return partial(without_sides, function) if required == 2 else function
        if required == 1 and not optional:
            return partial(without_player, function)
        if required == 1 and optional[0] not in ("player", "*"):
            raise RulesError(
                f"the parameter `{optional[0]}` would get the player; "
                "name it `player`, or take away its default"
            )
        return function


def without_sides(function: Callable[[Any, None], Any], position: object) -> object:
    return function(position, None)


def without_player(function: Callable[[Any], Any], position: object, _: int) -> object:
    return function(position)


def fields_of(rules: Any) -> dict[str, Any]:
    """The fields of an object, a module or a mapping that describes a game."""
    if isinstance(rules, Mapping):
        return dict(rules)
    if callable(rules) and not hasattr(rules, "moves"):
        return {"moves": rules}
    return {name: getattr(rules, name) for name in (*FIELDS, "start") if hasattr(rules, name)}


def _names(given: object) -> list[str] | None:
    return [str(name) for name in given] if isinstance(given, Iterable) else None


def _field(name: str, value: Any, *, is_used: bool) -> dict[str, object]:
    declared: object = {"other": type(value).__name__}
    # Numpy's booleans are of a class of their own.
    if type(value).__name__ in ("bool", "bool_"):
        declared = {"boolean": bool(value)}
    elif callable(value):
        declared = "function"
    elif isinstance(value, list | tuple) or (isinstance(value, str) and len(value) == 2):
        declared = {"names": [str(item) for item in value[:3]]}
    return {"name": name, "value": declared, "is_used": is_used}


def _other_attributes(holder: object, given: Options) -> Iterator[dict[str, object]]:
    """Those that are no rule, in case one is meant as a rule."""
    if not hasattr(holder, "moves"):
        return
    classes = (holder if isinstance(holder, type) else type(holder)).__mro__
    attributes: dict[str, Any] = {}
    for owner in (*reversed(classes), holder):
        attributes |= getattr(owner, "__dict__", {})
    attributes = {name: getattr(value, "__func__", value) for name, value in attributes.items()}
    used = _names_read_by([*_methods(attributes), *given.values()])
    for name, value in attributes.items():
        is_public = not name.startswith("_") and name not in (*FIELDS, "start", *given)
        if is_public and value is not None and not isinstance(value, ModuleType | type):
            yield _field(name, value, is_used=name in used)


def _methods(attributes: Mapping[str, object]) -> Iterator[object]:
    """A dataclass reads all its fields to compare and to print them, which is no use of them."""
    return (value for name, value in attributes.items() if name not in _GENERATED)


def _names_read_by(waiting: list[Any]) -> set[str]:
    """The globals and the attributes that some functions read, or those that they can call."""
    import dis  # It is slow to import, and built-in games do without it.

    names: set[str] = set()
    seen: set[int] = set()
    for value in waiting:
        if id(value) in seen:
            continue
        seen.add(id(value))
        if isinstance(value, FunctionType):
            codes = [value.__code__]
            for code in codes:
                codes += (inner for inner in code.co_consts if isinstance(inner, CodeType))
                # `getattr` takes a name as a constant.
                loads = (step for step in dis.get_instructions(code) if step.opname in _LOADS)
                names.update(step.argval for step in loads if isinstance(step.argval, str))
            named = (value.__globals__.get(name) for code in codes for name in code.co_names)
            waiting += (one for one in named if getattr(one, "__module__", 0) == value.__module__)
            for cell in value.__closure__ or ():
                with contextlib.suppress(ValueError):
                    waiting.append(cell.cell_contents)
        elif isinstance(value, type):
            waiting += _methods(vars(value))
        elif callable(value) or isinstance(value, property | cached_property):
            waiting += filter(None, (getattr(value, part, None) for part in _WRAPPED))
    return names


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
