"""Compile None, and values that may be None."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ..answers import QuestionReader
from ..emitter import WORD
from ..frame import Frame, Unit
from ..image import Image
from ..refusal import Unsupported
from ..values import Precedence, Type, Value
from ..words import NONE_WORD
from .numbers import BOOL, boolean, integer
from .sum_types import Action, Case, SumType


class _Nullable(SumType):
    """A nullable value is one word, which is NONE_WORD for None."""

    def _use(self, f: Frame, value: Value, case: Case) -> Value:
        return case(f, value.not_none(f))

    def _do(self, f: Frame, value: Value, action: Action) -> None:
        action(f, value.not_none(f))

    def iterator(self, f: Frame, value: Value) -> Value:
        return value.not_none(f).iterator(f)

    def reversed_iterator(self, f: Frame, value: Value) -> Value:
        present = value.not_none(f)
        return present.type.reversed_iterator(f, present)

    def join(self, unit: Unit, other: Type) -> Type | None:
        if other.storable < self.storable:
            raise Unsupported(f"it keeps {other.name} in a variable that may be None", "Make a list of it.")
        ours, theirs = _without_none(self), _without_none(other)
        either = unit.join(ours, theirs) if theirs else ours
        return Optional(either) if either else self


@dataclass(frozen=True)
class NoneType(_Nullable):
    name = "None"
    precedence = Precedence.NONE

    def classes(self) -> tuple[type, ...]:
        return (type(None),)

    def samples(self) -> Sequence[object]:
        return (None,)

    def not_none(self, f: Frame, value: Value) -> Value:
        f.code.replay()

    def truth(self, f: Frame, value: Value) -> Value:
        return boolean(False)

    def equals(self, f: Frame, value: Value, other: Value, identical: bool) -> Value:
        if identical or other.type.kind or other.type == self:
            return is_none(f, other)
        return other.type.equals(f, other, value, identical)

    def hash(self, f: Frame, value: Value) -> Value:
        return integer(0)

    by_class = Type.by_class

    def has_attribute(self, f: Frame, value: Value, name: str) -> Value:
        return boolean(hasattr(None, name))

    def unpack(self, f: Frame, register: str) -> Value:
        return NONE

    def from_word(self, f: Frame, word: str) -> Value:
        return NONE

    def image(self, thing: object, image: Image) -> int:
        return NONE_WORD if thing is None else super().image(thing, image)

    def serialise(self, f: Frame, value: Value) -> None:
        f.add_to_question(self)

    def deserialise(self, word: int, reader: QuestionReader) -> object:
        return None


NONE = Value(NoneType(), str(NONE_WORD), None)


@dataclass(frozen=True)
class Optional(_Nullable):
    """An `Optional` value is either None or of the type `of`."""

    of: Type
    precedence = Precedence.OPTIONAL

    @property
    def name(self) -> str:  # type: ignore[override]
        return f"{self.of.name} or None"

    @property
    def options(self) -> tuple[Type, ...]:  # type: ignore[override]
        return NONE.type, self.of

    def for_each(self, f: Frame, value: Value, action: Action) -> None:
        absent, present = f.within("absent"), f.within("present")
        f.fork(is_none(f, value), lambda: action(absent, NONE), lambda: action(present, self.of.from_word(f, value.ir)))

    def not_none(self, f: Frame, value: Value) -> Value:
        f.code.require(f.code.word_op("icmp ne", value.ir, NONE_WORD))
        return self.of.from_word(f, value.ir)

    def equals(self, f: Frame, value: Value, other: Value, identical: bool) -> Value:
        if identical and other.type == NONE.type:
            return is_none(f, value)
        return super().equals(f, value, other, identical)

    def convert(self, f: Frame, other: Value) -> Value:
        if other.type == NONE.type:
            return Value(self, NONE.ir)
        if not isinstance(other.type, Optional):
            return Value(self, other.word(f, self.of))
        word = f.code.alloca(WORD)
        other.type.for_each(f, other, lambda f, one: f.code.store(WORD, self.convert(f, one).ir, word))
        return Value(self, f.code.load(WORD, word))

    def image(self, thing: object, image: Image) -> int:
        return NONE_WORD if thing is None else self.of.image(thing, image)


def is_none(f: Frame, value: Value) -> Value:
    if isinstance(value.type, Optional):
        return Value(BOOL, f.code.word_op("icmp eq", value.ir, NONE_WORD))
    return boolean(value.type == NONE.type)


def _without_none(held: Type) -> Type | None:
    if isinstance(held, Optional):
        return held.of
    return None if held == NONE.type else held
