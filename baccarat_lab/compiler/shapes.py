"""Tell which starting states of a strategy can share a program."""

from __future__ import annotations

from collections import deque
from collections.abc import Hashable, Iterable
from types import CellType, FunctionType, MethodType, ModuleType

from ..engine.snapshot import Snapshot, is_atom
from .initial_types import LONGEST_FIXED, is_local, is_series
from .libraries import is_library
from .types.cached import CACHED
from .types.cells import ClosureCell
from .types.closures import cells_of, defaults_of
from .types.numbers import BOXED_INTS
from .types.records import fields_of


def shape_of(start: Snapshot) -> object:
    """Return a key that is equal for starting states with the same compiled types.

    A state that still does not fit the program is played interpreted.
    """
    shapes = _Shapes(start)
    try:
        return start.cls, tuple((name, shapes.of(value, is_field=True)) for name, value in start.values.items())
    except RecursionError:
        return start


class _Shapes:
    def __init__(self, start: Snapshot) -> None:
        self._shared = set(map(id, start.shared))
        self._seen: dict[int, int] = {}

    def of(self, thing: object, is_field: bool = False) -> Hashable:
        cls: type = type(thing)
        if is_atom(thing):
            # A large int may not fit where a small one does.
            return thing if isinstance(thing, int) and abs(thing) >= BOXED_INTS else cls
        if isinstance(thing, tuple):
            is_on_heap = len(thing) > LONGEST_FIXED or (is_field and is_series(thing))
            return cls, self._of_items(thing) if is_on_heap and cls is tuple else tuple(map(self.of, thing))
        if id(thing) in self._seen:
            return "again", self._seen[id(thing)]
        self._seen[id(thing)] = len(self._seen)
        return cls, id(thing) in self._shared, self._inside(thing)

    def _inside(self, thing: object) -> Hashable:
        if isinstance(thing, dict):
            factory = getattr(thing, "default_factory", None)
            return self._of_items(thing), self._of_items(thing.values()), self.of(factory)
        if isinstance(thing, list | set | frozenset | deque):
            return self._of_items(thing), self.of(getattr(thing, "maxlen", None))
        if isinstance(thing, FunctionType) and is_local(thing) and id(thing) not in self._shared:
            return thing.__code__, tuple(map(self.of, [*cells_of(thing).values(), *defaults_of(thing).values()]))
        if isinstance(thing, MethodType):
            return self.of(thing.__func__), self.of(thing.__self__)
        if isinstance(thing, CellType):
            return self._of_items(ClosureCell().fields_of(thing).values())
        if isinstance(thing, CACHED):
            return self.of(thing.__wrapped__)
        if isinstance(thing, type | ModuleType | FunctionType) or (callable(thing) and hasattr(thing, "__name__")):
            return thing
        if is_library(type(thing)):
            return None
        return tuple((name, self.of(value)) for name, value in fields_of(thing).items())

    def _of_items(self, items: Iterable[object]) -> Hashable:
        return frozenset(map(self.of, items))
