"""List the places at which something that the seed does not fix could get into a strategy."""

from __future__ import annotations

import inspect
import linecache
from collections.abc import Collection, Iterable, Iterator
from types import CodeType
from typing import NamedTuple

from ...engine.strategy import Strategy
from ..bytecode import code_objects, names_in
from ..loading import shown
from .clocks import CLOCK_NAMES
from .reachable import PLAY_HOOKS, START_HOOKS, ReachableState
from .set_order import versions_of

# These draw on the operating system's entropy, at least when they are given no seed.
_ENTROPY_NAMES = {
    *("Random", "SystemRandom", "seed", "urandom", "getrandom", "secrets", "uuid1", "uuid4", "uuid7"),
    *("default_rng", "RandomState", "SeedSequence", "PCG64", "PCG64DXSM", "MT19937", "Philox", "SFC64"),
    *("sample", "shuffle", "torch", "keras", "tensorflow", "datetime64", "Timestamp"),
}
_NAMES = CLOCK_NAMES | _ENTROPY_NAMES


class Suspects(NamedTuple):
    """The clocks and generators that a strategy's files mention. Any of them may well be harmless."""

    names: frozenset[str]
    places: tuple[str, ...]  # the likeliest first, each as "`name` at file, line N"


def suspects_in(classes: Iterable[type[Strategy]], reloaded: Collection[str]) -> Suspects:
    """Look in all that the strategies can reach, and in the whole of any `reloaded` module that holds that code."""
    reachable = ReachableState(classes, hooks=START_HOOKS + PLAY_HOOKS, quick=True)
    reached = [code for function in reachable.functions for code in code_objects(function.__code__)]
    namespaces = [function.__globals__ for function in reachable.functions]
    modules = [thing for thing in reachable.known.values() if inspect.ismodule(thing)]
    files = [one["__file__"] for one in (*namespaces, *map(vars, modules)) if one.get("__name__") in reloaded]
    in_files = [code for file in dict.fromkeys(files) for code in _code_in(file)]
    on_import = [code for code in in_files if "." not in code.co_qualname]  # not methods, which may be another's
    names = {name for code in (*reached, *in_files) for name in _NAMES.intersection(code.co_names)}
    names |= _NAMES.intersection(
        getattr(thing, "__name__", None) for thing in reachable.known.values() if callable(thing)
    )
    places = list(_places_in(reached)) + list(_places_in(on_import)) or list(_places_in(in_files))
    return Suspects(frozenset(names), tuple(dict.fromkeys(places)))


def _code_in(file: str) -> list[CodeType]:
    return [plain for plain, _ in versions_of("".join(linecache.getlines(file)), file)]


def _places_in(codes: Iterable[CodeType]) -> Iterator[str]:
    for code in codes:
        by_line = {line: name for name, line in names_in(code).lines.items() if name in _NAMES}
        yield from (f"`{name}` at {shown(code.co_filename)}, line {line}" for line, name in by_line.items())
