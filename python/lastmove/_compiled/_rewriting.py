"""Edits of a function in numba's own form, before its types are worked out."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any

import numba
from numba.core import ir
from numba.core.ir_utils import build_definitions, get_definition, guard

from . import _builtins
from ._buffer import Writer
from ._faults import unsupported

_MOVE_FIELDS = ("to", "name", "points", "again")


def _assignments(function: Any) -> Iterator[Any]:
    for block in function.blocks.values():
        yield from block.find_insts(ir.Assign)


def _is_expression(value: Any, kind: str) -> bool:
    return isinstance(value, ir.Expr) and value.op == kind


def bind_self(function: Any, holder: object) -> None:
    """Makes a method's first parameter a constant."""
    for statement in _assignments(function):
        if isinstance(statement.value, ir.Arg) and statement.value.index == 0:
            statement.value = ir.Global("self", holder, statement.loc)


def write_answers(function: Any, position_index: int, writer: Writer) -> None:
    """Makes a rule write what it yields or returns into a buffer, which comes with its position."""
    entry = function.blocks[min(function.blocks)]
    out = entry.scope.redefine("$out", entry.loc)
    for block in function.blocks.values():
        body: list[Any] = []

        def assign(value: Any, body: list[Any] = body, scope: Any = block.scope) -> Any:
            variable = scope.redefine("$written", value.loc)
            body.append(ir.Assign(value, variable, value.loc))
            return variable

        def write(with_what: Any, value: Any, at: Any) -> Any:
            if with_what is None:
                raise unsupported("only `moves` and `parts` may yield", at)
            return ir.Expr.call(assign(ir.Global("write", with_what, at)), (out, value), (), at)

        for statement in block.body:
            value: Any = getattr(statement, "value", None)
            at = statement.loc
            if isinstance(value, ir.Arg) and value.index == position_index:
                pair = assign(value)
                body.append(ir.Assign(ir.Expr.static_getitem(pair, 1, None, at), out, at))
                statement.value = ir.Expr.static_getitem(pair, 0, None, at)
            elif isinstance(value, ir.Yield):
                statement.value = write(writer.on_yield, value.value, at)
            elif _is_expression(value, "cast"):
                # Only `return` casts.
                _forget_empty_list(function, value.value)
                value.value = assign(write(writer.on_return, value.value, at))
            body.append(statement)
        block.body = body
    function.is_generator = False
    function.generator_info = None
    function._definitions = build_definitions(function.blocks)


def _forget_empty_list(function: Any, returned: Any) -> None:
    """`return []` has no type, and says no more than `return`."""
    for statement in _assignments(function):
        value = statement.value
        is_literal = _is_expression(value, "build_list") or _is_expression(value, "build_map")
        if statement.target != returned or not returned.is_temp:
            continue
        if isinstance(value, ir.Var):
            _forget_empty_list(function, value)
        elif is_literal and not value.items:
            # A longer literal is built empty, and then filled.
            mentions = sum(returned in other.list_vars() for other in _statements(function))
            if mentions == 2:
                statement.value = ir.Const(None, statement.loc)


def collect_yields(function: Any) -> None:
    """Makes a generator expression return a list, as numba has none of the former."""
    if function.func_id.code.co_name != "<genexpr>":
        return
    entry = function.blocks[min(function.blocks)]
    items = entry.scope.redefine("$items", entry.loc)
    entry.prepend(ir.Assign(ir.Expr.build_list([], entry.loc), items, entry.loc))
    for block in function.blocks.values():
        for statement in list(block.find_insts(ir.Assign)):
            value, at = statement.value, statement.loc
            if isinstance(value, ir.Yield):
                append = block.scope.redefine("$append", at)
                method = ir.Assign(ir.Expr.getattr(items, "append", at), append, at)
                block.body.insert(block.body.index(statement), method)
                statement.value = ir.Expr.call(append, (value.value,), (), at)
            elif _is_expression(value, "cast"):
                value.value = items
    function._definitions = build_definitions(function.blocks)


def refuse_kept_generators(function: Any) -> None:
    """As a list, a generator expression would not be used up by the first loop over it."""
    definitions = build_definitions(function.blocks)

    def is_generator(value: Any) -> bool:
        if isinstance(value, ir.Var):
            return any(is_generator(each) for each in definitions[value.name] if value.is_temp)
        if _is_expression(value, "call"):
            return is_generator(value.func)
        return _is_expression(value, "make_function") and value.code.co_name == "<genexpr>"

    for statement in _assignments(function):
        if not statement.target.is_temp and is_generator(statement.value):
            cause = "a generator expression cannot be kept in a variable; use a list"
            raise unsupported(cause, statement.loc)


def _statements(function: Any) -> Iterator[Any]:
    for block in function.blocks.values():
        yield from block.body


def replace_constants(function: Any, convert: Callable[[Any, Any], Any]) -> None:
    """Converts each global and captured value, and each attribute of one that numba cannot hold."""
    function._definitions = build_definitions(function.blocks)
    has_changed = True
    while has_changed:
        has_changed = False
        for statement in _assignments(function):
            value = statement.value
            if not _is_expression(value, "getattr"):
                continue
            owner = guard(get_definition, function, value.value)
            if isinstance(owner, ir.Global | ir.FreeVar) and _has_attributes(owner.value):
                statement.value = ir.Global(value.attr, getattr(owner.value, value.attr), value.loc)
                function._definitions = build_definitions(function.blocks)
                has_changed = True
    for statement in _assignments(function):
        value = statement.value
        if isinstance(value, ir.Global | ir.FreeVar | ir.Const):
            converted = convert(value.value, statement.loc)
            if not isinstance(value, ir.Const):
                statement.value = ir.Global(value.name, converted, statement.loc)
    function._definitions = build_definitions(function.blocks)
    # What has only lent its attributes is no longer needed.
    _drop_unused(function, lambda value: isinstance(value, ir.Global | ir.Var))


def _has_attributes(value: object) -> bool:
    if isinstance(value, ModuleType):
        return True
    try:
        numba.typeof(value)
    except ValueError:
        return hasattr(value, "__dict__") or hasattr(value, "__slots__")
    return False


def drop_names_of_moves(function: Any) -> None:
    """A search looks at no name, and formatting one would take longer than the move."""
    for statement in _assignments(function):
        call = statement.value
        if not _is_expression(call, "call"):
            continue
        callee = guard(get_definition, function, call.func)
        if getattr(callee, "value", None) is _builtins.move:
            fields = dict(zip(_MOVE_FIELDS, call.args, strict=False)) | dict(call.kws)
            name = fields.pop("name", None)
            call.args, call.kws = [], list(fields.items())
            if name is not None:
                _drop_with_its_inputs(function, name)


def _drop_with_its_inputs(function: Any, variable: Any) -> None:
    """Drops the making of a temporary value that nothing uses."""
    mentions = [each for each in _statements(function) if variable in each.list_vars()]
    if not variable.is_temp or len(mentions) != 1:
        return
    for block in function.blocks.values():
        if any(each is mentions[0] for each in block.body):
            block.body = [each for each in block.body if each is not mentions[0]]
    for other in mentions[0].list_vars():
        _drop_with_its_inputs(function, other)


def _drop_unused(function: Any, can_be_dropped: Callable[[Any], bool]) -> None:
    while True:
        used: set[str] = set()
        for statement in _statements(function):
            is_assignment = isinstance(statement, ir.Assign)
            inputs = statement.list_vars()
            if is_assignment:
                inputs.remove(statement.target)
            used.update(variable.name for variable in inputs)
        unused = {
            id(statement)
            for statement in _assignments(function)
            if statement.target.name not in used and can_be_dropped(statement.value)
        }
        if not unused:
            return
        for block in function.blocks.values():
            block.body = [statement for statement in block.body if id(statement) not in unused]
