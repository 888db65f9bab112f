"""Numba's compiler, with our edits and checks, for a rule and for all that it calls."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable, Hashable
from types import FunctionType, MethodType
from typing import Any

import numba
from numba.core import compiler, inline_closurecall, typed_passes, untyped_passes
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.dispatcher import Dispatcher
from numba.core.registry import cpu_target

from . import _builtins, _rewriting
from ._buffer import Writer
from ._constants import frozen
from ._faults import unsupported
from ._lowering import CheckedLower

_Edit = Callable[[Any], None]

# Numba has its own version of these packages' functions, or none can be compiled.
_KNOWN_TO_NUMBA = sys.stdlib_module_names | {"numba", "numpy", "lastmove"}


@register_pass(mutates_CFG=False, analysis_only=False)
class _EarlyEdit(FunctionPass):  # type: ignore[misc]
    """Before numba draws conclusions from the types of the parameters."""

    _name = "lastmove_early_edit"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        state.pipeline.edit_early(state.func_ir)
        return True


@register_pass(mutates_CFG=True, analysis_only=False)
class _InlineWithGenerators(untyped_passes.InlineClosureLikes):  # type: ignore[misc]
    """Numba looks at each inner function before it inlines it, which is the time to edit one."""

    _name = "lastmove_inline_with_generators"

    def run_pass(self, state: Any) -> Any:
        validate = inline_closurecall.callee_ir_validator

        def edit_and_validate(form: Any) -> None:
            _rewriting.refuse_kept_generators(form)
            _rewriting.collect_yields(form)
            validate(form)

        # Numba compiles under a lock, so no other compilation sees this.
        inline_closurecall.callee_ir_validator = edit_and_validate
        try:
            return super().run_pass(state)
        finally:
            inline_closurecall.callee_ir_validator = validate


@register_pass(mutates_CFG=False, analysis_only=False)
class _LateEdit(FunctionPass):  # type: ignore[misc]
    """Once comprehensions and inner functions have become part of the function."""

    _name = "lastmove_late_edit"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        state.pipeline.edit_late(state.func_ir)
        return True


@register_pass(mutates_CFG=True, analysis_only=False)
class _CheckedLowering(typed_passes.BaseNativeLowering):  # type: ignore[misc]
    _name = "lastmove_checked_lowering"
    lowering_class = CheckedLower


_OWN_PASSES = {
    untyped_passes.InlineClosureLikes: _InlineWithGenerators,
    typed_passes.NativeLowering: _CheckedLowering,
}


def _pipeline(early: _Edit, late: _Edit) -> type:
    class Pipeline(compiler.CompilerBase):  # type: ignore[misc]
        edit_early = staticmethod(early)
        edit_late = staticmethod(late)

        def define_pipelines(self) -> list[Any]:
            manager = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
            manager.add_pass_after(_EarlyEdit, untyped_passes.IRProcessing)
            manager.add_pass_after(_LateEdit, untyped_passes.MakeFunctionToJitFunction)
            manager.passes = [
                (_OWN_PASSES.get(step, step), about) for step, about in manager.passes
            ]
            manager.finalize()
            return [manager]

    return Pipeline


class Compiler:
    """Compiles the functions of one game, each once."""

    def __init__(self) -> None:
        self._helpers: dict[object, Any] = {}
        self._callees: dict[object, set[object]] = {}
        # Compiled code knows large arrays only by their addresses.
        self._constants: dict[int, tuple[object, object]] = {}

    def rule(self, function: Any, writer: Writer) -> Any:
        """It takes its position paired with the buffer for its answer."""
        return self._compile(_plain(function), writer)

    def _compile(self, function: Any, writer: Writer | None) -> Any:
        is_method = isinstance(function, MethodType)
        code = _plain(function.__func__) if is_method else function
        if not isinstance(code, FunctionType):
            raise unsupported(f"{function!r} is no plain function or method")

        def edit_early(form: Any) -> None:
            _rewriting.refuse_kept_generators(form)
            if is_method:
                _rewriting.bind_self(form, function.__self__)
            if writer is not None:
                _rewriting.write_answers(form, int(is_method), writer)

        def edit_late(form: Any) -> None:
            _rewriting.replace_constants(form, lambda value, at: self._convert(value, function, at))
            _rewriting.drop_names_of_moves(form)

        pipeline = _pipeline(edit_early, edit_late)
        compiled = numba.njit(code, pipeline_class=pipeline, boundscheck=True)
        return numba.njit(lambda *arguments: compiled(0, *arguments)) if is_method else compiled

    def _convert(self, value: Any, caller: object, location: Any) -> Any:
        """What compiled code gets in place of a value from outside."""
        if not callable(value):
            if id(value) not in self._constants:
                self._constants[id(value)] = (value, frozen(value, location))
            return self._constants[id(value)][1]
        if not isinstance(value, Hashable):
            return value
        if value in _builtins.REPLACED:
            return _builtins.REPLACED[value]
        helper = _builtins.CHECKED.get(value) or _plain(value)
        is_known = str(getattr(value, "__module__", "")).partition(".")[0] in _KNOWN_TO_NUMBA
        if is_known and value not in _builtins.CHECKED:
            _refuse_unless_numba_has(value, location)
            return value
        if not isinstance(helper, FunctionType | MethodType):
            return value
        self._callees.setdefault(caller, set()).add(helper)
        if self._can_reach(helper, caller):
            # Nothing would keep the stack from overflowing.
            raise unsupported("a function must not call itself; use a loop", location)
        if helper not in self._helpers:
            self._helpers[helper] = self._compile(helper, None)
        return self._helpers[helper]

    def _can_reach(self, function: object, goal: object) -> bool:
        callees = self._callees.get(function, ())
        return function == goal or any(self._can_reach(callee, goal) for callee in callees)


def _refuse_unless_numba_has(function: Any, location: Any) -> None:
    try:
        cpu_target.typing_context.resolve_value_type(function)
    except ValueError:
        name = getattr(function, "__name__", function)
        raise unsupported(f"numba has no `{name}`", location) from None


def _plain(function: Any) -> Any:
    """Without numba's own decorator, or that of a cache."""
    if isinstance(function, Dispatcher):
        return function.py_func
    if isinstance(function, MethodType):
        return function
    return inspect.unwrap(function, stop=lambda wrapper: not hasattr(wrapper, "cache_info"))
