"""Loops over whatever can be iterated."""

from __future__ import annotations

import ast
from collections.abc import Callable
from dataclasses import dataclass

from . import arithmetic, calls, lists, prelude
from .frame import Frame
from .heap import Heap
from .kinds import INT, UNKNOWN, ListKind, TupleKind, Unsupported, Value, static, thing_of, tuple_of
from .objects import Buffer
from .scalars import as_int, constant

Body = Callable[[Value], object]
_UNROLLED = 16


@dataclass(eq=False)
class View:
    """Items that are reached by position: a range, or what `enumerate`, `zip` or `reversed` gives."""

    length: Callable[[], str]
    item: Callable[[str], Value]


@dataclass(eq=False)
class Generator:
    """A generator expression, translated where it is consumed."""

    run: Callable[[Body], None]


def length(f: Frame, value: Value) -> Value:
    thing = thing_of(value)
    if isinstance(value.kind, TupleKind):
        return constant(len(value.items))
    if isinstance(thing, dict):
        return constant(len(thing))
    if not isinstance(value.kind, ListKind):
        raise Unsupported(
            f"it takes the length or truth of {value.kind.name}", "Use a list, or work it out in start()."
        )
    return Value(INT, lists.on_heap(f, Heap.length, value.ir))


def each(f: Frame, source: Value, body: Body) -> None:
    """Translate `body` for every item."""
    thing, code = thing_of(source), f.code
    if isinstance(thing, Generator):
        thing.run(body)
    elif isinstance(thing, dict):
        each(f, tuple_of([calls.lift(f, key) for key in thing]), body)
    elif isinstance(source.kind, TupleKind) and len(source.items) <= _UNROLLED:
        for item in source.items:
            body(item)
    else:
        view, counter = view_of(f, source), code.alloca("i64")
        test, inside, after = code.name(), code.name(), code.name()
        code.do(f"store i64 0, ptr {counter}")
        code.jump(test)
        code.start(test)
        at = code.op(f"load i64, ptr {counter}")
        code.branch(code.op(f"icmp slt i64 {at}, {view.length()}"), inside, after)
        code.start(inside)
        code.do(f"store i64 {code.op(f'add nsw i64 {at}, 1')}, ptr {counter}")
        if f.unit.passes(lambda: body(view.item(at))):
            code.jump(test)
        code.start(after)


def view_of(f: Frame, source: Value) -> View:
    thing = thing_of(source)
    if isinstance(thing, View):
        return thing
    if not lists.is_sequence(source):
        raise Unsupported(
            f"it loops over {source.kind.name}", "Loop over a list or a range, made in start() if need be."
        )
    return View(lambda: length(f, source).ir, lambda at: lists.get(f, source, Value(INT, at)))


def range_of(f: Frame, first: Value, stop: Value | None = None, step: Value | None = None) -> Value:
    bounds = (constant(0), first) if stop is None else (first, stop)
    start, end = (Value(INT, as_int(f.code, bound)) for bound in bounds)
    if step is None or step.const == 1:
        stride, count = "1", arithmetic.binary(f, ast.Sub, end, start).ir
    else:
        stride = as_int(f.code, step)
        count = calls.inline(f, prelude.range_length, [start, end, Value(INT, stride)]).ir

    def item(at: str) -> Value:
        return Value(INT, f.code.op(f"add nsw i64 {start.ir}, {f.code.op(f'mul nsw i64 {at}, {stride}')}"))

    return static(View(lambda: count, item))


def buffer_slice(f: Frame, buffer: Buffer, start: Value, stop: Value) -> Value:
    count = f.code.op(f"sub i64 {stop.ir}, {start.ir}")
    return static(View(lambda: count, lambda at: buffer.get(f, f.code.op(f"add i64 {start.ir}, {at}"))))


def enumerate_of(f: Frame, iterable: Value, start: Value | None = None) -> Value:
    view, first = view_of(f, iterable), start or constant(0)
    return static(
        View(view.length, lambda at: tuple_of([arithmetic.binary(f, ast.Add, Value(INT, at), first), view.item(at)]))
    )


def reversed_of(f: Frame, sequence: Value) -> Value:
    view = view_of(f, sequence)
    count = view.length()
    last = f.code.op(f"sub i64 {count}, 1")
    return static(View(lambda: count, lambda at: view.item(f.code.op(f"sub i64 {last}, {at}"))))


def zip_of(f: Frame, first: Value, *others: Value, strict: Value | None = None) -> Value:
    if strict is not None and strict.const is UNKNOWN:
        raise Unsupported("it gives zip() a `strict` that varies", "Write True or False.")
    views = [view_of(f.within(at), source) for at, source in enumerate((first, *others))]

    def shortest() -> str:
        count = views[0].length()
        for view in views[1:]:
            other = view.length()
            if strict is not None and strict.const:
                f.code.require(f.code.op(f"icmp eq i64 {count}, {other}"))
            count = f.code.call("i64", "llvm.smin.i64", f"i64 {count}", f"i64 {other}")
        return count

    return static(View(shortest, lambda at: tuple_of([view.item(at) for view in views])))
