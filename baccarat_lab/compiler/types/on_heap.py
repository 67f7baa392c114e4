"""Define the base of the types whose values live on the heap, and so may have several names."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from ..emitter import WORD
from ..frame import Frame, Unit
from ..refusal import Unsupported
from ..values import Storable, Type, Value
from ..words import INDEX, REFERENCE
from .numbers import BOOL, NUMBER

SHARED_PARAMETER = "a parameter that every session shares"


@dataclass(eq=False)
class Traits:
    """`Traits` holds what is known of all the heap values that may be one and the same object."""

    holds: dict[str, Type] = field(default_factory=dict)  # by field, in the order of their words
    changed: bool = False
    made: bool = False  # whether play makes such values
    read_only: str = ""  # if a strategy must not change it, its description for the refusal
    merged_into: OnHeap | None = None


def _joined(unit: Unit, first: Type | None, second: Type) -> Type:
    """Join the types of a field or of items.

    A bool stays apart from numbers, as one dict often holds unrelated things.
    """
    if first is not None and first.family == second.family == NUMBER and (first is BOOL) != (second is BOOL):
        return unit.language.union(unit, first, second)
    return unit.join(first, second)


class OnHeap(Type):
    """Each site that makes a heap value has its own instance of `OnHeap`.

    Those that meet in a variable are merged, as in union-find, and then share a `root` and its `traits`.
    """

    llvm = WORD
    storable = Storable.ANYWHERE
    refers = True

    def __init__(self) -> None:
        self._traits = Traits()

    @property
    def root(self) -> OnHeap:
        found = self
        while found._traits.merged_into is not None:
            found = found._traits.merged_into
        return found

    @property
    def traits(self) -> Traits:
        return self.root._traits

    @property
    def changed(self) -> bool:  # type: ignore[override]
        return self.traits.changed

    def children(self) -> Iterable[Type]:
        return self.traits.holds.values()

    def widen_member(self, unit: Unit, name: str, held: Type) -> Type:
        """Widen the type of a field, or of the items, so that it can also hold `held`, and return the new type."""
        if held.storable is not Storable.ANYWHERE:
            raise Unsupported(f"it keeps {held.name} inside {self.name}", "Make a list of it, and keep a position.")
        while True:
            before = self.traits.holds.get(name)
            held = _joined(unit, before, held)
            if self.traits.holds.get(name) is before:  # otherwise the join merged this very type, so join again
                break
        unit.learned |= held != before
        self.traits.holds[name] = held
        return held

    def word_for(self, f: Frame, name: str, new: Value) -> str:
        """Emit the word that stores `new` in a field or as an item, widening that type to fit."""
        return new.word(f, self.widen_member(f.unit, name, new.type))

    def made(self, f: Frame, length: int | str, room: int | str) -> Value:
        """Emit the allocation of a new value of this type."""
        f.unit.learned |= not self.traits.made
        self.traits.made = True
        return Value(self, f.allocate(length, room))

    def change(self, f: Frame) -> None:
        """Record that a value is changed in place here, refusing if the user's code must not change it."""
        if f.for_user and self.traits.read_only:
            advice = "Work on a copy, and keep state in underscored fields of self."
            raise Unsupported(f"it changes {self.traits.read_only}", advice)
        self._copy_for_each_session(f)

    def is_same(self, f: Frame, value: Value, other: Value) -> Value:
        """Emit `is` for two values of one family."""
        assert isinstance(other.type, OnHeap)
        for held in (self, other.type):
            if held.traits.read_only == SHARED_PARAMETER:
                raise Unsupported(f"it compares {SHARED_PARAMETER} by identity", "Compare a field of it.")
            held._copy_for_each_session(f)
        return Value(BOOL, f.code.word_op("icmp eq", value.ir, other.ir))

    def _copy_for_each_session(self, f: Frame) -> None:
        f.unit.learned |= not self.changed
        self.traits.changed = True

    def join(self, unit: Unit, other: Type) -> Type | None:
        if not isinstance(other, OnHeap) or other.family != self.family:
            return None
        ours, theirs = self.traits, other.traits
        if ours is not theirs:
            theirs.merged_into = self.root
            ours.changed |= theirs.changed
            ours.made |= theirs.made
            ours.read_only = ours.read_only or theirs.read_only
            unit.learned = True
            for name, held in list(theirs.holds.items()):
                self.widen_member(unit, name, held)
        return self

    def convert(self, f: Frame, other: Value) -> Value:
        return Value(self, other.ir)

    def to_word(self, f: Frame, value: Value) -> str:
        return f.code.word_op("add", value.ir, REFERENCE)

    def from_word(self, f: Frame, word: str) -> Value:
        return Value(self, f.code.word_op("and", word, INDEX))
