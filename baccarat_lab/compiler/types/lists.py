"""Compile lists, and tuples whose length is not known while compiling. Both live on the heap."""

from __future__ import annotations

import ast
from collections import abc
from collections.abc import Callable, Hashable

from ..answers import QuestionReader
from ..emitter import WORD, Operand
from ..frame import Frame
from ..image import Image
from ..refusal import Unsupported
from ..runtime import sequences, sorting
from ..runtime.heap import FEW_WORDS, Heap
from ..values import Operator, Type, Value
from .functions import builtin, in_runtime, method
from .iterators import USUAL_ROOM, Iterator
from .none import NONE
from .numbers import INT, as_int, integer
from .on_heap import OnHeap
from .ranges import range_of
from .sequences import Sequence

ITEM = "item"


class ListOrTuple(Sequence):
    """`ListOrTuple` has the operations that lists and all tuples share."""

    is_tuple: bool

    @property
    def kind(self) -> str:  # type: ignore[override]
        return "tuple" if self.is_tuple else "list"

    def attribute(self, f: Frame, value: Value, name: str) -> Value:
        if name in sequences.READING_METHODS:
            return method(in_runtime(sequences.READING_METHODS[name]), value)
        return super().attribute(f, value, name)

    def equals(self, f: Frame, value: Value, other: Value, identical: bool) -> Value:
        if identical or not self._is_like(other):
            return super().equals(f, value, other, identical)
        return f.run(sequences.same_items, value, other)

    def order(self, f: Frame, order: str, value: Value, other: Value) -> Value:
        if not self._is_like(other):
            return super().order(f, order, value, other)
        with f.unit.may_not_run():  # items are put in order only where they differ
            return f.run(sorting.items_in_order, value, other, in_runtime(sorting.ORDERS[order]))

    def hash(self, f: Frame, value: Value) -> Value:
        return f.run(sequences.hash_of_items, value) if self.is_tuple else super().hash(f, value)

    def slice(self, f: Frame, value: Value, start: Value, stop: Value, step: Value) -> Value:
        places = range_of(f, *f.run(sequences.slice_bounds, value.length(f), start, stop, step).items)
        first, _, count = places.items
        made = new_list(f, self.is_tuple, _with_spare_room(f, count.ir))
        if step.type == NONE.type and isinstance(self, List):
            _extend_by_part(f, made, value, first, count)
        else:
            places.each(f, lambda index: append(f, made, self.at(f, value, index.ir)))
        return made

    def operate(self, f: Frame, operator: Operator, left: Value, right: Value) -> Value:
        if operator is ast.Add and self._is_like(left) and self._is_like(right):
            length = f.code.word_op("add", left.length(f).ir, right.length(f).ir)
            made = new_list(f, self.is_tuple, _with_spare_room(f, length))
            extend(f.within("left"), made, left)
            extend(f.within("right"), made, right)
            return made
        if operator is ast.Mult and (left.type.is_number or right.type.is_number):
            times, items = (left, right) if left.type.is_number else (right, left)
            made = new_list(f, self.is_tuple)
            rounds = f.run(sequences.rounds_of, items, as_int(f, times))
            rounds.each(f, lambda _: extend(f, made, items))
            return made
        return super().operate(f, operator, left, right)

    def _is_like(self, other: Value) -> bool:
        return isinstance(other.type, ListOrTuple) and other.type.is_tuple == self.is_tuple


class List(OnHeap, ListOrTuple):
    """Represent a list or a tuple on the heap.

    A `private` one is the storage of a container, which declares its own changes.
    """

    def __init__(self, is_tuple: bool = False, private: bool = False) -> None:
        super().__init__()
        self.is_tuple = is_tuple
        self.private = private
        self.name = "a tuple" if is_tuple else "a list"

    @property
    def family(self) -> Hashable:
        return self.kind

    @property
    def item_type(self) -> Type | None:
        """Return the type of the items, or None while nothing is known to go in."""
        return self.traits.holds.get(ITEM)

    def classes(self) -> tuple[type, ...]:
        return (tuple if self.is_tuple else list,)

    def samples(self) -> abc.Sequence[object]:
        return [(), (0,)] if self.is_tuple else [[]]

    def equals(self, f: Frame, value: Value, other: Value, identical: bool) -> Value:
        if identical and not self.is_tuple and isinstance(other.type, List):
            return self.is_same(f, value, other)
        return super().equals(f, value, other, identical)

    def length(self, f: Frame, value: Value) -> Value:
        return Value(INT, f.on_heap(Heap.length, value.ir))

    def at(self, f: Frame, value: Value, position: str) -> Value:
        if self.item_type is None:
            f.code.replay()
        return self.item_type.from_word(f, f.on_heap(Heap.get_inside, value.ir, position))

    def set_item(self, f: Frame, value: Value, index: Value, new: Value) -> None:
        self.change(f)
        position = self.position_of(f, value, index) if f.code.catches(IndexError) else as_int(f, index).ir
        f.on_heap(Heap.put, value.ir, position, self.word_for(f, ITEM, new))

    def delete_item(self, f: Frame, value: Value, index: Value) -> None:
        self.change(f)
        f.on_heap(Heap.delete, value.ir, self.position_of(f, value, index), 1)

    def set_slice(self, f: Frame, value: Value, start: Value, stop: Value, new: Value) -> None:
        self.change(f)
        if new.known == ():
            f.run(sequences.delete_slice, value, start, stop)
        else:
            f.run(sequences.set_slice, value, start, stop, new)

    def attribute(self, f: Frame, value: Value, name: str) -> Value:
        if not self.is_tuple and name in _METHODS:
            return method(_METHODS[name], value)
        return super().attribute(f, value, name)

    def update(self, f: Frame, operator: Operator, value: Value, operand: Value) -> Value:
        if self.is_tuple or operator not in (ast.Add, ast.Mult):
            return self.operate(f, operator, value, operand)
        if operator is ast.Add:
            _extend(f, value, operand)
        else:
            self.set_slice(f, value, NONE, NONE, self.operate(f, operator, value, operand))
        return value

    def change(self, f: Frame) -> None:
        if self.is_tuple:
            f.mismatch("it changes a tuple", "Keep what changes in a list.")
        if not self.private:
            super().change(f)

    def convert(self, f: Frame, other: Value) -> Value:
        if isinstance(other.type, List):
            return super().convert(f, other)
        made = self.made(f, 0, other.length(f).ir)
        extend(f.within("convert"), made, other)
        return made

    def image(self, thing: object, image: Image) -> int:
        if not isinstance(thing, list | tuple) or type(thing) not in self.classes():
            return super().image(thing, image)
        if self.is_tuple:
            return image.place(self.words_of(thing, image), image.is_changing(self))
        return image.place_once(thing, self.root, len(thing), lambda: self.words_of(thing, image), USUAL_ROOM)

    def words_of(self, items: abc.Iterable[object], image: Image) -> list[int]:
        item_type = self.item_type or Type()
        return [item_type.image(item, image) for item in items]

    def serialise(self, f: Frame, value: Value) -> None:
        f.add_to_question(self, value.length(f).ir)
        f.run(sequences.serialise_items, value)

    def deserialise(self, word: int, reader: QuestionReader) -> object:
        items = reader.values(word)
        return tuple(items) if self.is_tuple else items


def new_list(f: Frame, is_tuple: bool = False, room: Operand = USUAL_ROOM) -> Value:
    return f.once(("list", is_tuple), lambda: List(is_tuple)).made(f, 0, room)


def append(f: Frame, made: Value, item: Value) -> None:
    """Emit an append to a list or a tuple that is being built. This does not count as a change to it."""
    assert isinstance(made.type, List)
    f.on_heap(Heap.append, made.ir, made.type.word_for(f, ITEM, item))


def append_if(f: Frame, items: Value, item: Value, is_wanted: Value) -> None:
    """Emit a conditional append that takes no branch."""
    assert isinstance(items.type, List)
    items.type.change(f)
    f.on_heap(Heap.append_if, items.ir, items.type.word_for(f, ITEM, item), as_int(f, is_wanted))


def extend(f: Frame, made: Value, source: Value) -> None:
    """Emit code that appends the items of `source` to a list or a tuple that is being built.

    A list may be extended by itself, so it is measured first. An iterator sees each item as it is added.
    """
    if isinstance(source.type, List):
        _extend_by_part(f, made, source, integer(0), source.length(f))
    else:
        source.each(f, lambda item: append(f, made, item))


def copy_of(f: Frame, source: Value, is_tuple: bool = False) -> Value:
    if isinstance(source.type, Iterator):
        return _collected(f, source, is_tuple, lambda item: (item, integer(1)))
    made = new_list(f, is_tuple, room_for(f, source))
    extend(f, made, source)
    return made


def wanted_of(f: Frame, pairs: Value) -> Value:
    """Emit a list from an iterator of pairs, each an item and whether to keep it."""
    return _collected(f, pairs, False, lambda pair: pair.items)


def _collected(f: Frame, source: Value, is_tuple: bool, split: Callable[[Value], abc.Sequence[Value]]) -> Value:
    """Emit a list or a tuple from an iterator. `split` gives each item, and whether to keep it, which takes no branch.

    Nothing else can see the list yet, so its length stays in a register.
    """
    assert isinstance(source.type, Iterator)
    code, made = f.code, new_list(f, is_tuple, source.type.room)
    counter = code.alloca(WORD)
    code.store(WORD, 0, counter)

    def add(given: Value) -> None:
        item, is_wanted = split(given)
        assert isinstance(made.type, List)
        if is_wanted.known is not False:
            word, length = made.type.word_for(f, ITEM, item), code.load(WORD, counter)
            f.on_heap(Heap.put_next, made.ir, length, word)
            code.store(WORD, code.word_op("add nsw", length, as_int(f, is_wanted).ir), counter)

    source.each(f, add)
    f.on_heap(Heap.set_length, made.ir, code.load(WORD, counter))
    return made


def room_for(f: Frame, source: Value) -> Operand:
    """Return the capacity to give a new list of the items of `source`."""
    return source.length(f).ir if isinstance(source.type, ListOrTuple) else USUAL_ROOM


def _with_spare_room(f: Frame, length: str) -> str:
    """Return a capacity with which `Heap.extend` can copy a few items quickly."""
    return f.code.word_op("add nsw", length, FEW_WORDS)


def _extend_by_part(f: Frame, made: Value, source: Value, first: Value, count: Value) -> None:
    ours, theirs = made.type, source.type
    assert isinstance(ours, List)
    assert isinstance(theirs, List)
    if theirs.item_type is None or ours.widen_member(f.unit, ITEM, theirs.item_type) == theirs.item_type:
        f.on_heap(Heap.extend, made.ir, source.ir, first, count)
    else:
        places = range_of(f, first, Value(INT, f.code.word_op("add", first.ir, count.ir)), integer(1))
        places.each(f, lambda index: append(f, made, theirs.at(f, source, index.ir)))


def changed(f: Frame, target: Value) -> Value:
    """Record that `target` is changed in place here, and return it."""
    if not isinstance(target.type, OnHeap):
        raise Unsupported(f"it changes {target.type.name}")
    target.type.change(f)
    return target


def _append(f: Frame, target: Value, item: Value, /) -> Value:
    append(f, changed(f, target), item)
    return NONE


def _extend(f: Frame, target: Value, source: Value, /) -> Value:
    source = source.not_none(f)
    if source.type.options:
        source = copy_of(f.within("copy"), source)  # it may be the target itself
    extend(f, changed(f, target), source)
    return NONE


def _clear(f: Frame, target: Value, /) -> Value:
    f.on_heap(Heap.set_length, changed(f, target).ir, integer(0))
    return NONE


_METHODS: dict[str, Value] = {
    "append": builtin(list.append, _append),
    "extend": builtin(list.extend, _extend),
    "clear": builtin(list.clear, _clear),
    "sort": in_runtime(sorting.sort),
    **{name: in_runtime(function) for name, function in sequences.LIST_METHODS.items()},
}
