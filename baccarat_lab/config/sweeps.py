"""Find `{sweep: [...]}` in a section of a config, and give each combination."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar, cast

from ..errors import KeyPath
from ..game.names import plain_name
from .keys import is_key, value_named
from .source import Invalid
from .yaml_reader import MOST_DEPTH

T = TypeVar("T")
MOST_CELLS = 20_000


@dataclass(frozen=True)
class Combination(Generic[T]):
    """A `Combination` is what was built from one value of each swept setting, and those raw values."""

    built: T
    chosen: dict[KeyPath, object]


class Sweep:
    """A `Sweep` is the section at `key`, which may hold no sweep at all.

    `axes` has the values of each swept setting.
    """

    def __init__(self, raw: object, key: KeyPath) -> None:
        self.raw = raw
        self.key = key
        self.axes = dict(_axes(raw, key))

    @property
    def size(self) -> int:
        return math.prod(map(len, self.axes.values()))

    def inside(self, axis: KeyPath) -> KeyPath:
        """Return the way to a swept setting from the top of this section."""
        return axis[len(self.key) :]

    def name_of(self, axis: KeyPath) -> str:
        """Return what results call a swept setting: `table.max_bet`, or for a strategy `unit` and `side.length`."""
        parts = self.inside(axis) if self.key[:1] == ("strategies",) else axis
        return ".".join(str(part + 1) if type(part) is int else plain_name(str(part)) for part in parts) or "strategy"

    def combinations(self, build: Callable[[object], T]) -> list[Combination[T]]:
        found = []
        for choice in itertools.product(*(range(len(values)) for values in self.axes.values())):
            indices = dict(zip(self.axes, choice, strict=True))
            chosen = {axis: self.axes[axis][index] for axis, index in indices.items()}
            try:
                found.append(Combination(build(_filled(self.raw, self.key, chosen)), chosen))
            except Invalid as fault:
                fault.key = _through_sweep(fault.key, indices)
                raise
        return found


@dataclass(frozen=True)
class Sweeps:
    """`Sweeps` holds the sections of a config that can be swept."""

    table: Sweep
    session: Sweep
    career: Sweep
    strategies: list[Sweep]

    @classmethod
    def of(cls, table: object, session: object, career: object, strategies: object) -> Sweeps:
        if not strategies:
            raise Invalid(("strategies",), "name at least one strategy, as in `strategies: [flat, martingale]`.")
        listed = strategies if isinstance(strategies, list | tuple) else [strategies]
        entries = [Sweep(raw, ("strategies", index)) for index, raw in enumerate(listed)]
        return cls(Sweep(table, ("table",)), Sweep(session, ("session",)), Sweep(career, ("career",)), entries)

    @property
    def cells_by_entry(self) -> list[int]:
        """Return how many cells each entry under `strategies` has."""
        return [self.table.size * self.session.size * self.career.size * entry.size for entry in self.strategies]

    @property
    def names(self) -> list[str]:
        """Return every swept setting, once."""
        return list(dict.fromkeys(sweep.name_of(axis) for sweep in self._all for axis in sweep.axes))

    def check(self) -> None:
        for section in (self.table, self.session, self.career):
            if section.key in section.axes:
                fix = "Put {sweep: [...]} on the settings in it."
                raise Invalid(section.key, "a whole section cannot be swept.", fix)
        size = sum(self.cells_by_entry)
        if size > MOST_CELLS:
            first = next((axis for sweep in self._all for axis in sweep.axes), ("strategies",))
            counted = f"{size:,}" if size < 10**18 else "too many"
            raise Invalid(first, f"this makes {counted} cells, and the limit is {MOST_CELLS:,}.", "Sweep fewer values.")

    @property
    def _all(self) -> list[Sweep]:
        return [self.table, self.session, self.career, *self.strategies]


def _through_sweep(key: KeyPath, indices: Mapping[KeyPath, int]) -> KeyPath:
    """Return where the config has a value that one combination has at `key`."""
    for axis, index in indices.items():
        if key[: len(axis)] == axis:
            return (*axis, "sweep", index, *key[len(axis) :])
    return key


def _children(raw: object) -> dict[str | int, object]:
    if type(raw) is dict:
        return raw
    return dict(enumerate(raw)) if type(raw) is list else {}


def _axes(raw: object, at: KeyPath) -> Iterator[tuple[KeyPath, list[object]]]:
    if len(at) > MOST_DEPTH:
        raise Invalid(at[:3], f"this is nested deeper than the limit of {MOST_DEPTH} levels.", "Flatten it.")
    if type(raw) is dict and any(is_key(key, "sweep") for key in raw):
        yield at, _swept_values(raw, at)
        return
    for key, child in _children(raw).items():
        if type(child) in (dict, list):
            yield from _axes(child, (*at, key))


def _swept_values(raw: dict[object, object], at: KeyPath) -> list[object]:
    values = value_named(raw, "sweep")
    if isinstance(values, range):
        values = values[: MOST_CELLS + 1]
    elif hasattr(values, "tolist"):  # an array
        values = cast(object, values.tolist())
    if len(raw) > 1 or not isinstance(values, list | tuple | range) or not values:
        raise Invalid(at, "a sweep is written {sweep: [a, b, c]}, with at least one value and no other key.")
    if inner := dict(_axes(list(values), (*at, "sweep"))):
        raise Invalid(next(iter(inner)), "a sweep cannot hold another.", "List its values in the outer one.")
    return list(values)


def _filled(raw: object, at: KeyPath, chosen: Mapping[KeyPath, object]) -> object:
    """Return `raw`, with the chosen value in place of each sweep."""
    if at in chosen:
        return chosen[at]
    if not any(axis[: len(at)] == at for axis in chosen):
        return raw
    filled = {key: _filled(child, (*at, key), chosen) for key, child in _children(raw).items()}
    return filled if type(raw) is dict else list(filled.values())
