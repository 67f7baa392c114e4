"""A strategy's fields as a hashable value, and back again."""

from __future__ import annotations

import io
import pickle
from enum import Enum
from types import FunctionType, ModuleType
from typing import Any

from ..engine.hand import Hand
from ..engine.snapshot import is_atom
from ..engine.table import Table
from ..strategy import Strategy
from .probes import Recent, Refused

Frozen = tuple[Any, ...]


class Freezer:
    """Equal frozen values are equal states. Numbers and flat lists take a quick path, and anything else is pickled."""

    def __init__(self, strategy: Strategy, shared: list[Any]) -> None:
        self.strategy = strategy
        self.longest = 0  # the most list items or pickled bytes in any state so far
        self._by_identity = {id(thing): thing for thing in (strategy, *shared)}
        self._numbers: dict[Frozen, int] = {}
        self._layouts: list[tuple[tuple[str, ...], list[int]]] = []
        self._atoms: set[type] = set()

    def freeze(self) -> Frozen:
        fields = self.strategy.__dict__
        values = list(fields.values())
        shape = (*fields, *map(type, values))
        number = self._numbers.get(shape)
        if number is None:
            number = self._numbers[shape] = len(self._layouts)
            self._layouts.append((tuple(fields), [at for at, value in enumerate(values) if not is_atom(value)]))
        mutable = self._layouts[number][1]
        if not mutable:
            return (*values, None, number)
        held = [values[at] for at in mutable]
        flat = all(map(self._is_flat, held)) and len(set(map(id, held))) == len(held)
        pickled = None if flat else self._pickle(held)
        for at in mutable:
            values[at] = tuple(values[at]) if flat else None
        self.longest = max(self.longest, len(pickled) if pickled else sum(map(len, held)))
        return (*values, pickled, number)

    def thaw(self, frozen: Frozen) -> None:
        names, mutable = self._layouts[frozen[-1]]
        fields = self.strategy.__dict__ = dict(zip(names, frozen, strict=False))
        if mutable:
            held = [list(frozen[at]) for at in mutable] if frozen[-2] is None else self._unpickle(frozen[-2])
            for at, value in zip(mutable, held, strict=True):
                fields[names[at]] = value

    def _is_flat(self, value: Any) -> bool:
        if type(value) is not list or id(value) in self._by_identity:
            return False
        if not self._atoms.issuperset(map(type, value)):
            self._atoms.update(type(item) for item in value if is_atom(item))
        return self._atoms.issuperset(map(type, value))

    def _pickle(self, held: list[Any]) -> bytes:
        by_identity, file = self._by_identity, io.BytesIO()

        class Pickler(pickle.Pickler):
            def persistent_id(self, thing: Any) -> int | None:
                if isinstance(thing, Table | Hand | Recent):
                    raise Refused("it keeps the table, its history or a hand in a field")
                if isinstance(thing, type | Enum | FunctionType | ModuleType):
                    by_identity[id(thing)] = thing
                return id(thing) if id(thing) in by_identity else None

        try:
            Pickler(file).dump(held)
        except (pickle.PicklingError, TypeError, AttributeError) as fault:
            raise Refused(f"its state cannot be compared ({fault})") from None
        return file.getvalue()

    def _unpickle(self, pickled: bytes) -> Any:
        by_identity = self._by_identity

        class Unpickler(pickle.Unpickler):
            def persistent_load(self, identity: int) -> Any:
                return by_identity[identity]

        return Unpickler(io.BytesIO(pickled)).load()
