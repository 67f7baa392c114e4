"""Truth, equality, order and membership."""

from __future__ import annotations

import ast

from . import calls, iteration, lists, prelude
from .frame import Frame
from .kinds import (
    BOOL,
    INT,
    NONE,
    TEXT,
    UNKNOWN,
    ListKind,
    Maybe,
    Scalar,
    TupleKind,
    Unsupported,
    Value,
    is_enum,
    thing_of,
)
from .scalars import as_float, as_number, constant, is_none, is_numeric, present

_ORDERS: dict[type, str] = {ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge", ast.Eq: "eq"}
_NEGATED: dict[type, type] = {ast.NotEq: ast.Eq, ast.IsNot: ast.Is, ast.NotIn: ast.In}


def truth(f: Frame, value: Value) -> Value:
    kind = value.kind
    if kind == BOOL:
        return value
    if value.const is not UNKNOWN:
        return constant(bool(value.const))
    if isinstance(kind, Maybe):
        absent = is_none(f.code, value)
        return f.within("truth").choose(absent, lambda: constant(False), lambda: truth(f, present(f.code, value)))
    if kind == NONE:
        return constant(False)
    if kind == TEXT:
        return negate(f, compare(f, ast.Eq, value, constant("")))
    if isinstance(kind, Scalar) and is_enum(kind) and all(kind.cls):
        return constant(True)
    number = value if isinstance(kind, Scalar) else iteration.length(f, value)
    return negate(f, _on_numbers(f, ast.Eq, number, constant(0)))


def negate(f: Frame, condition: Value) -> Value:
    if condition.const is not UNKNOWN:
        return constant(not condition.const)
    return Value(BOOL, f.code.op(f"xor i1 {condition.ir}, true"))


def compare(f: Frame, op: type, left: Value, right: Value) -> Value:
    if op in _NEGATED:
        return negate(f, compare(f, _NEGATED[op], left, right))
    if op is ast.In:
        if right.kind == TEXT:
            raise Unsupported("it searches text", "Turn the text into a list of numbers or Bets in start().")
        return calls.inline(f, prelude.contains, [right, left])
    if op in (ast.Eq, ast.Is):
        return _equal(f, op, left, right)
    return _on_numbers(f, op, left, right)


def _equal(f: Frame, op: type, left: Value, right: Value) -> Value:
    if NONE in (left.kind, right.kind):
        return is_none(f.code, right if left.kind == NONE else left)
    for one, other in ((left, right), (right, left)):
        if isinstance(one.kind, Maybe):
            return _equal_or_none(f, op, one, other)
    first, second = left.kind, right.kind
    if isinstance(first, Scalar) and isinstance(second, Scalar):
        if first == second and (is_enum(first) or first == BOOL or (first == TEXT and op is ast.Eq)):
            return Value(BOOL, f.code.op(f"icmp eq {first.llvm} {left.ir}, {right.ir}"))
        if op is ast.Is and is_enum(first) and is_enum(second):
            return constant(False)
        if op is ast.Is:
            raise Unsupported(f"it compares {first.name} and {second.name} with `is`", "Use ==.")
        if is_numeric(first) and is_numeric(second):
            return _on_numbers(f, op, left, right)
    elif op is ast.Is and UNKNOWN not in (thing_of(left), thing_of(right)):
        return constant(thing_of(left) is thing_of(right))
    elif op is ast.Eq and lists.is_sequence(left) and lists.is_sequence(right):
        if _is_tuple(left) == _is_tuple(right):
            return calls.inline(f, prelude.same_items, [left, right])
        raise Unsupported("it compares a list with a tuple, which are never equal", "Compare two lists.")
    raise Unsupported(f"it compares {first.name} with {second.name}", "Compare like with like: Bets with Bet.BANKER.")


def _equal_or_none(f: Frame, op: type, maybe: Value, other: Value) -> Value:
    return f.within("maybe").choose(
        is_none(f.code, maybe),
        lambda: is_none(f.code, other),
        lambda: _equal(f.within("present"), op, present(f.code, maybe), other),
    )


def _is_tuple(value: Value) -> bool:
    return isinstance(value.kind, TupleKind) or (isinstance(value.kind, ListKind) and value.kind.is_tuple)


def _on_numbers(f: Frame, op: type, left: Value, right: Value) -> Value:
    left, right = as_number(f.code, left), as_number(f.code, right)
    if left.sign and right.const == 0:
        left, right = Value(INT, left.sign), constant(0)
    order = _ORDERS[op]
    if left.kind == right.kind == INT:
        return Value(BOOL, f.code.op(f"icmp {'' if order == 'eq' else 's'}{order} i64 {left.ir}, {right.ir}"))
    first, second = as_float(f.code, left, exactly=True), as_float(f.code, right, exactly=True)
    return Value(BOOL, f.code.op(f"fcmp o{order} double {first}, {second}"))
