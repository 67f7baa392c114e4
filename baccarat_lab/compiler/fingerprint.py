"""Describe all that a translation could read of some objects, so that equal descriptions mean equal programs."""

from __future__ import annotations

import builtins
import gc
import hashlib
import linecache
import numbers
import operator
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from types import CodeType, FunctionType, MappingProxyType, ModuleType

import numpy as np

from ..plugins.bytecode import code_objects, names_in
from .libraries import is_library, is_library_module
from .types.cached import CACHED
from .types.records import fields_of

_PACKAGE = __name__.partition(".")[0]
_MOST_PARTS = 50_000  # describing more would take longer than translating
_ATOMS = (bool, int, float, complex, str, bytes, range, type(None), type(Ellipsis))
# Objects of these modules' classes, such as a property or a dataclass's field, only hold other objects.
_HOLDERS = {"builtins", "collections", "dataclasses", "enum", "functools", "operator", "types"}
# Python fills these in as a class is used, and no translation reads them.
_BOOKKEEPING = {"__slotnames__", "__dict__", "__weakref__", "_abc_impl", "__builtins__", "__spec__", "__loader__"}
# With one of these, code can read a member whose name it never mentions.
_READING_BY_NAME = (getattr, hasattr, operator.attrgetter, operator.methodcaller)


class TooMuchToDescribe(Exception):
    """Raised where objects reach too much to describe."""


class Fingerprint:
    """A `Fingerprint` follows code, classes and data from a `root`, as far as the compiler could.

    It stops at the libraries that are never compiled, and at this package, which go by name.

    Attributes:
        things: Every object that was met, other than plain numbers and text, in an order that the `digest` fixes.
    """

    def __init__(self, root: object) -> None:
        self.things: list[object] = []
        self._numbers: dict[int, int] = {}
        self._words: list[object] = []
        self._mentioned: set[str] = set()
        self._unfollowed: list[tuple[str, dict[str, object]]] = []  # each module's members that are not yet reached
        self._described = 0
        self._add([root])
        while self._described < len(self.things):
            self._describe_new_things()
            reads_by_name = any(id(reader) in self._numbers for reader in _READING_BY_NAME)
            for home, members in list(self._unfollowed):
                is_whole = reads_by_name and not (is_library_module(home) or _is_ours(home))
                reached = members.keys() if is_whole else self._mentioned & members.keys()
                self._add((name, members.pop(name)) for name in sorted(reached))
        self.digest = hashlib.sha256(ascii(self._words).encode()).hexdigest()

    def _describe_new_things(self) -> None:
        while self._described < len(self.things):
            self._described += 1
            self._add(self._parts_of(self.things[self._described - 1]))

    def _add(self, parts: Iterable[object]) -> None:
        for part in parts:
            if len(self._words) > _MOST_PARTS:
                raise TooMuchToDescribe
            if type(part) in _ATOMS:
                self._words.append(hex(part) if type(part) is int else [part])
                continue
            if id(part) not in self._numbers:
                self._numbers[id(part)] = len(self.things)
                self.things.append(part)
            self._words.append(self._numbers[id(part)])
        self._words.append(None)

    def _parts_of(self, thing: object) -> Iterator[object]:
        yield type(thing).__qualname__
        if isinstance(thing, ModuleType):
            members = {name: value for name, value in vars(thing).items() if name not in _BOOKKEEPING}
            self._unfollowed.append((thing.__name__, members))
            yield thing.__name__
        elif isinstance(thing, type | FunctionType) and _goes_by_name(thing):
            yield from (thing.__module__, thing.__qualname__, getattr(thing, "__wrapped__", None))
        elif isinstance(thing, type):
            own = [(name, value) for name, value in vars(thing).items() if name not in _BOOKKEEPING]
            yield from (thing.__qualname__, type(thing), thing.__bases__, own)
        elif isinstance(thing, FunctionType):
            yield from self._parts_of_function(thing)
        elif isinstance(thing, CodeType):
            yield from (thing.co_code, thing.co_consts, thing.co_names, thing.co_varnames, thing.co_freevars)
            yield from (thing.co_qualname, thing.co_filename, thing.co_firstlineno, thing.co_exceptiontable)
        elif isinstance(thing, CACHED):  # its answers are asked for in play
            yield from (thing.__wrapped__, thing.cache_parameters())
        else:
            yield type(thing)
            yield from _contents_of(thing)

    def _parts_of_function(self, function: FunctionType) -> Iterator[object]:
        code, scope = function.__code__, function.__globals__
        names = names_in(*code_objects(code))
        self._mentioned |= names.mentioned
        linecache.checkcache(code.co_filename)
        yield hashlib.sha256("".join(linecache.getlines(code.co_filename, scope)).encode(errors="replace")).digest()
        yield from (code, function.__defaults__, function.__kwdefaults__, function.__closure__, vars(function))
        yield [(name, scope.get(name, vars(builtins).get(name))) for name in sorted(names.globals)]
        yield [sys.modules.get(name) for name in sorted(names.imported)]


def _is_ours(module: str) -> bool:
    return module.partition(".")[0] == _PACKAGE and not module.startswith(f"{_PACKAGE}.strategies.")


def _goes_by_name(code: type | FunctionType) -> bool:
    home = str(code.__globals__.get("__name__") if isinstance(code, FunctionType) else code.__module__)
    return _is_ours(home) or (is_library(code) and home.partition(".")[0] == str(code.__module__).partition(".")[0])


def _contents_of(thing: object) -> Iterator[object]:
    if isinstance(thing, dict | MappingProxyType):
        yield getattr(thing, "default_factory", None)
        yield from (part for item in thing.items() for part in item)
    elif isinstance(thing, set | frozenset):
        # Only a set of numbers has the same order in every process.
        yield from thing if all(isinstance(item, numbers.Number) for item in thing) else sorted(thing, key=repr)
    elif isinstance(thing, list | tuple | deque):
        yield getattr(thing, "maxlen", None)
        yield from thing
    elif isinstance(thing, np.ndarray):
        yield from (thing.dtype.str, thing.shape, thing.tolist() if thing.dtype.hasobject else thing.tobytes())
    elif isinstance(thing, numbers.Number | str | bytes | np.generic):
        yield repr(thing)
    elif type(thing).__module__ in _HOLDERS:
        yield getattr(thing, "__qualname__", None)
        yield from gc.get_referents(thing)
    if not is_library(type(thing)):
        yield fields_of(thing)
