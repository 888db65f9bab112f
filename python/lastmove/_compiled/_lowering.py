"""Machine code that fails where it would differ from Python, and whose loops can be stopped."""

from __future__ import annotations

import math
import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.analysis import compute_cfg_from_blocks
from numba.core.ir import Expr, Var
from numba.core.lowering import Lower

from .._native import POLL_ADDRESS
from ._faults import RuntimeFault, place_of, unsupported

# A poll takes about as long as thirty turns of a short loop.
_TURNS_BETWEEN_POLLS = 1 << 14

# Floats are too coarse to tell which powers between this and 2**63 fit.
_LARGEST_POWER = 9.2e18

_WORD = ir.IntType(64)
_LEAST = _WORD(-(2**63))
_OVERFLOW = "an integer overflows the 64 bits that compiled rules have"
_WHOLE_LISTS = "a list from outside the function can only be indexed, searched and looped over"


class CheckedLower(Lower):  # type: ignore[misc]
    """Adds the checks to numba's own code for each operation."""

    def pre_lower(self) -> None:
        super().pre_lower()
        self._loop_headers = set(compute_cfg_from_blocks(self.blocks).loops())
        self._turns: Any = None

    def pre_block(self, block: Any) -> None:
        super().pre_block(block)
        if any(self.blocks[label] is block for label in self._loop_headers):
            self._poll_now_and_then()

    def _poll_now_and_then(self) -> None:
        builder = self.builder
        if self._turns is None:
            self._turns = cgutils.alloca_once(builder, _WORD)
        turns = builder.add(builder.load(self._turns), _WORD(1))
        builder.store(turns, self._turns)
        is_due = builder.icmp_unsigned(
            "==", builder.urem(turns, _WORD(_TURNS_BETWEEN_POLLS)), _WORD(0)
        )
        with cgutils.if_unlikely(builder, is_due):
            poll = builder.inttoptr(_WORD(POLL_ADDRESS), ir.FunctionType(_WORD, []).as_pointer())
            self._fail_if(cgutils.is_true(builder, builder.call(poll, [])), "it was stopped")

    def _fail_if(self, condition: Any, cause: str) -> None:
        with cgutils.if_unlikely(self.builder, condition):
            self.call_conv.return_user_exc(self.builder, RuntimeFault, (cause, place_of(self.loc)))

    def _word(self, variable: Any) -> Any:
        value, kind = self.loadvar(variable.name), self.typeof(variable.name)
        return self.context.cast(self.builder, value, kind, types.int64)

    def _is_array(self, variable: Any) -> bool:
        return isinstance(self.typeof(variable.name), types.Array)

    def lower_assign(self, kind: Any, statement: Any) -> Any:
        """Numba makes floats of integers that share a variable with one, and so may round them."""
        value = super().lower_assign(kind, statement)
        source = statement.value
        is_copy = isinstance(source, Var)
        is_converted = is_copy and isinstance(self.typeof(source.name), types.Integer)
        is_computed = isinstance(source, Expr) and source.op in ("binop", "inplace_binop", "call")
        if kind == types.float64 and (is_converted or is_computed):
            builder, double = self.builder, ir.DoubleType()
            size = builder.call(builder.module.declare_intrinsic("llvm.fabs", [double]), [value])
            is_large = builder.fcmp_ordered(">=", size, double(2.0**53))
            is_finite = builder.fcmp_ordered("<", size, double(math.inf))
            cause = "a float of compiled rules must be below 2**53, or else infinite"
            self._fail_if(builder.and_(is_large, is_finite), cause)
        return value

    def lower_expr(self, result: Any, expression: Any) -> Any:
        if self._treats_array_as_whole(expression):
            raise unsupported(_WHOLE_LISTS, self.loc)
        if expression.op == "inplace_binop" and isinstance(result, types.List):
            # It may stand for a tuple, which Python would not change in place.
            raise unsupported("write `a = a + b`, or use `append` or `extend`", self.loc)
        if (
            expression.op == "unary"
            and expression.fn is operator.invert
            and result == types.boolean
        ):
            raise unsupported("write `not` in place of `~` before a truth value", self.loc)
        if expression.op == "call" and self._sorts_by_key(expression):
            raise unsupported("write `sorted` in place of `sort`, where there is a key", self.loc)
        if expression.op in ("binop", "inplace_binop") and isinstance(result, types.Integer):
            function = expression.fn if expression.op == "binop" else expression.immutable_fn
            self._check(function, expression, result)
        elif expression.op == "unary" and expression.fn is operator.neg and result == types.int64:
            is_least = self.builder.icmp_signed("==", self._word(expression.value), _LEAST)
            self._fail_if(is_least, _OVERFLOW)
        return super().lower_expr(result, expression)

    def _sorts_by_key(self, call: Any) -> bool:
        """Numba does not keep the order of items with equal keys."""
        is_of_list = isinstance(getattr(self.typeof(call.func.name), "this", None), types.List)
        return is_of_list and "key" in dict(call.kws)

    def _treats_array_as_whole(self, expression: Any) -> bool:
        """Lists from outside have become arrays, whose operators and truth mean something else."""
        match expression.op:
            case "binop" if expression.fn is operator.contains:
                operands = (self.typeof(expression.lhs.name), self.typeof(expression.rhs.name))
                return any(getattr(kind, "ndim", 1) > 1 for kind in operands)
            case "binop" | "inplace_binop":
                return self._is_array(expression.lhs) or self._is_array(expression.rhs)
            case "unary":
                return self._is_array(expression.value)
            case "call" if getattr(self.typeof(expression.func.name), "typing_key", None) is bool:
                return any(map(self._is_array, expression.args))
        return bool(expression.op == "arrayexpr")

    def _check(self, function: Any, expression: Any, result: Any) -> None:
        if result != types.int64:
            raise unsupported(f"its integers must be signed and of 64 bits, not {result}", self.loc)
        builder = self.builder
        left, right = self._word(expression.lhs), self._word(expression.rhs)
        with_overflow = {
            operator.add: builder.sadd_with_overflow,
            operator.sub: builder.ssub_with_overflow,
            operator.mul: builder.smul_with_overflow,
        }
        if function in with_overflow:
            self._fail_if(builder.extract_value(with_overflow[function](left, right), 1), _OVERFLOW)
        if function in (operator.lshift, operator.rshift):
            is_outside = builder.icmp_unsigned(">", right, _WORD(63))
            self._fail_if(is_outside, "a shift of compiled rules must be by 0 to 63 bits")
        if function is operator.lshift:
            restored = builder.ashr(builder.shl(left, right), right)
            self._fail_if(builder.icmp_signed("!=", restored, left), _OVERFLOW)
        if function is operator.floordiv:
            is_least = builder.icmp_signed("==", left, _LEAST)
            self._fail_if(
                builder.and_(is_least, builder.icmp_signed("==", right, _WORD(-1))), _OVERFLOW
            )
        if function is operator.pow:
            self._check_power(left, right)

    def _check_power(self, base: Any, exponent: Any) -> None:
        builder, double = self.builder, ir.DoubleType()
        is_negative = builder.icmp_signed("<", exponent, _WORD(0))
        self._fail_if(is_negative, "a power of integers must not have a negative exponent")
        operands = [builder.sitofp(operand, double) for operand in (base, exponent)]
        power = builder.call(builder.module.declare_intrinsic("llvm.pow", [double]), operands)
        for relation, limit in ((">", _LARGEST_POWER), ("<", -_LARGEST_POWER)):
            self._fail_if(builder.fcmp_ordered(relation, power, double(limit)), _OVERFLOW)
