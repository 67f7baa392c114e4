"""Implement the built-in functions and methods on lists and tuples."""

from __future__ import annotations

import operator
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from ...codegen.dialect import unchecked
from .catching import catchable
from .intrinsics import (
    bring_forward,
    changing,
    delete_items,
    has_own_equality,
    hash_of,
    hash_step,
    may_be_float,
    serialise,
)

T = TypeVar("T")


@catchable
def any_(items: Iterable[object], /) -> bool:
    for item in items:
        if item:
            return True
    return False


@catchable
def all_(items: Iterable[object], /) -> bool:
    for item in items:
        if not item:
            return False
    return True


def steps_between(start: int, stop: int, step: int) -> int:
    """Return the length of a range, which may be zero or negative if it is empty."""
    return stop - start if step == 1 else -((start - stop) // step)


def rounds_of(items: Sequence[object], times: int) -> range:
    """Return a range with a round for each copy in `items * times`. It is empty if there are no items."""
    return range(times if items else 0)


def slice_bounds(length: int, start: int | None, stop: int | None, step: int | None) -> tuple[int, int, int]:
    """Implement `slice(start, stop, step).indices(length)`."""
    stride = 1 if step is None else operator.index(step)
    if stride > 0:
        first = 0 if start is None else _clamp(start, length, 0)
        end = length if stop is None else _clamp(stop, length, 0)
    else:
        first = length - 1 if start is None else _clamp(start, length, -1)
        end = -1 if stop is None else _clamp(stop, length, -1)
    return first, end, stride


@unchecked
def _clamp(bound: int, length: int, lowest: int) -> int:
    at = operator.index(bound)
    return max(at + length, lowest) if at < 0 else min(at, length + lowest)


def same(first: object, second: object) -> bool:
    """Compare two items as a container does. A NaN replays, since Python would decide by its identity."""
    if has_own_equality(first) and first is second:
        return True
    if may_be_float(first) and first != first:
        raise ArithmeticError
    return first == second


def contains(items: Iterable[object], wanted: object) -> bool:
    for item in items:
        if same(item, wanted):
            return True
    return False


def same_items(first: Sequence[object], second: Sequence[object]) -> bool:
    if len(first) != len(second):
        return False
    for at in range(len(first)):
        if not same(first[at], second[at]):
            return False
    return True


def count(items: Sequence[object], wanted: object, /) -> int:
    found = 0
    for item in items:
        found += same(item, wanted)
    return found


@catchable
def index(items: Sequence[object], wanted: object, start: int = 0, stop: int = sys.maxsize, /) -> int:
    for at in range(_clamp(start, len(items), 0), _clamp(stop, len(items), 0)):
        if same(items[at], wanted):
            return at
    raise ValueError


@catchable
def pop(items: list[T], at: int = -1, /) -> T:
    item = items[at]
    del items[at]
    return item


def insert(items: list[T], before: int, item: T, /) -> None:
    at = _clamp(before, len(items), 0)
    items.append(item)
    bring_forward(items, len(items) - 1, at)


@catchable
def remove(items: list[T], wanted: T, /) -> None:
    del items[index(items, wanted)]


def reverse(items: list[T], /) -> None:
    for at in range(len(items) // 2):
        items[at], items[-1 - at] = items[-1 - at], items[at]


def copy(items: list[T], /) -> list[T]:
    return list(items)


def delete_slice(items: list[T], start: int | None, stop: int | None) -> None:
    first, end, _ = slice_bounds(len(items), start, stop, None)
    changing(items)
    if first < end:
        delete_items(items, first, end - first)


def set_slice(items: list[T], start: int | None, stop: int | None, new: Iterable[T]) -> None:
    added = list(new)
    first, _, _ = slice_bounds(len(items), start, stop, None)
    delete_slice(items, start, stop)
    for at, item in enumerate(added, first):
        insert(items, at, item)


def hash_of_items(items: Iterable[object]) -> int:
    found = 1
    for item in items:
        found = hash_step(found, hash_of(item))
    return found


def serialise_items(items: Iterable[object]) -> None:
    for item in items:
        serialise(item)


READING_METHODS: dict[str, Callable[..., object]] = {"count": count, "index": index}
LIST_METHODS: dict[str, Callable[..., object]] = {
    "pop": pop,
    "insert": insert,
    "remove": remove,
    "reverse": reverse,
    "copy": copy,
}
