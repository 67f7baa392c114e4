"""The functions that compiled code may call besides the user's own: built-ins, `math`, and the engine's hooks."""

from __future__ import annotations

import ast
import math
from collections.abc import Callable
from functools import partial
from typing import Any

from ..engine import session, snapshot
from ..game.cards import Card
from . import arithmetic, calls, comparisons, iteration, lists, memory, prelude
from .frame import Frame
from .kinds import BOOL, FLOAT, INT, NUMBER, Scalar, Unsupported, Value, coded, static, thing_of
from .scalars import as_float, as_int, as_number, constant, present

_LIBM = "sqrt exp expm1 log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh erf erfc".split()  # noqa: SIM905


def _real(name: str, f: Frame, x: Value, /) -> Value:
    return Value(FLOAT, arithmetic.from_libm(f, name, as_float(f.code, x)))


def _real_of_two(name: str, f: Frame, x: Value, y: Value, /) -> Value:
    return Value(FLOAT, arithmetic.from_libm(f, name, as_float(f.code, x), as_float(f.code, y)))


def _intrinsic(name: str, f: Frame, *arguments: Value) -> Value:
    reals = [f"double {as_float(f.code, argument)}" for argument in arguments]
    return Value(FLOAT, f.code.call("double", f"llvm.{name}.f64", *reals))


def _log(f: Frame, x: Value, base: Value | None = None, /) -> Value:
    top = _real("log", f, x)
    return top if base is None else arithmetic.binary(f, ast.Div, top, _real("log", f, base))


def _round(f: Frame, number: Value, ndigits: Value | None = None) -> Value:
    if ndigits is None or ndigits.const is None:
        return arithmetic.to_int(f, number, "rint")
    return calls.inline(f, prelude.round_to, [as_number(f.code, number), Value(INT, as_int(f.code, ndigits))])


def _float(f: Frame, x: Value, /) -> Value:
    if isinstance(x.const, str) and x.const.strip("+-").lower() in ("inf", "infinity", "nan"):
        return constant(float(x.const))
    return Value(FLOAT, as_float(f.code, x))


def _extreme(of_two: Any, of_many: Any, f: Frame, first: Value, *others: Value) -> Value:
    if not others:
        return calls.inline(f, of_many, [first])
    for at, other in enumerate(others):
        first = calls.inline(f.within(at), of_two, [first, other])
    return first


def _type(f: Frame, value: Value, /) -> Value:
    kind = present(f.code, value).kind
    if not isinstance(kind, Scalar) or (f.for_user and kind.cls is None):
        raise Unsupported(f"it asks for the type of {kind.name}")
    return static(kind.cls or object)


def _may_be(kinds: tuple[Scalar, ...], f: Frame, value: Value) -> Value:
    return constant(getattr(value.kind, "of", value.kind) in kinds)


def _restore(wholly: bool, f: Frame, strategy: Value, start: Value) -> Value:
    memory.restore(f, thing_of(strategy), wholly)
    return strategy


def _collect_garbage(f: Frame) -> Value:
    memory.collect_garbage(f)
    return constant(None)


DIRECT: dict[Any, Callable[..., Value]] = {
    len: iteration.length,
    bool: comparisons.truth,
    int: lambda f, x, /: arithmetic.to_int(f, x, "trunc"),
    float: _float,
    round: _round,
    pow: lambda f, base, exp: arithmetic.binary(f, ast.Pow, base, exp),
    min: partial(_extreme, prelude.smaller, prelude.smallest),
    max: partial(_extreme, prelude.larger, prelude.largest),
    list: lambda f, items=None, /: lists.new(f) if items is None else lists.copy_of(f, items),
    tuple: lambda f, items, /: lists.copy_of(f, items, is_tuple=True),
    range: iteration.range_of,
    enumerate: iteration.enumerate_of,
    reversed: iteration.reversed_of,
    zip: iteration.zip_of,
    type: _type,
    math.floor: lambda f, x, /: arithmetic.to_int(f, x, "floor"),
    math.ceil: lambda f, x, /: arithmetic.to_int(f, x, "ceil"),
    math.trunc: lambda f, x, /: arithmetic.to_int(f, x, "trunc"),
    math.fabs: lambda f, x, /: _intrinsic("fabs", f, x),
    math.copysign: lambda f, x, y, /: _intrinsic("copysign", f, x, y),
    math.log: _log,
    **{getattr(math, name): partial(_real, name) for name in _LIBM},
    **{getattr(math, name): partial(_real_of_two, name) for name in ("pow", "fmod", "atan2")},
    Card: lambda f, code, /: Value(coded(Card), as_int(f.code, code)),
    prelude.fma: partial(_intrinsic, "fma"),
    prelude.may_be_int: partial(_may_be, (BOOL, INT, NUMBER)),
    prelude.may_be_float: partial(_may_be, (FLOAT, NUMBER)),
    snapshot.restore: partial(_restore, False),
    snapshot.renewed: partial(_restore, True),
    session.collect_garbage: _collect_garbage,
}

IN_PYTHON: dict[Any, Any] = {
    abs: prelude.abs_,
    sum: prelude.sum_,
    any: prelude.any_,
    all: prelude.all_,
    sorted: prelude.sorted_,
    divmod: prelude.divmod_,
    **{
        getattr(math, name): getattr(prelude, name)
        for name in ("prod", "isnan", "isinf", "isfinite", "isclose", "gcd", "isqrt", "comb", "factorial")
    },
}
