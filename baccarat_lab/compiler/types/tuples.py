"""Compile tuples whose length is known while compiling."""

from __future__ import annotations

import ast
import contextlib
from collections import abc
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from enum import Enum
from functools import reduce

from ..answers import QuestionReader
from ..frame import Frame, Unit
from ..image import SingleBlockImage
from ..refusal import Unsupported
from ..runtime import sequences
from ..values import UNKNOWN, Body, Operator, Type, Value
from .compound import Compound
from .lists import ITEM, List, ListOrTuple
from .numbers import INT, boolean, integer

MOST_UNROLLED = 16


@dataclass(frozen=True)
class Tuple(Compound, ListOrTuple):
    """A `Tuple` holds its items side by side, and each has a type of its own."""

    name = "a tuple"
    is_tuple = True

    @property
    def family(self) -> Hashable:
        return self.kind

    def classes(self) -> tuple[type, ...]:
        return (tuple,)

    def samples(self) -> abc.Sequence[object]:
        by_part = [part.samples() for part in self.parts]
        rounds = max(map(len, by_part), default=1) if all(by_part) else 0
        return [self.python([samples[at % len(samples)] for samples in by_part]) for at in range(rounds)]

    def python(self, items: Iterable[object]) -> object:
        """Build the Python object that has these items."""
        return tuple(items)

    def pieces_of(self, thing: object) -> abc.Sequence[object] | None:
        return thing if isinstance(thing, tuple) and type(thing) in self.classes() else None

    def length(self, f: Frame, value: Value) -> Value:
        return integer(len(self.parts))

    def item(self, f: Frame, value: Value, index: Value) -> Value:
        if isinstance(index.known, int) and -len(self.parts) <= index.known < len(self.parts):
            return value.items[index.known]
        return super().item(f, value, index)

    def at(self, f: Frame, value: Value, position: str) -> Value:
        if not self.parts:
            f.code.replay()
        if all(isinstance(item.known, int | float | str | Enum | None) for item in value.items):
            joined, image = reduce(f.unit.join, self.parts), SingleBlockImage()
            with contextlib.suppress(Unsupported):  # an item that no word holds may never be read
                words = [joined.image(item.known, image) for item in value.items]
                if not image.block.words:
                    return joined.from_word(f, f.code.look_up(words, position))
        if isinstance(constant := value.known, tuple):
            listed, _ = f.unit.remember(("listed", id(constant)), lambda: (list(constant), constant))
            return f.lift(listed).item(f, Value(INT, position))
        slot = f.once(("item", self), f.unit.new_slot)
        for at, item in enumerate(value.items):
            with f.code.only_if(f.code.word_op("icmp eq", position, at)):
                f.store(slot, item)
        return f.load(slot)

    def slice(self, f: Frame, value: Value, start: Value, stop: Value, step: Value) -> Value:
        bounds = [bound.known for bound in (start, stop, step) if isinstance(bound.known, int | None)]
        if len(bounds) == 3 and step.known != 0:
            return tuple_of(value.items[slice(*bounds)])
        return super().slice(f, value, start, stop, step)

    def each(self, f: Frame, value: Value, body: Body) -> None:
        if len(self.parts) > MOST_UNROLLED:
            super().each(f, value, body)
            return
        for item in value.items:
            body(item)

    def equals(self, f: Frame, value: Value, other: Value, identical: bool) -> Value:
        if identical or not isinstance(other.type, Tuple) or len(self.parts) > MOST_UNROLLED:
            return super().equals(f, value, other, identical)
        if len(value.items) != len(other.items):
            return boolean(False)

        def same_from(at: int) -> Value:
            if at == len(self.parts):
                return boolean(True)
            here = f.within(at)
            same = here.run(sequences.same, value.items[at], other.items[at])
            return here.choose(same, lambda: same_from(at + 1), lambda: boolean(False))

        return same_from(0)

    def order(self, f: Frame, order: str, value: Value, other: Value) -> Value:
        if not isinstance(other.type, Tuple) or len(self.parts) > MOST_UNROLLED:
            return super().order(f, order, value, other)

        def order_from(at: int) -> Value:
            if at in (len(value.items), len(other.items)):
                return value.length(f).order(f, order, other.length(f))
            here, ours, theirs = f.within(at), value.items[at], other.items[at]
            same = here.run(sequences.same, ours, theirs)
            return here.choose(same, lambda: order_from(at + 1), lambda: ours.order(here.within(order), order, theirs))

        with f.unit.may_not_run():
            return order_from(0)

    def operate(self, f: Frame, operator: Operator, left: Value, right: Value) -> Value:
        if operator is ast.Add and isinstance(left.type, Tuple) and isinstance(right.type, Tuple):
            return tuple_of(left.items + right.items)
        return super().operate(f, operator, left, right)

    def join(self, unit: Unit, other: Type) -> Type | None:
        """Join item by item. Tuples of different lengths become a tuple on the heap."""
        if other.family != self.family:
            return None
        if isinstance(other, Tuple) and len(other.parts) == len(self.parts):
            return super().join(unit, other)
        joined = other if isinstance(other, List) else List(is_tuple=True)
        for part in [*self.parts, *(other.parts if isinstance(other, Tuple) else ())]:
            joined.widen_member(unit, ITEM, part)
        return joined

    def serialise(self, f: Frame, value: Value) -> None:
        f.add_to_question(self)
        for at, item in enumerate(value.items):
            item.serialise(f.within(at))

    def deserialise(self, word: int, reader: QuestionReader) -> object:
        return self.python(reader.values(len(self.parts)))


def tuple_of(items: Iterable[Value], known: object = UNKNOWN) -> Value:
    items = tuple(items)
    return Value(Tuple(tuple(item.type for item in items)), known=known, items=items)
