"""How scalars are held in registers and in memory, and how one kind becomes another."""

from __future__ import annotations

import hashlib
import struct
from enum import Enum, Flag
from typing import Any

from ..game.cards import Card
from .emitter import Emitter
from .kinds import (
    BOOL,
    FLOAT,
    INT,
    NONE,
    NUMBER,
    TEXT,
    UNKNOWN,
    Kind,
    Maybe,
    Scalar,
    Unsupported,
    Value,
    coded,
    is_enum,
)

NOTHING = 0x7FF4_0000_0BAD_0001  # None among scalars: a NaN that no arithmetic makes, and an int that is checked for
EXACT = 2**53
_KINDS = {bool: BOOL, int: INT, float: FLOAT, str: TEXT, type(None): NONE, Card: coded(Card)}


def kind_of(thing: Any) -> Scalar | None:
    """The kind of a Python scalar, or None for anything else."""
    if isinstance(thing, Enum) and not isinstance(thing, Flag):
        return coded(type(thing))
    if type(thing) is int and (not -(2**63) <= thing < 2**63 or thing == NOTHING):
        return None
    return _KINDS.get(type(thing))


def bits_of(thing: Any, kind: Kind) -> int:
    """A Python scalar as the 64 bits that hold it in memory."""
    if thing is None:
        return NOTHING
    if isinstance(kind, Maybe):
        kind = kind.of
    if kind in (FLOAT, NUMBER):
        if type(thing) is int and abs(thing) > EXACT:
            raise Unsupported("it mixes floats with an integer too large for them")
        return int(struct.unpack("q", struct.pack("d", thing))[0])
    if isinstance(thing, Enum):
        return list(type(thing)).index(thing) + 1
    if isinstance(thing, str):
        return int.from_bytes(hashlib.sha256(thing.encode(errors="surrogatepass")).digest()[:8], signed=True)
    return int(thing)


def constant(thing: Any) -> Value:
    kind = kind_of(thing)
    assert kind is not None
    if kind == BOOL:
        return Value(BOOL, "true" if thing else "false", thing)
    bits = bits_of(thing, kind)
    return Value(kind, f"0x{bits % 2**64:016X}" if kind == FLOAT else str(bits), thing)


def to_bits(code: Emitter, value: Value) -> str:
    if value.kind == BOOL:
        return code.op(f"zext i1 {value.ir} to i64")
    return code.op(f"bitcast double {value.ir} to i64") if value.kind in (FLOAT, NUMBER) else value.ir


def from_bits(code: Emitter, bits: str, kind: Kind) -> Value:
    if kind == BOOL:
        return Value(kind, code.op(f"icmp ne i64 {bits}, 0"))
    return Value(kind, code.op(f"bitcast i64 {bits} to double") if kind in (FLOAT, NUMBER) else bits)


def is_none(code: Emitter, value: Value) -> Value:
    if isinstance(value.kind, Maybe):
        return Value(BOOL, code.op(f"icmp eq i64 {value.ir}, {NOTHING}"))
    return constant(value.kind == NONE)


def present(code: Emitter, value: Value) -> Value:
    """`value`, where using None would raise."""
    if value.kind == NONE:
        code.leave("replay")
    if not isinstance(value.kind, Maybe):
        return value
    code.require(code.op(f"icmp ne i64 {value.ir}, {NOTHING}"))
    return from_bits(code, value.ir, value.kind.of)


def is_numeric(kind: Kind) -> bool:
    if not isinstance(kind, Scalar) or kind in (TEXT, NONE):
        return False
    return not is_enum(kind) or issubclass(kind.cls, int)


def as_number(code: Emitter, value: Value) -> Value:
    """`value` as an INT, a FLOAT or a NUMBER."""
    value = present(code, value)
    kind = value.kind
    if kind in (INT, FLOAT, NUMBER):
        return value
    if not is_numeric(kind):
        raise Unsupported(f"it calculates with {kind.name}")
    assert isinstance(kind, Scalar)
    if value.const is not UNKNOWN:
        return constant(int(value.const))
    if is_enum(kind) and [int(member) for member in kind.cls] != list(range(1, len(kind.cls) + 1)):
        values = code.table("i64", ["0", *(str(int(member)) for member in kind.cls)])
        return Value(INT, code.op(f"load i64, ptr {code.element('i64', values, value.ir)}"))
    return Value(INT, to_bits(code, value))


def as_int(code: Emitter, value: Value) -> str:
    number = as_number(code, value)
    if number.kind != INT:
        raise Unsupported(f"it needs an int, and has {number.kind.name}", "Wrap the value in int().")
    return number.ir


def as_float(code: Emitter, value: Value, exactly: bool = False) -> str:
    number = as_number(code, value)
    if number.kind != INT:
        return number.ir
    if exactly and (number.const is UNKNOWN or abs(number.const) > EXACT):
        shifted = code.op(f"add i64 {number.ir}, {EXACT}")
        code.require(code.op(f"icmp ule i64 {shifted}, {2 * EXACT}"))
    return code.op(f"sitofp i64 {number.ir} to double")


def require_below(code: Emitter, real: str, bound: float) -> None:
    size = code.call("double", "llvm.fabs.f64", f"double {real}")
    code.require(code.op(f"fcmp olt double {size}, {constant(float(bound)).ir}"))


def widen(code: Emitter, value: Value, kind: Kind) -> Value:
    """`value` as `kind`, which is known to hold it."""
    if value.kind == kind or not isinstance(kind, Scalar | Maybe):
        return value
    if isinstance(kind, Scalar):
        return Value(kind, as_int(code, value) if kind == INT else as_float(code, value, exactly=True))
    if value.kind == NONE:
        return Value(kind, str(NOTHING))
    if isinstance(value.kind, Maybe):
        absent = is_none(code, value).ir
        inner = from_bits(code, code.op(f"select i1 {absent}, i64 0, i64 {value.ir}"), value.kind.of)
        bits = to_bits(code, widen(code, inner, kind.of))
        return Value(kind, code.op(f"select i1 {absent}, i64 {NOTHING}, i64 {bits}"))
    bits = to_bits(code, widen(code, value, kind.of))
    if kind.of == INT:
        code.require(code.op(f"icmp ne i64 {bits}, {NOTHING}"))
    return Value(kind, bits)
