"""Show a strategy another time, process and memory than the real ones, to find out whether its bets follow them."""

from __future__ import annotations

import builtins
import contextlib
import datetime
import os
import random
import sys
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass
from types import FunctionType
from typing import Any

from ..libraries import Authorship
from .set_order import has_varying_hash

_COUNTERS = ("time", "monotonic", "perf_counter", "process_time", "thread_time")
_CALENDARS = ("localtime", "gmtime", "ctime")
_YEAR = 365 * 24 * 3600.0
_real_time, _real_localtime, _real_datetime = time.time, time.localtime, datetime.datetime


class _Distortion:
    """A `_Distortion` is the amount by which clocks are wrong.

    It grows with each reading, so that no span of time is the real one.
    """

    def __init__(self, authorship: Authorship, key: int, years_on: int) -> None:
        self.authorship = authorship
        self.random = random.Random(key)
        self.salt = self.random.getrandbits(40)
        self._seconds = (years_on + self.random.random()) * _YEAR

    def seconds(self) -> float:
        self._seconds += 10 ** self.random.uniform(-6, 3)
        return self._seconds


_distortion: ContextVar[_Distortion | None] = ContextVar("distortion", default=None)


def _distortion_for_caller() -> _Distortion | None:
    """Return the distortion in force if the stand-in was called by the author's code. Libraries get the truth."""
    distortion = _distortion.get()
    module = str(sys._getframe(2).f_globals.get("__name__"))
    return distortion if distortion and distortion.authorship.is_own_module(module) else None


@dataclass(frozen=True)
class _StandIn:
    """A `_StandIn` is a function that takes the place of one of the standard library's."""

    real: Callable[..., Any]

    def __call__(self, *arguments: Any) -> Any:
        distortion = _distortion_for_caller()
        if distortion is None:
            return self.real(*arguments)
        name = self.real.__name__
        if name in _CALENDARS:
            return self.real(*arguments or [_real_time() + distortion.seconds()])
        if name in ("strftime", "asctime"):
            names_a_time = len(arguments) == 1 + (name == "strftime")
            return self.real(
                *arguments, *[] if names_a_time else [_real_localtime(_real_time() + distortion.seconds())]
            )
        value = self.real(*arguments)
        if name in ("getpid", "id", "hash"):
            return value + distortion.salt if name != "hash" or has_varying_hash(*arguments) else value
        return value + (int(distortion.seconds() * 1e9) if name.endswith("_ns") else distortion.seconds())


class _PassesForItsBase(type):
    def __instancecheck__(cls, instance: object) -> bool:
        return (
            isinstance(instance, cls.__mro__[1] if cls.__module__ == __name__ else ()) or cls in type(instance).__mro__
        )


def _now(distortion: _Distortion | None, zone: datetime.tzinfo | None = None) -> datetime.datetime:
    return _real_datetime.fromtimestamp(_real_time() + (distortion.seconds() if distortion else 0), zone)


class _DateTime(datetime.datetime, metaclass=_PassesForItsBase):
    @classmethod
    def now(cls, tz: datetime.tzinfo | None = None) -> Any:
        return _now(_distortion_for_caller(), tz)

    @classmethod
    def today(cls) -> Any:
        return _now(_distortion_for_caller())

    @classmethod
    def utcnow(cls) -> Any:
        return _now(_distortion_for_caller(), datetime.UTC).replace(tzinfo=None)


class _Date(datetime.date, metaclass=_PassesForItsBase):
    @classmethod
    def today(cls) -> Any:
        return _now(_distortion_for_caller()).date()


_TIME_NAMES = (*_COUNTERS, *(f"{name}_ns" for name in _COUNTERS), *_CALENDARS, "strftime", "asctime")
# For each name that code may mention: the real thing, and what stands in for it.
_STAND_INS: dict[str, list[tuple[object, object]]] = {
    **{name: [(getattr(time, name), _StandIn(getattr(time, name)))] for name in _TIME_NAMES},
    **{real.__name__: [(real, _StandIn(real))] for real in (os.getpid, id, hash)},
    **{name: [(datetime.datetime, _DateTime), (datetime.date, _Date)] for name in ("now", "today", "utcnow")},
}
CLOCK_NAMES = frozenset(_STAND_INS)


class OtherClock:
    """An `OtherClock` replaces the clocks that `names` mention, in standard modules and `functions`' globals."""

    def __init__(self, names: Collection[str], authorship: Authorship, functions: Iterable[FunctionType]) -> None:
        namespaces = {id(function.__globals__): function.__globals__ for function in functions}.values()
        self._authorship = authorship
        stand_ins = {id(real): stand_in for name in names for real, stand_in in _STAND_INS.get(name, ())}
        self._bindings = [
            (namespace, name, value, stand_ins[id(value)])
            for namespace in (*map(vars, (time, datetime, os, builtins)), *namespaces)
            for name, value in list(namespace.items())
            if id(value) in stand_ins
        ]

    @contextlib.contextmanager
    def shown(self, key: int, years_on: int) -> Iterator[None]:
        """Show this thread a time that `key` chooses, in the year that is `years_on` from now."""
        token = _distortion.set(_Distortion(self._authorship, key, years_on))
        try:
            for namespace, name, _, stand_in in self._bindings:
                namespace[name] = stand_in
            yield
        finally:
            for namespace, name, real, _ in self._bindings:
                namespace[name] = real
            _distortion.reset(token)
