"""Undo what a strategy changes outside its own fields, so that every session starts from the same state."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Iterable, Iterator, Sequence
from types import FunctionType

from ...engine.saved_state import Saved
from ...engine.snapshot import Snapshot
from ...errors import StrategyError
from ..bytecode import code_objects, names_in
from .generators import SHARED_GENERATORS
from .reachable import ReachableState

KEEP_IN_A_FIELD = "Keep it in an underscored field of the strategy."


class SharedState(StrategyError):
    """Raised when a strategy has state that would pass from one session or entry to another, and cannot be put back."""


class SessionGuard:
    """A `SessionGuard` holds the state that a chain of strategies can reach, saved before its first session.

    Making one raises SharedState for state that could never be put back.
    """

    def __init__(self, starts: Sequence[Snapshot]) -> None:
        classes = [start.cls for start in starts]
        self.has_seen_a_change = False
        self.reachable = ReachableState(classes, [start.values for start in starts], enters_caches=False)
        # With no hooks, these two start empty, and hold only what is added to them.
        self._answers = ReachableState(classes, hooks=())
        self._read_by_caches = ReachableState(classes, hooks=())
        for cached in self.reachable.caches:
            self._read_by_caches.add(cached.__wrapped__.__name__, cached.__wrapped__)
        for label in _calls_of_shared_generators(self._read_by_caches.functions):
            problem = f"a cached function calls `{label}`, so its answers depend on which session asks first."
            fix = "Call it outside the cache, or make a generator from the arguments, as in random.Random(number)."
            raise SharedState(problem, fix, place=self._read_by_caches.place_of(label))
        in_fields = {name for start in starts for name in start.values.keys() - start.shared_fields()}
        for label in self.reachable.iterators:
            if label not in in_fields:
                raise self._refusal(
                    label, f"all sessions would share the iterator `{label}`.", "Make it in new_shoe()."
                )

    @property
    def size(self) -> int:
        """Return the number of items that `put_back` has to look at."""
        return self.reachable.saved.size + self._answers.saved.size

    def put_back(self) -> str:
        """Undo every change, and return the name of the first thing that had changed, if any.

        Raises:
            SharedState: A change cannot be undone, or has got into a cache.
        """
        changed = self.reachable.saved.changed()
        for saved in changed:
            self.has_seen_a_change = True
            saved.put_back()
        for saved in changed:
            self._check_undone(saved)
        for saved in self._answers.saved.changed():
            saved.put_back()
            raise self._refusal(saved.label, f"it changes {saved.label}(), which the cache hands to every session.")
        for label, answers in self.reachable.new_answers():
            self._answers.add(label, answers)
        return changed[0].label if changed else ""

    def _check_undone(self, saved: Saved) -> None:
        if saved.write is None:
            raise self._refusal(saved.label, f"it changes `{saved.label}`, which cannot be put back between sessions.")
        if saved.key in self._read_by_caches.saved.by_key:
            problem = f"it changes `{saved.label}`, which a cached function reads and would carry to other sessions."
            raise self._refusal(saved.label, problem, "Pass the function what it needs as arguments.")

    def _refusal(self, label: str, problem: str, fix: str = KEEP_IN_A_FIELD) -> SharedState:
        return SharedState(problem, fix, place=self.reachable.place_of(label))


def _calls_of_shared_generators(functions: Iterable[FunctionType]) -> Iterator[str]:
    """Yield each name, such as `random.choice`, by which these functions use a generator of the whole process."""
    for function in functions:
        for first, *attributes in sorted(filter(None, names_in(*code_objects(function.__code__)).dotted)):
            thing = function.__globals__.get(first, sys.modules.get(first))
            for attribute in attributes:
                thing = getattr(thing, attribute, None) if inspect.ismodule(thing) else None
            if inspect.isroutine(thing) and any(getattr(thing, "__self__", None) is one for one in SHARED_GENERATORS):
                yield ".".join([first, *attributes])
