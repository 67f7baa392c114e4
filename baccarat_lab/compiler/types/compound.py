"""Define the base of the types whose values are a few other values side by side."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ..frame import Frame, Unit
from ..image import Image
from ..refusal import Unsupported
from ..runtime.heap import Heap
from ..values import Move, Storable, Type, Value
from ..words import INDEX, REFERENCE

_DEEPEST = 12


@dataclass(frozen=True)
class Compound(Type):
    """A compound value's `items` have the types `parts`. They form one LLVM struct, which is boxed to make a word."""

    parts: tuple[Type, ...]

    @cached_property
    def llvm(self) -> str:  # type: ignore[override]
        listed = ", ".join(part.llvm or "{}" for part in self.parts)
        return f"{{{listed}}}" if any(part.llvm for part in self.parts) else ""

    @cached_property
    def depth(self) -> int:
        return 1 + max(map(_depth_of, self.parts), default=0)

    @property
    def storable(self) -> Storable:  # type: ignore[override]
        if self.depth > _DEEPEST:
            raise Unsupported(f"it nests {self.name} too deeply", "Use a list, or a class of your own.")
        return min([Storable.ANYWHERE, *(part.storable for part in self.parts)])

    @property
    def refers(self) -> bool:  # type: ignore[override]
        return bool(self.llvm)

    @property
    def holds_references(self) -> bool:
        return any(part.holds_references for part in self.parts)

    def children(self) -> Iterable[Type]:
        return self.parts

    def pieces_of(self, thing: object) -> Sequence[object] | None:
        """Return the items of a Python value, or None if it cannot be of this type."""
        return None

    def join(self, unit: Unit, other: Type) -> Type | None:
        if not isinstance(other, Compound) or other.family != self.family:
            return None
        return replace(self, parts=tuple(map(unit.join, self.parts, other.parts)))

    def convert(self, f: Frame, other: Value) -> Value:
        pairs = enumerate(zip(other.items, self.parts, strict=True))
        return Value(self, items=tuple(f.within(at).convert(item, part) for at, (item, part) in pairs))

    def pack(self, f: Frame, value: Value) -> str:
        struct = "zeroinitializer"
        for at, (part, item) in enumerate(zip(self.parts, value.items, strict=True)):
            if part.llvm:
                struct = f.code.op(f"insertvalue {self.llvm} {struct}, {part.llvm} {part.pack(f, item)}, {at}")
        return struct

    def unpack(self, f: Frame, register: str) -> Value:
        items = (
            part.unpack(f, part.llvm and f.code.extract(self.llvm, register, at)) for at, part in enumerate(self.parts)
        )
        return Value(self, items=tuple(items))

    def trace(self, f: Frame, value: Value, move: Move) -> Value:
        items = (item.type.trace(f, item, move) if item.type.holds_references else item for item in value.items)
        return Value(self, items=tuple(items))

    def to_word(self, f: Frame, value: Value) -> str:
        if not self.llvm:
            return "0"
        words = [part.to_word(f, item) for part, item in zip(self.parts, value.items, strict=True)]
        box = f.allocate(len(words), len(words))
        for at, word in enumerate(words):
            f.on_heap(Heap.set_field, box, at, word)
        return f.code.word_op("add", box, REFERENCE)

    def from_word(self, f: Frame, word: str) -> Value:
        if not self.llvm:
            return self.unpack(f, "")
        box = f.code.word_op("and", word, INDEX)
        items = (part.from_word(f, f.on_heap(Heap.field, box, at)) for at, part in enumerate(self.parts))
        return Value(self, items=tuple(items))

    def image(self, thing: object, image: Image) -> int:
        pieces = self.pieces_of(thing)
        if pieces is None or len(pieces) != len(self.parts):
            return super().image(thing, image)
        words = [part.image(piece, image) for part, piece in zip(self.parts, pieces, strict=True)]
        return image.place(words, image.is_changing(self)) if self.llvm else 0


def _depth_of(held: Type) -> int:
    if isinstance(held, Compound):
        return held.depth
    return max(map(_depth_of, held.options), default=0)
