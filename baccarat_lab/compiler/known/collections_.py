"""Compile the built-in functions that make containers and iterators, or go through them."""

from __future__ import annotations

import ast
import bisect
import collections
import functools
import heapq
import itertools
from collections.abc import Callable
from functools import partial

from .. import arithmetic
from ..emitter import WORD
from ..frame import Frame
from ..refusal import Unsupported
from ..runtime import bisection, counters, deques, dicts, heaps, iterating, sequences, sets, sorting
from ..types import lists
from ..types.functions import in_runtime
from ..types.iterators import Iterator, push_iterator
from ..types.none import NONE
from ..types.numbers import INT, as_int, integer
from ..types.ranges import range_of
from ..types.tuples import Tuple, tuple_of
from ..values import UNKNOWN, Step, Value
from .table import Emitted, InRuntime

_ZERO, _ONE = integer(0), integer(1)
_AS_WRITTEN = (
    *("accumulate", "chain", "combinations", "compress", "count", "cycle", "dropwhile", "filterfalse", "groupby"),
    *("pairwise", "permutations", "product", "repeat", "starmap", "takewhile", "zip_longest"),
)
_OF_HEAPQ = ("heappush", "heappop", "heapreplace", "heappushpop", "heapify", "nsmallest", "nlargest")
_OF_BISECT = ("bisect_left", "bisect_right", "insort_left", "insort_right")


def _extreme(
    order: sorting.Order, f: Frame, first: Value, /, *others: Value, key: Value = NONE, default: Value | None = None
) -> Value:
    """Emit `min` or `max`, where `order` tells whether one item beats another."""
    beats = in_runtime(order)
    if not others:
        return f.run(sorting.best_of, first, beats, key, *([default] if default else []))
    if default:
        f.code.replay()
    if key.type != NONE.type:
        return f.run(sorting.best_of, tuple_of([first, *others]), beats, key)
    for at, other in enumerate(others):
        first = f.within(at).run(sorting.better, first, other, beats)
    return first


def _tuple(f: Frame, items: Value | None = None, /) -> Value:
    if items is None or isinstance(items.type, Tuple):
        return tuple_of(items.items if items else [])
    return lists.copy_of(f, items, is_tuple=True)


def _range(f: Frame, first: Value, stop: Value | None = None, step: Value = _ONE, /) -> Value:
    return range_of(f, _ZERO, first, step) if stop is None else range_of(f, first, stop, step)


def _wrap_iterator(f: Frame, leader: Value, finish: Callable[[Value, str], Value], ended: Callable[[], None]) -> Value:
    """Return an iterator that passes each item of `leader` through `finish`.

    `finish` is also given the label that ends the iteration. `ended` emits what happens when the leader runs out.
    """
    source, code = leader.type, f.code
    assert isinstance(source, Iterator)

    def step(done: str) -> Value:
        is_over, leads = code.name(), code.name()
        code.jump(leads)
        code.start(is_over)
        ended()
        code.jump(done)
        code.start(leads)
        return finish(leader.iterate(f)(is_over), done)

    def run(body: Callable[[Value], object]) -> None:
        done = code.name()
        if f.unit.falls_through(lambda: leader.each(f, lambda item: body(finish(item, done)))):
            ended()
            code.jump(done)
        code.start(done)

    return push_iterator(f, run) if source.step is None else Value(Iterator(step, room=source.room))


def _enumerate(f: Frame, /, iterable: Value, start: Value = _ZERO) -> Value:
    source = iterable.iterator(f.within("source"))
    counter = f.code.alloca(WORD)
    f.code.store(WORD, as_int(f, start).ir, counter)

    def numbered(item: Value, done: str) -> Value:
        count = Value(INT, f.code.load(WORD, counter))
        f.code.store(WORD, arithmetic.binary(f, ast.Add, count, _ONE).ir, counter)
        return tuple_of([count, item])

    return _wrap_iterator(f, source, numbered, lambda: None)


def _zip(f: Frame, first: Value, /, *others: Value, strict: Value = _ZERO) -> Value:
    if strict.known is UNKNOWN:
        raise Unsupported("it gives zip() a `strict` that varies", "Write True or False.")
    code = f.code
    leader = first.iterator(f.within("leader"))
    followers: list[Step] = [source.iterate(f.within(at)) for at, source in enumerate(others)]

    def row(item: Value, done: str) -> Value:
        return tuple_of([item, *(follower(code.replay_label() if strict.known else done) for follower in followers)])

    def check_ends() -> None:
        for follower in followers if strict.known else []:
            has_ended_too = code.name()
            if f.unit.falls_through(partial(follower, has_ended_too)):
                code.jump(code.replay_label())
            code.start(has_ended_too)

    return _wrap_iterator(f, leader, row, check_ends)


def _map(f: Frame, function: Value, items: Value, /, *others: Value) -> Value:
    if others:
        return f.run(iterating.starmap, function, _zip(f, items, *others))
    return f.run(iterating.map_one, function, items)


def _next(f: Frame, items: Value, default: Value | None = None, /) -> Value:
    if not isinstance(items.type, Iterator):
        raise Unsupported(f"it calls next() on {items.type.name}", "Keep a list and a position in it.")
    source = items if items.type.step is None else Value(Iterator(items.iterate(f)))
    return f.run(iterating.first_of, source, *([default] if default else []))


def _islice(f: Frame, items: Value, first: Value, stop: Value | None = None, step: Value = NONE, /) -> Value:
    return f.run(iterating.islice, items, *((NONE, first) if stop is None else (first, stop)), step)


EMITTED: Emitted = {
    len: lambda f, sized, /: sized.length(f),
    min: partial(_extreme, sorting.less),
    max: partial(_extreme, sorting.greater),
    list: lambda f, items=None, /: lists.new_list(f) if items is None else lists.copy_of(f, items),
    tuple: _tuple,
    range: _range,
    enumerate: _enumerate,
    reversed: lambda f, items, /: items.type.reversed_iterator(f, items),
    zip: _zip,
    map: _map,
    iter: lambda f, items, /: items.iterator(f),
    next: _next,
    itertools.islice: _islice,
}

IN_RUNTIME: InRuntime = {
    any: sequences.any_,
    all: sequences.all_,
    sorted: sorting.sorted_,
    filter: iterating.filter_,
    dict: dicts.dict_,
    set: sets.set_,
    frozenset: sets.frozenset_,
    collections.defaultdict: dicts.defaultdict_,
    collections.Counter: counters.counter_,
    collections.deque: deques.deque_,
    functools.reduce: iterating.reduce,
    **{getattr(itertools, name): getattr(iterating, name) for name in _AS_WRITTEN},
    **{getattr(heapq, name): getattr(heaps, name) for name in _OF_HEAPQ},
    **{getattr(bisect, name): getattr(bisection, name) for name in _OF_BISECT},
}
