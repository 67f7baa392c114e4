"""Compile bool, int and float, and what a variable holds when it is given more than one of them."""

from __future__ import annotations

import math
import struct
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace

from ..answers import QuestionReader
from ..emitter import FLAG, REAL, WORD, real_bits, real_constant
from ..frame import Frame, Unit
from ..image import Image
from ..refusal import Unsupported
from ..values import UNKNOWN, Storable, Type, Value
from ..words import is_tagged
from .compound import Compound

EXACT = 2**53  # a double holds every integer up to this
NUMBER = "number"

# In a word, a mixed number's int is the low bits of a NaN whose high bits are all ones, which no arithmetic makes.
_BOX_BITS = 14
_BOX = -1 << (64 - _BOX_BITS)
BOXED_INTS = 1 << (63 - _BOX_BITS)


class Numeric(Type):
    """`Numeric` is the base of all that counts as a number, such as a Card. Its operations follow from its `number`."""

    is_number = True
    kind = NUMBER
    storable = Storable.ANYWHERE

    def truth(self, f: Frame, value: Value) -> Value:
        return negated(f, compared(f, "eq", value, integer(0)))

    def equals(self, f: Frame, value: Value, other: Value, identical: bool) -> Value:
        if identical or not other.type.is_number:
            return super().equals(f, value, other, identical)
        return compared(f, "eq", value, other)

    def order(self, f: Frame, order: str, value: Value, other: Value) -> Value:
        return compared(f, order, value, other) if other.type.is_number else super().order(f, order, value, other)

    def hash(self, f: Frame, value: Value) -> Value:
        number = value.number(f)
        if number.type is INT:
            return number
        real = as_real(f, number)
        whole = f.code.call(WORD, "llvm.fptosi.sat.i64.f64", REAL, real)
        is_whole = f.code.real_op("fcmp oeq", f.code.cast("sitofp", whole, WORD, REAL), real)
        return Value(INT, f.code.select(WORD, is_whole, whole, f.code.cast("bitcast", real, REAL, WORD)))

    def serialise(self, f: Frame, value: Value) -> None:
        f.add_to_question(self, self.to_word(f, value))


class NumberType(Numeric):
    """`NumberType` is the base of bool, int, float and their mixture, each of which has a single instance."""

    def __reduce__(self) -> str:
        """Pickle by name, so that there is one instance of each type in a worker too."""
        return type(self).__name__.upper()

    @property
    def family(self) -> Hashable:
        return NUMBER

    def classes(self) -> tuple[type, ...]:
        return tuple(dict.fromkeys(map(type, self.samples())))

    def number(self, f: Frame, value: Value) -> Value:
        return value

    def join(self, unit: Unit, other: Type) -> Type | None:
        if other.family != NUMBER:
            return None
        held = MIXED if self.may_be_float or other.may_be_float else INT
        return MaybeBool(held) if may_be_bool(self) or may_be_bool(other) else held


class Bool(NumberType):
    name = "a bool"
    llvm = FLAG

    def samples(self) -> Sequence[object]:
        return False, True

    def number(self, f: Frame, value: Value) -> Value:
        return integer(int(value.known)) if isinstance(value.known, bool) else Value(INT, self.to_word(f, value))

    def truth(self, f: Frame, value: Value) -> Value:
        return value

    def equals(self, f: Frame, value: Value, other: Value, identical: bool) -> Value:
        if identical and other.type.kind and bool not in other.type.classes():
            return boolean(False)
        if identical:
            f.note_numpy_differs(bool)
        return super().equals(f, value, other, identical and other.type is not BOOL)

    def to_word(self, f: Frame, value: Value) -> str:
        return f.code.cast("zext", value.ir, FLAG, WORD)

    def from_word(self, f: Frame, word: str) -> Value:
        return Value(self, f.code.word_op("icmp ne", word, 0))

    def image(self, thing: object, image: Image) -> int:
        return int(thing) if type(thing) is bool else super().image(thing, image)

    def deserialise(self, word: int, reader: QuestionReader) -> object:
        return bool(word)


class _NoBool(NumberType):
    def equals(self, f: Frame, value: Value, other: Value, identical: bool) -> Value:
        if identical and other.type.kind and not set(other.type.classes()) & set(self.classes()):
            return boolean(False)
        return super().equals(f, value, other, identical)


class Int(_NoBool):
    name = "an int"
    llvm = WORD

    def samples(self) -> Sequence[object]:
        return 0, -1, 2**62

    def to_word(self, f: Frame, value: Value) -> str:
        f.code.require(f.code.negate(f.code.is_tagged(value.ir)))
        return value.ir

    def from_word(self, f: Frame, word: str) -> Value:
        return Value(self, word)

    def image(self, thing: object, image: Image) -> int:
        word = self.field_image(thing, image)
        return super().image(thing, image) if is_tagged(word) else word

    def field_image(self, thing: object, image: Image) -> int:
        return thing if type(thing) is int and fits_a_word(thing) else super().image(thing, image)

    def deserialise(self, word: int, reader: QuestionReader) -> object:
        return word


class Float(_NoBool):
    name = "a float"
    llvm = REAL
    may_be_float = True

    def samples(self) -> Sequence[object]:
        return 0.0, -1.5, math.inf, math.nan

    def to_word(self, f: Frame, value: Value) -> str:
        return f.code.cast("bitcast", value.ir, REAL, WORD)

    def from_word(self, f: Frame, word: str) -> Value:
        return Value(self, f.code.cast("bitcast", word, WORD, REAL))

    def image(self, thing: object, image: Image) -> int:
        return real_bits(thing) if type(thing) is float and has_no_nan_payload(thing) else super().image(thing, image)

    def deserialise(self, word: int, reader: QuestionReader) -> object:
        (real,) = struct.unpack("<d", struct.pack("<q", word))
        return real


BOOL, INT, FLOAT = Bool(), Int(), Float()


class Mixed(_NoBool, Compound):
    """A mixed number is a double, and a flag that says whether it stands for an int.

    Such an int is under EXACT in magnitude, and is never -0.
    """

    name = "an int or a float"
    may_be_float = True
    refers = False

    def samples(self) -> Sequence[object]:
        return *INT.samples(), *FLOAT.samples()

    def by_class(self, f: Frame, value: Value, test: Callable[[type], object]) -> Value:
        return f.within("class").choose(is_int(value), lambda: f.lift(test(int)), lambda: f.lift(test(float)))

    def convert(self, f: Frame, other: Value) -> Value:
        return mixed(as_real(f, other, exactly=True), is_int(other.number(f)))

    def to_word(self, f: Frame, value: Value) -> str:
        code = f.code
        real, whole = value.items
        code.require(code.flag_op("or", code.negate(whole.ir), code.is_under(real.ir, BOXED_INTS)))
        boxed = code.word_op("or", code.cast("fptosi", real.ir, REAL, WORD), _BOX)
        return code.select(WORD, whole.ir, boxed, FLOAT.to_word(f, real))

    def from_word(self, f: Frame, word: str) -> Value:
        code = f.code
        whole = code.word_op("icmp uge", word, _BOX)
        unboxed = code.word_op("ashr", code.word_op("shl", word, _BOX_BITS), _BOX_BITS)
        real = code.select(REAL, whole, code.cast("sitofp", unboxed, WORD, REAL), FLOAT.from_word(f, word).ir)
        return mixed(real, Value(BOOL, whole))

    def image(self, thing: object, image: Image) -> int:
        if type(thing) is float:
            return FLOAT.image(thing, image)
        whole = INT.image(thing, image)
        if abs(whole) >= BOXED_INTS:
            raise Unsupported("it mixes floats with an integer too large for them", "Write it as a float.")
        return whole | _BOX

    def deserialise(self, word: int, reader: QuestionReader) -> object:
        if _BOX <= word < 0:
            return (word + BOXED_INTS) % (2 * BOXED_INTS) - BOXED_INTS
        return FLOAT.deserialise(word, reader)


MIXED = Mixed((FLOAT, BOOL))


@dataclass(frozen=True)
class MaybeBool(Numeric):
    """Represent a number that may be a bool. True is held as 1, so whatever could tell the two apart is refused."""

    held: NumberType
    name = "a number that may be a bool"

    @property
    def family(self) -> Hashable:
        return NUMBER

    @property
    def llvm(self) -> str:  # type: ignore[override]
        return self.held.llvm

    @property
    def may_be_float(self) -> bool:  # type: ignore[override]
        return self.held.may_be_float

    def classes(self) -> tuple[type, ...]:
        return bool, *self.held.classes()

    def samples(self) -> Sequence[object]:
        return True, *self.held.samples()

    def number(self, f: Frame, value: Value) -> Value:
        return replace(value, type=self.held)

    def join(self, unit: Unit, other: Type) -> Type | None:
        return MaybeBool(MIXED if self.may_be_float or other.may_be_float else INT) if other.family == NUMBER else None

    def convert(self, f: Frame, other: Value) -> Value:
        return replace(f.convert(other.number(f), self.held), type=self, known=UNKNOWN)

    def pack(self, f: Frame, value: Value) -> str:
        return self.held.pack(f, value.number(f))

    def unpack(self, f: Frame, register: str) -> Value:
        return replace(self.held.unpack(f, register), type=self)

    def to_word(self, f: Frame, value: Value) -> str:
        return self.held.to_word(f, value.number(f))

    def from_word(self, f: Frame, word: str) -> Value:
        return replace(self.held.from_word(f, word), type=self)

    def image(self, thing: object, image: Image) -> int:
        return self.held.image(int(thing) if type(thing) is bool else thing, image)

    def serialise(self, f: Frame, value: Value) -> None:
        f.mismatch(f"it formats, or passes to Python, {self.name}", "Keep bools and numbers in separate variables.")


def may_be_bool(held: Type) -> bool:
    return held is BOOL or isinstance(held, MaybeBool)


def fits_a_word(number: int) -> bool:
    return -(2**63) <= number < 2**63


def has_no_nan_payload(real: float) -> bool:
    """Return whether a float is anything but a NaN with a payload, which could pass for another kind of word."""
    return real == real or real_bits(abs(real)) == real_bits(abs(math.nan))


def boolean(truth: bool) -> Value:
    return Value(BOOL, "true" if truth else "false", truth)


def integer(number: int) -> Value:
    return Value(INT, str(number), number)


def floating(number: float) -> Value:
    return Value(FLOAT, real_constant(number), number)


def mixed(real: str, whole: Value) -> Value:
    return Value(MIXED, items=(Value(FLOAT, real), whole))


def negated(f: Frame, condition: Value) -> Value:
    if isinstance(condition.known, bool):
        return boolean(not condition.known)
    return Value(BOOL, f.code.negate(condition.ir))


def is_int(number: Value) -> Value:
    if number.type is not MIXED:
        return boolean(number.type is not FLOAT)
    _, whole = number.items
    return whole


def as_int(f: Frame, value: Value) -> Value:
    """Return the value as an int, for a use such as an index, where Python takes nothing else. A float replays."""
    number = value.number(f)
    if number.type is FLOAT:
        f.mismatch("it needs an int, and has a float", "Wrap the value in int().")
    if number.type is INT:
        return number
    real, whole = number.items
    f.code.require(whole.ir)
    return Value(INT, f.code.cast("fptosi", real.ir, REAL, WORD))


def as_real(f: Frame, value: Value, exactly: bool = False) -> str:
    """Return the operand of the value as a double. With `exactly`, an int that would be rounded replays."""
    number = value.number(f)
    if number.type is FLOAT:
        return number.ir
    if number.type is MIXED:
        real, _ = number.items
        return real.ir
    if exactly and not (isinstance(number.known, int) and abs(number.known) < EXACT):
        f.code.require(f.code.word_op("icmp ult", f.code.word_op("add", number.ir, EXACT - 1), 2 * EXACT - 1))
    return f.code.cast("sitofp", number.ir, WORD, REAL)


def _int_if_whole(f: Frame, number: Value) -> Value:
    """Turn a constant such as 2.0 into 2. That is safe because Python compares an int with a float exactly."""
    known = number.known
    if not isinstance(known, float) or not known.is_integer() or not fits_a_word(int(known)):
        return number
    if abs(known) >= EXACT:
        f.note_numpy_differs(int)
    return integer(int(known))


def compared(f: Frame, order: str, left: Value, right: Value) -> Value:
    """Emit a comparison of two numbers, where `order` is eq, lt, le, gt or ge."""
    left, right = left.number(f), right.number(f)
    if order == "eq" and UNKNOWN not in (left.known, right.known):
        return boolean(left.known == right.known)
    if left.sign and right.known == 0:
        left, right = Value(INT, left.sign), integer(0)
    if left.type is INT or right.type is INT:
        left, right = _int_if_whole(f, left), _int_if_whole(f, right)
    if left.type is INT and right.type is INT:
        return Value(BOOL, f.code.word_op("icmp eq" if order == "eq" else f"icmp s{order}", left.ir, right.ir))
    first, second = as_real(f, left, exactly=True), as_real(f, right, exactly=True)
    return Value(BOOL, f.code.real_op(f"fcmp o{order}", first, second))
