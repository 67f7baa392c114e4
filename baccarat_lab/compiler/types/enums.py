"""Compile the members of an Enum, such as `Bet`."""

from __future__ import annotations

import enum
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, EnumType, Flag
from itertools import combinations

from ..answers import QuestionReader
from ..emitter import WORD
from ..frame import Frame
from ..image import Image
from ..refusal import Unsupported
from ..values import Operator, Storable, Type, Value
from .members import member_of
from .numbers import BOOL, INT, NUMBER, boolean, fits_a_word, integer
from .text import KIND

# An Enum may define these, since they affect nothing that compiles.
_HARMLESS = {
    *("__str__", "__repr__", "__format__", "__dir__", "__dict__", "__weakref__", "__reduce_ex__"),
    *("__init__", "__new__", "__new_member__", "__annotate__", "__annotate_func__"),
}
_SWITCHED_OFF_BY_NONE = {*dir(int), *dir(str)} - {"__doc__"}


@dataclass(frozen=True)
class EnumMember(Type):
    """A member is held as its position in the class, counted from 1."""

    cls: type[Enum]
    llvm = WORD
    storable = Storable.ANYWHERE

    @property
    def name(self) -> str:  # type: ignore[override]
        return f"a {self.cls.__name__}"

    @property
    def is_number(self) -> bool:  # type: ignore[override]
        return issubclass(self.cls, int)

    @property
    def kind(self) -> str:  # type: ignore[override]
        if issubclass(self.cls, str):
            return KIND
        return NUMBER if self.is_number else "enum"

    def classes(self) -> tuple[type, ...]:
        return (self.cls,)

    def samples(self) -> Sequence[object]:
        return list(self.cls)

    def text(self, f: Frame, value: Value) -> Value:
        if self.kind != KIND:
            return super().text(f, value)
        return self._look_up_by_member(
            f, value, "text", tuple(str.__str__(each) for each in self.cls if isinstance(each, str))
        )

    def number(self, f: Frame, value: Value) -> Value:
        numbers = [int(member) for member in self.cls if isinstance(member, int)]
        if not numbers or not all(map(fits_a_word, numbers)):
            return super().number(f, value)
        if isinstance(value.known, int):
            return integer(int(value.known))
        if numbers == list(range(1, len(numbers) + 1)):
            return Value(INT, value.ir)
        return Value(INT, f.code.look_up([0, *numbers], value.ir))

    def truth(self, f: Frame, value: Value) -> Value:
        return (
            boolean(True) if all(self.cls) else self._look_up_by_member(f, value, "truth", tuple(map(bool, self.cls)))
        )

    def equals(self, f: Frame, value: Value, other: Value, identical: bool) -> Value:
        if other.type == self:
            if isinstance(value.known, Enum) and isinstance(other.known, Enum):
                return boolean(value.known is other.known)
            return Value(BOOL, f.code.word_op("icmp eq", value.ir, other.ir))
        if other.type.kind and (identical or self.kind == "enum"):
            return boolean(False)
        if other.type.kind:
            return self._plain(f, value).equals(f, other)
        return super().equals(f, value, other, identical)

    def order(self, f: Frame, order: str, value: Value, other: Value) -> Value:
        if self.kind == "enum":
            return super().order(f, order, value, other)
        return self._plain(f, value).order(f, order, other)

    def hash(self, f: Frame, value: Value) -> Value:
        return Value(INT, value.ir) if self.kind == "enum" else self._plain(f, value).hash(f)

    def operate(self, f: Frame, operator: Operator, left: Value, right: Value) -> Value:
        if self.kind == KIND:
            raise Unsupported(f"it uses an operator on {self.name}", "Use its .value.")
        return super().operate(f, operator, left, right)

    def _plain(self, f: Frame, value: Value) -> Value:
        """Return the int or the text that a member of an IntEnum or a StrEnum equals."""
        return value.number(f) if self.is_number else value.text(f)

    def attribute(self, f: Frame, value: Value, name: str) -> Value:
        member = member_of(self.cls.__mro__, name)
        if member is None or name in self.cls.__members__ or any(name in vars(each) for each in self.cls):
            return super().attribute(f, value, name)
        if member.home is Enum and name in ("name", "value"):
            return self._look_up_by_member(f, value, name, tuple(getattr(each, name) for each in self.cls))
        return member.of_instance(f, value, self.cls)

    def to_word(self, f: Frame, value: Value) -> str:
        return value.ir

    def from_word(self, f: Frame, word: str) -> Value:
        return Value(self, word)

    def serialise(self, f: Frame, value: Value) -> None:
        f.add_to_question(self, value.ir)

    def deserialise(self, word: int, reader: QuestionReader) -> object:
        return list(self.cls)[word - 1]

    def image(self, thing: object, image: Image) -> int:
        position = next((at for at, member in enumerate(self.cls, 1) if member is thing), None)
        return super().image(thing, image) if position is None else position

    def _look_up_by_member(self, f: Frame, value: Value, tag: str, by_member: tuple[object, ...]) -> Value:
        """Emit a look-up of the value's entry in `by_member`, which has one for each member."""
        table = f.unit.remember((self, tag), lambda: by_member)
        if isinstance(value.known, self.cls):
            return f.lift(table[list(self.cls).index(value.known)])
        return f.lift(table).item(f, Value(INT, f.code.word_op("sub", value.ir, 1)))


def member_type(cls: type[Enum]) -> EnumMember:
    """Return the type of an Enum's members, refusing an Enum that behaves differently from the standard ones."""
    advice = "Use a plain Enum or IntEnum, and give it ordinary methods."
    if issubclass(cls, Flag) or type(cls) is not EnumType:
        raise Unsupported(f"it uses {cls.__name__}, which is not a plain Enum", advice)
    for home in cls.__mro__:
        if home in (object, int, str) or vars(enum).get(home.__name__) is home:
            continue
        for name, declared in vars(home).items():
            if _changes_behaviour(name, declared):
                raise Unsupported(f"it uses {cls.__name__}, which defines {name}", advice)
    if any(isinstance(each, float | tuple | bytes) for each in cls):
        raise Unsupported(f"it uses {cls.__name__}, which extends neither int nor str", advice)
    if any(first == second for first, second in combinations(cls, 2)):
        raise Unsupported(f"it uses {cls.__name__}, whose members equal each other", advice)
    return EnumMember(cls)


def _changes_behaviour(name: str, declared: object) -> bool:
    if not (name.startswith("__") and name.endswith("__")) or name in _HARMLESS:
        return False
    return callable(declared) or hasattr(declared, "__get__") or (declared is None and name in _SWITCHED_OFF_BY_NONE)
