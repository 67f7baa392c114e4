"""Operators on numbers, with Python's results or a replay."""

from __future__ import annotations

import ast
import math
import operator
from collections.abc import Callable
from typing import Any

from . import calls, lists, prelude
from .frame import Frame
from .heap import Heap
from .kinds import BOOL, FLOAT, INT, NUMBER, TEXT, UNKNOWN, Unsupported, Value
from .scalars import EXACT, as_float, as_int, as_number, constant, kind_of, require_below

_PYTHON: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
}
_ROUNDED: dict[type, str] = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul"}
_BITWISE: dict[type, str] = {ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor"}


def binary(f: Frame, op: type, left: Value, right: Value) -> Value:
    if lists.is_sequence(left) or lists.is_sequence(right):
        return lists.combine(f, op, left, right)
    if TEXT in (left.kind, right.kind):
        raise Unsupported("it builds text", "Keep a list of Bets or numbers in its place.")
    if op in _BITWISE and left.kind == right.kind == BOOL:
        return Value(BOOL, f.code.op(f"{_BITWISE[op]} i1 {left.ir}, {right.ir}"))
    left, right = as_number(f.code, left), as_number(f.code, right)
    if op in _PYTHON and type(left.const) is type(right.const) is int:
        folded = _PYTHON[op](left.const, right.const)
        if kind_of(folded):
            return constant(folded)
    if op is ast.Div:
        return _divide(f, left, right)
    if left.kind == right.kind == INT and not (op is ast.Pow and type(right.const) is int and right.const < 0):
        return _on_ints(f, op, left, right)
    kind = FLOAT if FLOAT in (left.kind, right.kind) else NUMBER
    result = _on_floats(f, op, as_float(f.code, left, kind == NUMBER), as_float(f.code, right, kind == NUMBER))
    if kind == NUMBER:
        require_below(f.code, result, EXACT)
    return Value(kind, result)


def unary(f: Frame, op: type, operand: Value) -> Value:
    number = as_number(f.code, operand)
    if op is ast.UAdd:
        return number
    if op is ast.Invert:
        return Value(INT, f.code.op(f"xor i64 {as_int(f.code, number)}, -1"))
    if number.kind == INT:
        return binary(f, ast.Sub, constant(0), number)
    if number.const is not UNKNOWN:
        return constant(-number.const)
    return Value(number.kind, f.code.op(f"fneg double {number.ir}"))


def to_int(f: Frame, value: Value, rounding: str) -> Value:
    """`rounding` names an LLVM intrinsic: trunc, floor, ceil or rint."""
    number = as_number(f.code, value)
    if number.kind == INT:
        return number
    require_below(f.code, number.ir, 2**63)
    whole = number.ir if rounding == "trunc" else f.code.call("double", f"llvm.{rounding}.f64", f"double {number.ir}")
    return Value(INT, f.code.op(f"fptosi double {whole} to i64"))


def from_libm(f: Frame, name: str, *arguments: str) -> str:
    """Python calls the same C function, and raises or has rules of its own where the result is not finite."""
    result = f.code.call("double", name, *(f"double {argument}" for argument in arguments))
    require_below(f.code, result, math.inf)
    return result


def _divide(f: Frame, left: Value, right: Value) -> Value:
    exactly = FLOAT not in (left.kind, right.kind)
    top, bottom = as_float(f.code, left, exactly), as_float(f.code, right, exactly)
    if right.const is UNKNOWN or right.const == 0:
        f.code.require(f.code.op(f"fcmp une double {bottom}, 0.0"))
    same_sign = left.kind == INT and type(right.const) is int and right.const > 0
    return Value(FLOAT, f.code.op(f"fdiv double {top}, {bottom}"), sign=left.ir if same_sign else "")


def _on_ints(f: Frame, op: type, left: Value, right: Value) -> Value:
    code, a, b = f.code, left.ir, right.ir
    if op in _ROUNDED and f.function.__module__ == Heap.__module__:  # positions in the heap are small
        return Value(INT, code.op(f"{_ROUNDED[op]} nsw i64 {a}, {b}"))
    if op in _ROUNDED:
        pair = code.call("{i64,i1}", f"llvm.s{_ROUNDED[op]}.with.overflow.i64", f"i64 {a}", f"i64 {b}")
        code.require(code.op(f"xor i1 {code.op(f'extractvalue {{i64,i1}} {pair}, 1')}, true"))
        return Value(INT, code.op(f"extractvalue {{i64,i1}} {pair}, 0"))
    if op in _BITWISE:
        return Value(INT, code.op(f"{_BITWISE[op]} i64 {a}, {b}"))
    if op is ast.Pow:
        if left.const == 2:
            return _on_ints(f, ast.LShift, constant(1), right)
        return calls.inline(f, prelude.int_power, [left, right])
    if op in (ast.LShift, ast.RShift):
        code.require(code.op(f"icmp ult i64 {b}, 64"))
        shifted = code.op(f"{'shl' if op is ast.LShift else 'ashr'} i64 {a}, {b}")
        if op is ast.LShift:
            code.require(code.op(f"icmp eq i64 {code.op(f'ashr i64 {shifted}, {b}')}, {a}"))
        return Value(INT, shifted)
    if op not in (ast.FloorDiv, ast.Mod):
        raise Unsupported("it multiplies matrices")
    code.require(code.op(f"icmp ne i64 {b}, 0"))
    code.require(code.op(f"icmp ne i64 {a}, {-(2**63)}"))
    remainder = code.op(f"srem i64 {a}, {b}")
    signs_differ = code.op(f"icmp slt i64 {code.op(f'xor i64 {remainder}, {b}')}, 0")
    round_down = code.op(f"and i1 {signs_differ}, {code.op(f'icmp ne i64 {remainder}, 0')}")
    result, change = (remainder, b) if op is ast.Mod else (code.op(f"sdiv i64 {a}, {b}"), "-1")
    return Value(INT, code.op(f"add i64 {result}, {code.op(f'select i1 {round_down}, i64 {change}, i64 0')}"))


def _on_floats(f: Frame, op: type, a: str, b: str) -> str:
    if op in _ROUNDED:
        return f.code.op(f"f{_ROUNDED[op]} double {a}, {b}")
    if op is ast.Pow:
        return from_libm(f, "pow", a, b)
    if op not in (ast.FloorDiv, ast.Mod):
        raise Unsupported("it uses a bit operator on a float", "Wrap the value in int().")
    return calls.inline(f, prelude.float_divmod, [Value(FLOAT, a), Value(FLOAT, b)]).items[op is ast.Mod].ir
