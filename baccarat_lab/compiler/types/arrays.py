"""Compile the engine's arrays of integers and its C functions, as `dialect` declares them."""

from __future__ import annotations

import ctypes
from dataclasses import dataclass

import numpy as np

from ..emitter import POINTER, WORD
from ..frame import Frame
from ..image import Image
from ..refusal import Unsupported
from ..values import Arguments, Keywords, Storable, Type, Value
from .iterators import Iterator
from .none import NONE
from .numbers import INT, as_int, integer
from .ranges import range_of

C_FUNCTION = ctypes.CFUNCTYPE(None).__mro__[1]
_BYTE = "i8"


@dataclass(frozen=True)
class EngineArray(Type):
    """An `EngineArray` is read without checks, through a `pointer` that is defined where the function is entered."""

    pointer: str
    name = "an array"
    storable = Storable.IN_A_VARIABLE

    def item(self, f: Frame, value: Value, index: Value) -> Value:
        return Value(INT, f.code.load(WORD, self.address(f, index), region=self.pointer))

    def slice(self, f: Frame, value: Value, start: Value, stop: Value, step: Value) -> Value:
        """Return an iterator, since a slice of an array can only be looped over."""
        next_index = range_of(f, start, stop, integer(1) if step == NONE else step).iterate(f)
        return Value(Iterator(lambda done: self.item(f, value, next_index(done))))

    def address(self, f: Frame, index: Value) -> str:
        if isinstance(index.known, int) and index.known < 0:
            raise Unsupported("it indexes one of the engine's arrays from the end")
        return f.code.element(WORD, self.pointer, as_int(f, index).ir)


class _Writable(EngineArray):
    def set_item(self, f: Frame, value: Value, index: Value, new: Value) -> None:
        f.code.store(WORD, as_int(f, new).ir, self.address(f, index), region=self.pointer)


class SharedArray(_Writable):
    """Represent a `Shared` array, whose memory Python sees too. Its image is its address."""

    def image(self, thing: object, image: Image) -> int:
        if not isinstance(thing, memoryview) or (array := np.asarray(thing)).dtype != np.int64:
            return super().image(thing, image)
        image.pointed_to.append(thing)
        return int(array.ctypes.data)

    def from_image(self, f: Frame, word: str, extra: str) -> Value:
        f.code.op(f"inttoptr {WORD} {word} to {POINTER}", self.pointer)
        return Value(self)


@dataclass(frozen=True)
class StackArray(_Writable):
    """Represent an `OnStack` list. Its image is a count and that many words, without trailing zeros."""

    size: int = 0

    def image(self, thing: object, image: Image) -> int:
        if type(thing) is not list or len(thing) != self.size:
            raise Unsupported("one of the engine's lists is declared OnStack, and its length varies")
        count = len(thing) if any(thing) else 0
        while count and not thing[count - 1]:
            count -= 1
        return image.add_extra([count, *thing[:count]])

    def from_image(self, f: Frame, word: str, extra: str) -> Value:
        code = f.code
        code.clear_words(code.alloca(f"[{self.size} x {WORD}]", self.pointer), self.size)
        count = code.element(WORD, extra, word)
        code.move_words(code.element(WORD, count, 1), self.pointer, code.load(WORD, count))
        return Value(self)


class ConstantWords(EngineArray):
    """Represent a `Constant` tuple, which is read in place from the image's extra words."""

    def image(self, thing: object, image: Image) -> int:
        if type(thing) is not tuple or set(map(type, thing)) != {int}:
            return super().image(thing, image)
        return image.add_extra(thing)

    def from_image(self, f: Frame, word: str, extra: str) -> Value:
        f.code.op(f"getelementptr {WORD}, {POINTER} {extra}, {WORD} {word}", self.pointer)
        return Value(self)


class ConstantRows(ConstantWords):
    """Represent `Rows`: a tuple of `bytes`, held as their addresses."""

    def image(self, thing: object, image: Image) -> int:
        if type(thing) is not tuple or set(map(type, thing)) != {bytes}:
            return Type.image(self, thing, image)
        image.pointed_to.append(thing)
        return image.add_extra([np.frombuffer(row, np.uint8).ctypes.data for row in thing])

    def item(self, f: Frame, value: Value, index: Value) -> Value:
        address = super().item(f, value, index).ir
        return Value(_Row(self.pointer), f.code.cast("inttoptr", address, WORD, POINTER))


@dataclass(frozen=True)
class _Row(Type):
    """One row of `ConstantRows` cannot be stored, so it must be indexed at once."""

    region: str
    name = "a row of an array"

    def item(self, f: Frame, value: Value, index: Value) -> Value:
        byte = f.code.load(_BYTE, f.code.element(_BYTE, value.ir, as_int(f, index).ir), region=self.region)
        return Value(INT, f.code.cast("zext", byte, _BYTE, WORD))


@dataclass(frozen=True)
class Callback(Type):
    """A `Callback` is a C function that takes and returns 64-bit integers."""

    name = "a C function"
    llvm = POINTER
    storable = Storable.IN_A_VARIABLE

    def call(self, f: Frame, value: Value, arguments: Arguments, keywords: Keywords) -> Value:
        listed = ", ".join(f"{WORD} {as_int(f, argument).ir}" for argument in arguments)
        return Value(INT, f.code.op(f"call {WORD} {value.ir}({listed})"))

    def image(self, thing: object, image: Image) -> int:
        if not isinstance(thing, C_FUNCTION):
            return super().image(thing, image)
        image.pointed_to.append(thing)
        return ctypes.cast(thing, ctypes.c_void_p).value or 0  # type: ignore[arg-type]

    def from_word(self, f: Frame, word: str) -> Value:
        return Value(self, f.code.cast("inttoptr", word, WORD, POINTER))
