"""Packs rules for the workers, as they are in this process.

Pickle names a function by its module, and a worker would then import a copy of its own, which may be
older or have other globals. So the user's modules are sent whole, as `__main__` always is.
"""

from __future__ import annotations

import dis
import functools
import io
import pickle
import site
import sys
import sysconfig
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import CodeType, ModuleType
from typing import Any

import cloudpickle

from .._errors import RulesError
from .._rules import OwnRules

_CACHED_FUNCTION = type(functools.cache(len))


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        # The parts of the names that the code so far imports.
        self.words: set[str] = set()

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CodeType):
            self.words.update(_imported_names(value))
        # A cached function would be sent by its name even then.
        if type(value) is _CACHED_FUNCTION and _is_sent_whole(value.__module__):
            return _cached, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)


def _cached(function: Callable[..., Any], parameters: dict[str, Any]) -> object:
    return functools.lru_cache(**parameters)(function)


def _is_sent_whole(module: str) -> bool:
    return module == "__main__" or module in cloudpickle.list_registry_pickle_by_value()


def _imported_names(code: CodeType) -> Iterator[str]:
    for step in dis.get_instructions(code):
        if step.opname in ("IMPORT_NAME", "IMPORT_FROM"):
            yield from step.argval.split(".")
    if {"import_module", "__import__"} & set(code.co_names):
        yield from (constant for constant in code.co_consts if isinstance(constant, str))


def pack(rules: OwnRules) -> bytes:
    """What `unpack` makes the same rules of, in any process that has lastmove."""
    own = _modules_of(rules)
    unregistered = [module for module in own if not _is_sent_whole(module.__name__)]
    for module in unregistered:
        cloudpickle.register_pickle_by_value(module)
    try:
        return _pack_with_imports(rules, own)
    except Exception as error:
        raise RulesError(f"these rules cannot be sent to a cluster: {error}") from error
    finally:
        for module in unregistered:
            cloudpickle.unregister_pickle_by_value(module)


def _pack_with_imports(rules: OwnRules, own: set[ModuleType]) -> bytes:
    """A function may import a module as it runs, whose functions may import more."""
    by_name = {module.__name__: module for module in own if module.__name__ != "__main__"}
    imported: dict[str, ModuleType] = {}
    while True:
        packed = io.BytesIO()
        pickler = _Pickler(packed)
        pickler.dump((rules, imported))
        words = pickler.words
        found = {n: m for n, m in by_name.items() if n in words or n.rpartition(".")[2] in words}
        if found.keys() <= imported.keys():
            return packed.getvalue()
        imported |= found


def unpack(packed: bytes) -> tuple[OwnRules, dict[str, ModuleType]]:
    """The rules, and the modules that they must find when they import one."""
    rules, modules = pickle.loads(packed)
    return rules, modules


@contextmanager
def importable(modules: dict[str, ModuleType]) -> Iterator[None]:
    """Have these take the place of this process's own modules for a while."""
    displaced = {name: sys.modules[name] for name in modules if name in sys.modules}
    sys.modules.update(modules)
    try:
        yield
    finally:
        for name in modules:
            sys.modules.pop(name, None)
        sys.modules.update(displaced)


def _modules_of(rules: OwnRules) -> set[ModuleType]:
    """Those that define the rules, and all others that are not installed."""
    homes = {home for function in rules.functions for home in _homes(function)}
    installed = (*site.getsitepackages(), site.getusersitepackages(), sysconfig.get_path("stdlib"))
    modules = set()
    for name, module in list(sys.modules.items()):
        package = name.partition(".")[0]
        attributes = getattr(module, "__dict__", {})
        file = str(attributes.get("__file__", ".py"))
        is_foreign = package == "lastmove" or package in sys.stdlib_module_names
        is_source = attributes.get("__name__") == name and file.endswith(".py")
        is_own = name in homes or ("__file__" in attributes and not file.startswith(installed))
        if isinstance(module, ModuleType) and is_source and is_own and not is_foreign:
            modules.add(module)
    return modules


def _homes(function: object) -> Iterator[object]:
    yield getattr(function, "__module__", None)
    if isinstance(function, functools.partial):
        for part in (function.func, *function.args):
            yield from _homes(part)
