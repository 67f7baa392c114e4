"""What a program holds as constants: the code and the values that its strategies could reach when it was made."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from types import FunctionType, ModuleType

from ...engine.strategy import Strategy
from ...plugins.isolation.reachable import ReachableState


class ProgramInputs:
    def __init__(self, classes: Iterable[type[Strategy]], bets: Iterable[type] = ()) -> None:
        self._reachable = ReachableState(classes)
        self._reachable.add("a side bet", tuple(bets))
        self._bindings = self._read_bindings()

    @property
    def is_current(self) -> bool:
        """False also where a change could go unseen."""
        if self._reachable.blind_spot or self._reachable.change(thoroughly=True):
            return False
        now = self._read_bindings()
        return len(now) == len(self._bindings) and all(map(operator.is_, now, self._bindings))

    def _read_bindings(self) -> list[object]:
        """The reachable watch what a strategy itself could change. Between runs, its author can rebind anything."""
        bindings: list[object] = []
        for thing in self._reachable.known.values():
            if isinstance(thing, FunctionType):
                bindings += [thing.__code__, thing.__defaults__, thing.__kwdefaults__]
            elif isinstance(thing, type | ModuleType):
                # Copying an instance adds `__slotnames__` to its class.
                bindings += [value for name, value in vars(thing).items() if name != "__slotnames__"]
        return bindings
