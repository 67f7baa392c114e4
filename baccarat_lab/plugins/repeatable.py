"""Notices a strategy whose results would not repeat: one that draws random numbers, or keeps state outside itself."""

from __future__ import annotations

import pickle
import random
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from ..engine.snapshot import Snapshot, is_atom
from ..strategy import Strategy

_GENERATORS = (random.Random, np.random.Generator, np.random.RandomState)
_UNSTEADY = ("random", "secrets", "uuid", "time", "datetime", "numpy.random")
_RANDOM = "it draws from a random module"


def warning(name: str, why: str) -> str:
    return f"{name} is not repeatable: {why}. Use table.random() for chance, and keep state in underscored fields."


class Watch:
    """What lies outside some strategies, to be compared after they have played."""

    def __init__(self, classes: Iterable[type[Strategy]]) -> None:
        self.classes = list(classes)
        self.generators = _shared_generators()
        self.names = self._names()

    def change(self) -> str:
        """What changed, or an empty string."""
        if _shared_generators() != self.generators:
            return _RANDOM
        changed = (name for name, mark in self._names().items() if self.names.get(name) != mark)
        return next((f"it changes `{name}`, which all sessions share" for name in changed), "")

    def _names(self) -> dict[str, Any]:
        return {name: _fingerprint(value) for cls in self.classes for name, value in _shared_values(cls)}


def watch_start(start: Callable[[], Snapshot]) -> tuple[Snapshot, str]:
    """Run `start`, and say also why the starting state is left to chance, if it is."""
    before = _shared_generators()
    snapshot = start()
    if any(isinstance(value, _GENERATORS) for value in snapshot.values.values()):
        return snapshot, "it keeps a random generator of its own, which the run's seed does not reach"
    if _shared_generators() != before and _fingerprint(start().values) != _fingerprint(snapshot.values):
        return snapshot, f"{_RANDOM} in start()"
    return snapshot, ""


def outside_chance(cls: type[Strategy]) -> str:
    """Why a strategy's play may depend on chance or the clock, judged by what it names; or an empty string."""
    for name, value in _shared_values(cls, without="start"):
        home = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None)
        if name in ("urandom", "default_rng") or (value is not None and home in _UNSTEADY):
            return f"it uses `{name}`, a random module or the clock"
    return ""


def _shared_generators() -> object:
    return random.getstate(), pickle.dumps(np.random.get_state(legacy=False))


def _shared_values(cls: type[Strategy], without: str = "") -> Iterator[tuple[str, Any]]:
    """Class attributes, and the globals, closures and default arguments that the class's methods name."""
    functions: list[Any] = []
    for base in cls.__mro__[: cls.__mro__.index(Strategy)]:
        for name, value in vars(base).items():
            value = getattr(value, "fget", getattr(value, "__func__", value))
            if isinstance(value, FunctionType):
                functions += [value] * (name != without)
            elif not name.startswith("__"):
                yield f"{base.__name__}.{name}", value
    for function in functions:
        yield f"a default argument of {function.__name__}", function.__defaults__
        for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
            if "empty" not in repr(cell):
                yield name, cell.cell_contents
        for name in function.__code__.co_names:
            value = function.__globals__.get(name)
            yield name, value
            own = isinstance(value, FunctionType) and str(value.__module__).split(".")[0] not in sys.stdlib_module_names
            if own and value not in functions and len(functions) < 200:
                functions.append(value)


def _fingerprint(value: Any, depth: int = 4) -> Any:
    """Something small that differs once `value` has been changed."""
    if is_atom(value):
        return repr(value)
    if isinstance(value, _GENERATORS):
        state = getattr(value, "getstate", None) or getattr(value, "get_state", None)
        return None if isinstance(value, random.SystemRandom) else repr(state() if state else value.bit_generator.state)  # type: ignore[union-attr]
    if isinstance(value, np.ndarray):
        return value.flat[:1000].tobytes() if value.dtype != object else None
    if depth and isinstance(value, list | tuple | set | dict):
        items = value.items() if isinstance(value, dict) else value
        return len(value), [_fingerprint(item, depth - 1) for item in islice(items, 8 * depth**2)]
    return None
