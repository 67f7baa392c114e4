"""Compile `range`."""

from __future__ import annotations

from collections import abc

from ..emitter import WORD
from ..frame import Frame
from ..runtime import sequences
from ..values import Value
from .compound import Compound
from .numbers import INT, as_int
from .sequences import Sequence


class RangeType(Compound, Sequence):
    """A range is held as its first number, its step and its length."""

    name = "a range"
    kind = "range"

    def classes(self) -> tuple[type, ...]:
        return (range,)

    def pieces_of(self, thing: object) -> abc.Sequence[object] | None:
        return (thing.start, thing.step, len(thing)) if type(thing) is range else None

    def length(self, f: Frame, value: Value) -> Value:
        _, _, length = value.items
        return length

    def at(self, f: Frame, value: Value, position: str) -> Value:
        start, step, _ = value.items
        return Value(INT, f.code.word_op("add nsw", start.ir, f.code.word_op("mul nsw", position, step.ir)))


RANGE = RangeType((INT, INT, INT))


def range_of(f: Frame, start: Value, stop: Value, step: Value) -> Value:
    start, stop, step = (as_int(f.within(at), bound) for at, bound in enumerate((start, stop, step)))
    count = f.run(sequences.steps_between, start, stop, step)
    length = Value(INT, f.code.call(WORD, "llvm.smax.i64", WORD, count.ir, 0))
    return Value(RANGE, items=(start, step, length))
