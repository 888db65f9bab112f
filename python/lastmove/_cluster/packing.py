"""Packs rules for the workers, as they are in this process.

Pickle names a function by its module, and a worker would then import a copy of its own, which may be
older or have other globals. So the user's modules are sent whole, as `__main__` always is.
"""

from __future__ import annotations

import functools
import io
import site
import sys
import sysconfig
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any

import cloudpickle

from .._errors import RulesError
from .._rules import OwnRules

_CACHED_FUNCTION = type(functools.cache(len))


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        # A cached function would be sent by its name even then.
        if type(value) is _CACHED_FUNCTION and _is_sent_whole(value.__module__):
            return _cached, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)


def _cached(function: Callable[..., Any], parameters: dict[str, Any]) -> object:
    return functools.lru_cache(**parameters)(function)


def _is_sent_whole(module: str) -> bool:
    return module == "__main__" or module in cloudpickle.list_registry_pickle_by_value()


def pack(rules: OwnRules) -> bytes:
    """What `pickle.loads` makes the same rules of, in any process that has lastmove."""
    modules = [module for module in _modules_of(rules) if not _is_sent_whole(module.__name__)]
    packed = io.BytesIO()
    for module in modules:
        cloudpickle.register_pickle_by_value(module)
    try:
        _Pickler(packed).dump(rules)
    except Exception as error:
        raise RulesError(f"these rules cannot be sent to a cluster: {error}") from error
    finally:
        for module in modules:
            cloudpickle.unregister_pickle_by_value(module)
    return packed.getvalue()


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
