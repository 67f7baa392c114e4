"""Define the base of `Union` and `Optional`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from ..emitter import WORD
from ..frame import Frame
from ..values import Arguments, Body, Keywords, Storable, Type, Value

Case = Callable[[Frame, Value], Value]
Action = Callable[[Frame, Value], object]


class SumType(Type):
    """A value of a `SumType` is of one of several `options`, and each operation branches on which.

    It is one word, in a register as on the heap.
    """

    llvm = WORD
    storable = Storable.ANYWHERE

    def for_each(self, f: Frame, value: Value, action: Action) -> None:
        """Translate `action` for every option, None included."""
        raise NotImplementedError

    def cases(self, f: Frame, value: Value, case: Case) -> Value:
        """Translate `case` for every option, and return the joined result."""
        slot = f.once(("cases", self), f.unit.new_slot)
        self.for_each(f, value, lambda f, one: f.store(slot, case(f, one)))
        return f.load(slot)

    def _use(self, f: Frame, value: Value, case: Case) -> Value:
        """Translate, for each option, an operation that has a result and raises on None."""
        return self.cases(f, value, case)

    def _do(self, f: Frame, value: Value, action: Action) -> None:
        """Translate, for each option, an operation that has no result and raises on None."""
        self.for_each(f, value, action)

    @property
    def refers(self) -> bool:  # type: ignore[override]
        return any(option.refers for option in self.options)

    @property
    def may_be_float(self) -> bool:  # type: ignore[override]
        return any(option.may_be_float for option in self.options)

    def children(self) -> Iterable[Type]:
        return self.options

    def classes(self) -> tuple[type, ...]:
        return tuple(cls for option in self.options for cls in option.classes())

    def samples(self) -> Sequence[object]:
        by_option = [option.samples() for option in self.options]
        return [sample for samples in by_option for sample in samples] if all(by_option) else ()

    def to_word(self, f: Frame, value: Value) -> str:
        return value.ir

    def from_word(self, f: Frame, word: str) -> Value:
        return Value(self, word)

    def truth(self, f: Frame, value: Value) -> Value:
        return self.cases(f.within("truth"), value, lambda f, one: one.truth(f))

    def equals(self, f: Frame, value: Value, other: Value, identical: bool) -> Value:
        return self.cases(f.within("equals"), value, lambda f, one: one.equals(f, other, identical))

    def hash(self, f: Frame, value: Value) -> Value:
        return self.cases(f.within("hash"), value, lambda f, one: one.hash(f))

    def by_class(self, f: Frame, value: Value, test: Callable[[type], object]) -> Value:
        return self.cases(f.within("class"), value, lambda f, one: one.type.by_class(f, one, test))

    def has_attribute(self, f: Frame, value: Value, name: str) -> Value:
        return self.cases(f.within("has"), value, lambda f, one: one.type.has_attribute(f, one, name))

    def serialise(self, f: Frame, value: Value) -> None:
        self.for_each(f, value, lambda f, one: one.serialise(f))

    def number(self, f: Frame, value: Value) -> Value:
        return self._use(f.within("number"), value, lambda f, one: one.number(f))

    def text(self, f: Frame, value: Value) -> Value:
        return self._use(f.within("text"), value, lambda f, one: one.text(f))

    def order(self, f: Frame, order: str, value: Value, other: Value) -> Value:
        return self._use(f.within("order"), value, lambda f, one: one.order(f, order, other))

    def attribute(self, f: Frame, value: Value, name: str) -> Value:
        return self._use(f.within(name), value, lambda f, one: one.attribute(f, name))

    def set_attribute(self, f: Frame, value: Value, name: str, new: Value) -> None:
        self._do(f, value, lambda f, one: one.type.set_attribute(f, one, name, new))

    def call(self, f: Frame, value: Value, arguments: Arguments, keywords: Keywords) -> Value:
        return self._use(f.within("call"), value, lambda f, one: one.type.call(f, one, arguments, keywords))

    def length(self, f: Frame, value: Value) -> Value:
        return self._use(f.within("length"), value, lambda f, one: one.length(f))

    def item(self, f: Frame, value: Value, index: Value) -> Value:
        return self._use(f.within("item"), value, lambda f, one: one.item(f, index))

    def set_item(self, f: Frame, value: Value, index: Value, new: Value) -> None:
        self._do(f, value, lambda f, one: one.type.set_item(f, one, index, new))

    def delete_item(self, f: Frame, value: Value, index: Value) -> None:
        self._do(f, value, lambda f, one: one.type.delete_item(f, one, index))

    def slice(self, f: Frame, value: Value, start: Value, stop: Value, step: Value) -> Value:
        return self._use(f.within("slice"), value, lambda f, one: one.type.slice(f, one, start, stop, step))

    def set_slice(self, f: Frame, value: Value, start: Value, stop: Value, new: Value) -> None:
        self._do(f, value, lambda f, one: one.type.set_slice(f, one, start, stop, new))

    def contains(self, f: Frame, value: Value, wanted: Value) -> Value:
        return self._use(f.within("contains"), value, lambda f, one: one.contains(f, wanted))

    def each(self, f: Frame, value: Value, body: Body) -> None:
        self._do(f, value, lambda f, one: one.each(f, body))
