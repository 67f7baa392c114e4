"""Define the bases of the types that have a single value, which is known while compiling."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NoReturn

from ..frame import Frame
from ..image import Image
from ..refusal import Unsupported
from ..values import Storable, Type, Value
from .numbers import boolean, integer


class ZeroSized(Type):
    """A `ZeroSized` value needs no register, and its word is 0."""

    storable = Storable.ANYWHERE

    def to_word(self, f: Frame, value: Value) -> str:
        return "0"

    def from_word(self, f: Frame, word: str) -> Value:
        return Value(self)


@dataclass(frozen=True)
class Static(ZeroSized):
    """A `Static` type stands for one Python object, such as a function, a class or a module."""

    thing: object
    kind = "code"

    def classes(self) -> tuple[type, ...]:
        return (type(self.thing),)

    def truth(self, f: Frame, value: Value) -> Value:
        return boolean(bool(self.thing))

    def equals(self, f: Frame, value: Value, other: Value, identical: bool) -> Value:
        if isinstance(other.type, Static):
            return boolean(self.thing is other.type.thing)
        return super().equals(f, value, other, identical)

    def hash(self, f: Frame, value: Value) -> Value:
        return integer(0)

    def attribute(self, f: Frame, value: Value, name: str) -> Value:
        if name == "__name__" and hasattr(self.thing, name):
            return f.lift(getattr(self.thing, name))
        return super().attribute(f, value, name)

    def refuse_missing(self, f: Frame, method: str, reason: str, advice: str = "") -> NoReturn:
        if hasattr(self.thing, method):
            raise Unsupported(reason, advice)
        super().refuse_missing(f, method, reason, advice)

    def image(self, thing: object, image: Image) -> int:
        return 0 if thing is self.thing else super().image(thing, image)
