"""Stand in for `collections.Counter`."""

from __future__ import annotations

import collections
from collections.abc import Iterable, Iterator, Mapping
from typing import Self, TypeVar

from .dicts import Dict
from .intrinsics import changing
from .keyed import ABSENT

K = TypeVar("K")
Counted = Mapping[K, int] | Iterable[K] | None


class Counter(Dict[K, int]):
    def _empty(self) -> Self:
        return Counter()  # type: ignore[return-value]

    def _entries(self) -> list[tuple[K, int]]:
        return list(zip(self._keys, self._values, strict=False))

    def _count(self, source: Counted[K], sign: int) -> Self:
        if isinstance(source, dict):
            for key, count in source.items():
                self._add(key, sign * count)
        elif source is not None:
            for key in source:
                self._add(key, sign)
        return self

    def _add(self, key: K, count: int) -> None:
        at = self._find(key)
        if at == ABSENT:
            self._add_key(key)
            self._values.append(count)
        else:
            self._values[at] += count

    def _positive(self) -> Self:
        return self._empty()._put_all((key, count) for key, count in self._entries() if count > 0)

    def _require_counter(self, other: object) -> None:
        if not isinstance(other, collections.Counter):
            raise TypeError

    def __missing__(self, key: K) -> int:
        return 0

    def __delitem__(self, key: K) -> None:
        self.pop(key, 0)

    def __eq__(self, other: Counter[K]) -> bool:  # type: ignore[override]
        if not isinstance(other, collections.Counter):
            return self._has_entries_of(other)
        return all(self[key] == other[key] for key in self._keys + other._keys)

    def __add__(self, other: Mapping[K, int]) -> Self:
        self._require_counter(other)
        return self.copy()._count(other, 1)._positive()

    def __sub__(self, other: Mapping[K, int]) -> Self:
        self._require_counter(other)
        return self.copy()._count(other, -1)._positive()

    def __iadd__(self, other: Mapping[K, int]) -> Self:
        return self._become(self + other)

    def __isub__(self, other: Mapping[K, int]) -> Self:
        return self._become(self - other)

    def _become(self, other: Self) -> Self:
        self.clear()
        return self._put_all(other._entries())

    __or__ = __ior__ = None  # type: ignore[assignment]

    def update(self, source: Counted[K] = None, /, **named: int) -> None:  # type: ignore[override]
        changing(self)
        self._count(source, 1)._count(named, 1)  # type: ignore[arg-type]

    def subtract(self, source: Counted[K] = None, /, **named: int) -> None:
        changing(self)
        self._count(source, -1)._count(named, -1)  # type: ignore[arg-type]

    def total(self) -> int:
        return sum(self._values)

    def elements(self) -> Iterator[K]:
        for at in self._positions(False):
            for _ in range(self._values[at]):
                yield self._keys[at]

    def most_common(self, n: int | None = None) -> list[tuple[K, int]]:
        if n == 1 and self:
            at = max(range(len(self)), key=lambda at: self._values[at])
            return [(self._keys[at], self._values[at])]
        ranked = sorted(self._entries(), key=lambda entry: entry[1], reverse=True)
        return ranked if n is None else ranked[: max(n, 0)]


def counter_(source: Counted[K] = None, /, **named: int) -> Counter[K]:
    made: Counter[K] = Counter()
    return made._count(source, 1)._count(named, 1)  # type: ignore[arg-type]
