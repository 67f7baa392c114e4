"""Emit the arithmetic operators. Each gives Python's result, or replays the session."""

from __future__ import annotations

import ast
import math
import operator as python
from collections.abc import Callable

from ..codegen import dialect
from .emitter import REAL, WORD
from .frame import Frame
from .refusal import Unsupported
from .runtime import numbers as runtime
from .types.numbers import (
    BOOL,
    EXACT,
    FLOAT,
    INT,
    MIXED,
    MaybeBool,
    as_int,
    as_real,
    fits_a_word,
    floating,
    integer,
    is_int,
    may_be_bool,
    mixed,
)
from .types.text import Text
from .types.unions import Union
from .values import UNKNOWN, Operator, Value

_FOLDED: dict[Operator, Callable[[int, int], int]] = {
    ast.Add: python.add,
    ast.Sub: python.sub,
    ast.Mult: python.mul,
    ast.BitAnd: python.and_,
    ast.BitOr: python.or_,
    ast.BitXor: python.xor,
}
_SUMS_AND_PRODUCTS: dict[Operator, str] = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul"}
_BITWISE: dict[Operator, str] = {ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor"}
_SHIFTS = (ast.LShift, ast.RShift)
_DIVISIONS = (ast.Div, ast.FloorDiv, ast.Mod)
_WITH_OVERFLOW = "{i64,i1}"


def binary(f: Frame, operator: Operator, left: Value, right: Value, in_place: bool = False) -> Value:
    """Emit `left <operator> right` for operands of any type. `in_place` marks an augmented assignment."""
    left = left.not_none(f)
    if isinstance(left.type, Text) and operator is ast.Mod:
        return left.type.operate(f, operator, left, right)
    right = right.not_none(f)
    if isinstance(left.type, Union) or isinstance(right.type, Union):
        return _on_union(f, operator, left, right, in_place)
    if not left.type.is_number:
        return (left.type.update if in_place else left.type.operate)(f, operator, left, right)
    if not right.type.is_number:
        return right.type.operate(f, operator, left, right)
    if operator in _BITWISE and left.type is BOOL and right.type is BOOL:
        return Value(BOOL, f.code.flag_op(_BITWISE[operator], left.ir, right.ir))
    if may_be_bool(left.type) and may_be_bool(right.type):
        if operator in _BITWISE:
            return Value(MaybeBool(INT), _on_ints(f, operator, as_int(f, left), as_int(f, right)).ir)
        f.note_numpy_differs(bool)
    if operator is ast.Pow and not (isinstance(right.known, int) and right.known >= 0):
        f.note_numpy_differs(int)
    left, right = left.number(f), right.number(f)
    if operator is ast.MatMult:
        raise Unsupported("it multiplies matrices")
    if operator in _BITWISE or operator in _SHIFTS:
        return _on_ints(f, operator, as_int(f, left), as_int(f, right))
    if operator in _DIVISIONS and f.code.catches(ZeroDivisionError):
        f.note_numpy_differs(bool, int, float)
        f.code.throw_unless(right.truth(f).ir, ZeroDivisionError)
    if operator is ast.Div:
        return _divide(f, left, right)
    if FLOAT in (left.type, right.type):
        return _on_floats(f, operator, left, right)
    if MIXED in (left.type, right.type):
        return _on_mixed(f, operator, left, right)
    return _on_ints(f, operator, left, right)


def _on_union(f: Frame, operator: Operator, left: Value, right: Value, in_place: bool) -> Value:
    if isinstance(left.type, Union):
        return left.type.cases(f.within("left"), left, lambda f, one: binary(f, operator, one, right, in_place))
    assert isinstance(right.type, Union)
    return right.type.cases(f.within("right"), right, lambda f, one: binary(f, operator, left, one, in_place))


def unary(f: Frame, operator: type[ast.unaryop], operand: Value) -> Value:
    if operand.type is BOOL:
        f.note_numpy_differs(bool)
    number = operand.number(f)
    if operator is ast.UAdd:
        return number
    if operator is ast.Invert:
        return Value(INT, f.code.word_op("xor", as_int(f, number).ir, -1))
    if number.type is INT:
        return _on_ints(f, ast.Sub, integer(0), number)
    if isinstance(number.known, float):
        return floating(-number.known)
    negative = f.code.op(f"fneg {REAL} {as_real(f, number)}")
    return Value(FLOAT, negative) if number.type is FLOAT else _mixed_result(f, negative, is_int(number))


def to_int(f: Frame, value: Value, rounding: str) -> Value:
    """Emit the rounding of a number to an int. `rounding` names an LLVM intrinsic: trunc, floor, ceil or rint."""
    number = value.number(f)
    if number.type is INT:
        return number
    real = as_real(f, number)
    if not dialect.is_unchecked(f.function):
        f.code.require(f.code.is_under(real, 2.0**63))
    whole = real if rounding == "trunc" else f.code.call(REAL, f"llvm.{rounding}.f64", REAL, real)
    return Value(INT, f.code.cast("fptosi", whole, REAL, WORD))


def from_libm(name: str, f: Frame, *arguments: Value) -> Value:
    """Emit a call of the C maths function that Python itself calls.

    A result that is not finite replays, since Python then raises or has rules of its own.
    """
    result = f.code.call(REAL, name, REAL, *(as_real(f, argument) for argument in arguments))
    f.code.require(f.code.is_under(result, math.inf))
    return Value(FLOAT, result)


def _divide(f: Frame, left: Value, right: Value) -> Value:
    exactly = FLOAT not in (left.type, right.type)
    top, bottom = as_real(f, left, exactly), as_real(f, right, exactly)
    if right.known is UNKNOWN or right.known == 0:
        f.code.require(f.code.real_op("fcmp une", bottom, "0.0"))
    keeps_sign = left.type is INT and isinstance(right.known, int) and right.known > 0
    return Value(FLOAT, f.code.real_op("fdiv", top, bottom), sign=left.ir if keeps_sign else "")


def _on_floats(f: Frame, operator: Operator, left: Value, right: Value) -> Value:
    left, right = Value(FLOAT, as_real(f, left)), Value(FLOAT, as_real(f, right))
    if operator in _SUMS_AND_PRODUCTS:
        return Value(FLOAT, f.code.real_op(f"f{_SUMS_AND_PRODUCTS[operator]}", left.ir, right.ir))
    if operator is ast.Pow:
        return from_libm("pow", f, left, right)
    quotient, remainder = f.run(runtime.float_divmod, left, right).items
    return remainder if operator is ast.Mod else quotient


def _on_mixed(f: Frame, operator: Operator, left: Value, right: Value) -> Value:
    """Emit an operator on numbers that may be ints or floats.

    Sums and products of small ints are exact in doubles, so only the other operators need a branch.
    """
    whole = Value(BOOL, f.code.flag_op("and", is_int(left).ir, is_int(right).ir))
    if operator not in _SUMS_AND_PRODUCTS:
        return f.within("mixed").choose(
            whole,
            lambda: _on_ints(f, operator, as_int(f, left), as_int(f, right)),
            lambda: _on_floats(f, operator, left, right),
        )
    first, second = as_real(f, left, exactly=True), as_real(f, right, exactly=True)
    result = f.code.real_op(f"f{_SUMS_AND_PRODUCTS[operator]}", first, second)
    f.code.require(f.code.flag_op("or", f.code.negate(whole.ir), f.code.is_under(result, EXACT)))
    return _mixed_result(f, result, whole) if operator is ast.Mult else mixed(result, whole)


def _mixed_result(f: Frame, real: str, whole: Value) -> Value:
    """Return a mixed number, in which an int is never negative zero.

    Adding 0.0 removes a negative zero, and adding -0.0 changes nothing.
    """
    return mixed(f.code.real_op("fadd", real, f.code.select(REAL, whole.ir, "0.0", "-0.0")), whole)


def _on_ints(f: Frame, operator: Operator, left: Value, right: Value) -> Value:
    if operator in _FOLDED and isinstance(left.known, int) and isinstance(right.known, int):
        folded = _FOLDED[operator](left.known, right.known)
        if fits_a_word(folded):
            return integer(folded)
    if operator in _SUMS_AND_PRODUCTS:
        return Value(INT, _checked(f, _SUMS_AND_PRODUCTS[operator], left.ir, right.ir))
    if operator in _BITWISE:
        return Value(INT, f.code.word_op(_BITWISE[operator], left.ir, right.ir))
    if operator in _SHIFTS:
        return Value(INT, _shift(f, operator, left.ir, right.ir))
    if operator is ast.Pow:
        return _power(f, left, right)
    return Value(INT, _floor_divide(f, operator, left.ir, right.ir))


def _checked(f: Frame, operation: str, left: str, right: str) -> str:
    """Emit a sum, difference or product that replays on overflow, unless the function is `@unchecked`."""
    code = f.code
    if dialect.is_unchecked(f.function):
        return code.word_op(f"{operation} nsw", left, right)
    both = code.call(_WITH_OVERFLOW, f"llvm.s{operation}.with.overflow.i64", WORD, left, right)
    overflowed = code.extract(_WITH_OVERFLOW, both, 1)
    code.require(code.negate(overflowed))
    return code.extract(_WITH_OVERFLOW, both, 0)


def _shift(f: Frame, operator: Operator, number: str, places: str) -> str:
    code = f.code
    shifted = code.word_op("ashr" if operator is ast.RShift else "shl", number, places)
    if not dialect.is_unchecked(f.function):
        code.require(code.word_op("icmp ult", places, 64))
        if operator is ast.LShift:
            code.require(code.word_op("icmp eq", code.word_op("ashr", shifted, places), number))
    return shifted


def _power(f: Frame, base: Value, exponent: Value) -> Value:
    if isinstance(exponent.known, int) and exponent.known < 0:
        return _on_floats(f, ast.Pow, base, exponent)
    if base.known == 2:
        return _on_ints(f, ast.LShift, integer(1), exponent)
    return f.run(runtime.int_power, base, exponent)


def _floor_divide(f: Frame, operator: Operator, top: str, bottom: str) -> str:
    """Emit `//` or `%`, correcting for the machine, which rounds toward zero where Python rounds down."""
    code = f.code
    code.require(code.word_op("icmp ne", bottom, 0))
    code.require(code.word_op("icmp ne", top, -(2**63)))
    remainder = code.word_op("srem", top, bottom)
    signs_differ = code.word_op("icmp slt", code.word_op("xor", remainder, bottom), 0)
    rounded_up = code.flag_op("and", signs_differ, code.word_op("icmp ne", remainder, 0))
    if operator is ast.Mod:
        return code.word_op("add", remainder, code.select(WORD, rounded_up, bottom, 0))
    return code.word_op("sub", code.word_op("sdiv", top, bottom), code.select(WORD, rounded_up, 1, 0))
