"""Lists and tuples: making, indexing, slicing and changing them."""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

from . import calls, iteration, prelude
from .frame import Frame
from .heap import Heap
from .kinds import (
    INT,
    UNKNOWN,
    ListKind,
    Maybe,
    Scalar,
    TupleKind,
    Unsupported,
    Value,
    join_scalars,
    static,
    tuple_of,
)
from .scalars import as_int, bits_of, constant, from_bits, to_bits, widen


def is_sequence(value: Value) -> bool:
    return isinstance(value.kind, ListKind | TupleKind)


def on_heap(f: Frame, method: Any, *arguments: str | Value) -> str:
    values = [Value(INT, item) if isinstance(item, str) else item for item in arguments]
    return calls.inline(f.within("heap"), method, [static(f.unit.heap), *values]).ir


def new(f: Frame, items: Sequence[Value] = (), is_tuple: bool = False) -> Value:
    kind = f.unit.remember((f.key, f.site, "list", is_tuple), lambda: ListKind(is_tuple))
    made = Value(kind, on_heap(f, Heap.new, str(len(items) + 8)))
    for item in items:
        append(f, made, item)
    return made


def copy_of(f: Frame, source: Value, is_tuple: bool = False) -> Value:
    made = new(f, is_tuple=is_tuple)
    iteration.each(f, source, lambda item: append(f, made, item))
    return made


def append(f: Frame, target: Value, item: Value) -> None:
    on_heap(f, Heap.append, target.ir, _bits(f, target, item))


def get(f: Frame, source: Value, index: Value) -> Value:
    if isinstance(source.kind, TupleKind):
        return _tuple_item(f, source.items, index)
    assert isinstance(source.kind, ListKind)
    kind = source.kind.root.item
    if kind is None:
        f.code.leave("replay")
    return from_bits(f.code, on_heap(f, Heap.get, source.ir, as_int(f.code, index)), kind)


def put(f: Frame, target: Value, index: Value, item: Value) -> None:
    changing(f, target)
    on_heap(f, Heap.put, target.ir, as_int(f.code, index), _bits(f, target, item))


def delete(f: Frame, target: Value, index: Value) -> None:
    changing(f, target)
    on_heap(f, Heap.delete, target.ir, as_int(f.code, index))


def sliced(f: Frame, source: Value, bounds: list[Value]) -> Value:
    if isinstance(source.kind, TupleKind) and all(bound.const is not UNKNOWN for bound in bounds):
        return tuple_of(source.items[slice(*(bound.const for bound in bounds))])
    places = calls.inline(f, prelude.slice_places, [iteration.length(f, source), *bounds])
    made = new(f, is_tuple=not isinstance(source.kind, ListKind) or source.kind.is_tuple)
    indices = iteration.range_of(f, *places.items)
    iteration.each(f, indices, lambda index: append(f, made, get(f, source, index)))
    return made


def combine(f: Frame, op: type, left: Value, right: Value) -> Value:
    if op is ast.Add and isinstance(left.kind, TupleKind) and isinstance(right.kind, TupleKind):
        return tuple_of(left.items + right.items)
    if op is ast.Add and _is_list(left) and _is_list(right):
        return calls.inline(f, prelude.joined, [left, right])
    if op is ast.Mult and _is_list(left) != _is_list(right):
        return calls.inline(f, prelude.repeated, [left, right] if _is_list(left) else [right, left])
    raise Unsupported(f"it uses an operator on {left.kind.name} and {right.kind.name}", "Use lists for both.")


def method(name: str) -> Callable[..., Value]:
    """A list's method, as a function of a frame, the list and the arguments."""

    def call(f: Frame, target: Value, *arguments: Value, **keywords: Value) -> Value:
        if name not in ("count", "index") and not _is_list(target):
            f.code.leave("replay")
        if name in ("append", "clear"):
            changing(f, target)
            if keywords or len(arguments) != (name == "append"):
                f.code.leave("replay")
            append(f, target, *arguments) if arguments else on_heap(f, Heap.clear, target.ir)
            return constant(None)
        if name not in prelude.LIST_METHODS:
            raise Unsupported(f"it calls .{name}() on a list")
        return calls.inline(f, prelude.LIST_METHODS[name], [target, *arguments], keywords)

    return call


def changing(f: Frame, target: Value) -> None:
    if not _is_list(target):
        raise Unsupported(f"it changes an item of {target.kind.name}", "Keep what changes in a list.")
    assert isinstance(target.kind, ListKind)
    kind = target.kind.root
    if f.for_user and kind.read_only:
        raise Unsupported(f"it changes {kind.read_only}", "Copy it with list() first, and keep state in fields.")
    f.unit.learned |= not kind.changed
    kind.changed = True


def _is_list(value: Value) -> bool:
    return isinstance(value.kind, ListKind) and not value.kind.is_tuple


def _bits(f: Frame, target: Value, item: Value) -> str:
    assert isinstance(target.kind, ListKind)
    f.unit.admit_item(target.kind, item.kind)
    kind = target.kind.root.item
    assert kind is not None
    return to_bits(f.code, widen(f.code, item, kind))


def _tuple_item(f: Frame, items: tuple[Value, ...], index: Value) -> Value:
    code, count = f.code, len(items)
    if not items or (type(index.const) is int and not -count <= index.const < count):
        code.leave("replay")
    if type(index.const) is int:
        return items[index.const]
    asked = as_int(code, index)
    at = code.op(
        f"select i1 {code.op(f'icmp slt i64 {asked}, 0')}, i64 {code.op(f'add i64 {asked}, {count}')}, i64 {asked}"
    )
    code.require(code.op(f"icmp ult i64 {at}, {count}"))
    kinds = [item.kind for item in items if isinstance(item.kind, Scalar | Maybe) and item.const is not UNKNOWN]
    if len(kinds) == count:
        kind = reduce(join_scalars, kinds)
        table = code.table("i64", [str(bits_of(item.const, kind)) for item in items])
        return from_bits(code, code.op(f"load i64, ptr {code.element('i64', table, at)}"), kind)
    slot = f.slot("item")
    for position, item in enumerate(items):
        with code.only_if(code.op(f"icmp eq i64 {at}, {position}")):
            f.unit.store(slot, item)
    return f.unit.load(slot)
