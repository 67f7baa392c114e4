"""Implement `itertools`, and the built-in functions like it."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from .intrinsics import resumable, step_iterator
from .sequences import same

T = TypeVar("T")
U = TypeVar("U")


def first_of(items: Iterator[T], *default: T) -> T:
    """Implement `next`."""
    for item in items:
        return item
    return default[0]


def map_one(function: Callable[[T], U], items: Iterable[T]) -> Iterator[U]:
    return (function(item) for item in items)


def starmap(function: Callable[..., U], rows: Iterable[tuple[object, ...]], /) -> Iterator[U]:
    return (function(*row) for row in rows)


def transposed(rows: Iterable[Iterable[T]], /) -> Iterator[tuple[T, ...]]:
    """Implement `zip(*rows)`."""
    listed = [list(row) for row in rows]
    return (tuple(row[at] for row in listed) for at in range(min(map(len, listed), default=0)))


def filter_(test: Callable[[T], object] | None, items: Iterable[T], /) -> Iterator[T]:
    return (item for item in items if (item if test is None else test(item)))


def filterfalse(test: Callable[[T], object] | None, items: Iterable[T], /) -> Iterator[T]:
    return (item for item in items if not (item if test is None else test(item)))


def compress(data: Iterable[T], selectors: Iterable[object]) -> Iterator[T]:
    return (item for item, is_chosen in zip(data, selectors, strict=False) if is_chosen)


def reduce(function: Callable[[T, T], T], items: Iterable[T], /, *initial: T) -> T:
    total: T
    has_total = len(initial) == 1
    if len(initial):
        (total,) = initial
    for item in items:
        total = function(total, item) if has_total else item
        has_total = True
    return total


def accumulate(
    iterable: Iterable[T], func: Callable[[T, T], T] | None = None, *, initial: T | None = None
) -> Iterator[T]:
    total: T
    add = operator.add if func is None else func
    has_total = initial is not None
    if initial is not None:
        total = initial
        yield total
    for item in iterable:
        total = add(total, item) if has_total else item
        has_total = True
        yield total


def chain(*sources: Iterable[T]) -> Iterator[T]:
    return from_iterable(sources)


def from_iterable(sources: Iterable[Iterable[T]], /) -> Iterator[T]:
    return (item for source in sources for item in source)


def takewhile(test: Callable[[T], object], items: Iterable[T], /) -> Iterator[T]:
    for item in items:
        if not test(item):
            return
        yield item


def dropwhile(test: Callable[[T], object], items: Iterable[T], /) -> Iterator[T]:
    is_dropping = True
    for item in items:
        is_dropping = is_dropping and bool(test(item))
        if not is_dropping:
            yield item


def pairwise(items: Iterable[T], /) -> Iterator[tuple[T, T]]:
    last: T
    has_last = False
    for item in items:
        if has_last:
            yield last, item  # noqa: F821
        last, has_last = item, True


def count(start: float = 0, step: float = 1) -> Iterator[float]:
    coming = +start

    def take() -> float:
        nonlocal coming
        number = coming
        coming += step
        return number

    return step_iterator(lambda: True, take)


def repeat(item: T, /, *times: int) -> Iterator[T]:
    if len(times) == 0:
        return step_iterator(lambda: True, lambda: item)
    (rounds,) = times
    return (item for _ in range(rounds))


def cycle(iterable: Iterable[T], /) -> Iterator[T]:
    source = resumable(iterable)
    seen: list[T] = []
    at = -1

    def more() -> bool:
        nonlocal at
        for item in source:
            seen.append(item)
            break
        at = at + 1 if at + 1 < len(seen) else 0
        return bool(seen)

    return step_iterator(more, lambda: seen[at])


def islice(iterable: Iterable[T], start: int | None, stop: int | None, step: int | None) -> Iterator[T]:
    source = resumable(iterable)
    wanted = 0 if start is None else operator.index(start)
    end = -1 if stop is None else operator.index(stop)
    stride = 1 if step is None else operator.index(step)
    if wanted < 0 or (stop is not None and end < 0) or stride < 1:
        raise ValueError
    taken = 0
    item: T

    def more() -> bool:
        nonlocal wanted, taken, item
        while taken < wanted or end < 0 or taken < end:
            for found in source:
                item = found
                break
            else:
                return False
            taken += 1
            if taken > wanted:
                wanted = wanted + stride if end < 0 else min(wanted + stride, end)
                return True
        return False

    return step_iterator(more, lambda: item)


def zip_longest(first: Iterable[T], second: Iterable[T], /, *, fillvalue: T | None = None) -> Iterator[object]:
    ours, theirs = resumable(first), resumable(second)
    while True:
        left, right = list(islice(ours, None, 1, None)), list(islice(theirs, None, 1, None))
        if not left and not right:
            return
        yield left[0] if left else fillvalue, right[0] if right else fillvalue


def groupby(iterable: Iterable[T], key: Callable[[T], object] | None = None) -> Iterator[tuple[object, Iterator[T]]]:
    """Implement `itertools.groupby`. While `is_waiting`, `item` has left the source but not yet been yielded."""
    source = resumable(iterable)
    item: T
    item_key: object
    group_key: object
    is_waiting = False
    groups = 0

    def has_item() -> bool:
        nonlocal item, item_key, is_waiting
        if not is_waiting:
            for found in source:
                item, item_key, is_waiting = found, found if key is None else key(found), True
                break
        return is_waiting

    def more_groups() -> bool:
        nonlocal group_key, groups, is_waiting
        groups += 1
        while has_item():
            if groups == 1 or not same(group_key, item_key):
                group_key = item_key
                return True
            is_waiting = False
        return False

    def group() -> tuple[object, Iterator[T]]:
        number = groups

        def more() -> bool:
            nonlocal is_waiting
            if number != groups or not has_item() or not same(group_key, item_key):
                return False
            is_waiting = False
            return True

        return group_key, step_iterator(more, lambda: item)

    return step_iterator(more_groups, group)


def product(*sources: Iterable[T], repeat: int = 1) -> Iterator[tuple[T, ...]]:
    if repeat < 0:
        raise ValueError
    pools = [list(source) for source in sources] * repeat
    return _chosen(pools, lambda _: True)


def combinations(iterable: Iterable[T], r: int) -> Iterator[tuple[T, ...]]:
    return _from_one_pool(list(iterable), r, lambda picks: len(picks) < 2 or picks[-2] < picks[-1])


def permutations(iterable: Iterable[T], r: int | None = None) -> Iterator[tuple[T, ...]]:
    pool = list(iterable)
    return _from_one_pool(pool, len(pool) if r is None else r, lambda picks: picks.count(picks[-1]) == 1)


def _from_one_pool(pool: list[T], size: int, allows: Callable[[list[int]], bool]) -> Iterator[tuple[T, ...]]:
    if size < 0:
        raise ValueError
    return _chosen([pool] * size, allows)


def _chosen(pools: list[list[T]], allows: Callable[[list[int]], bool]) -> Iterator[tuple[T, ...]]:
    """Yield each tuple of one item from each pool, where `allows` accepts the positions picked at every step."""
    picks: list[int] = []
    coming = 0
    while True:
        if len(picks) == len(pools):
            yield tuple(pools[at][pick] for at, pick in enumerate(picks))
        elif coming < len(pools[len(picks)]):
            picks.append(coming)
            coming = 0 if allows(picks) else picks.pop() + 1
            continue
        if not picks:
            return
        coming = picks.pop() + 1
