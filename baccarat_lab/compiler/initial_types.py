"""Infer the types of the Python objects that exist before play starts."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from enum import Enum
from types import CellType, FunctionType, MethodType, ModuleType

from ..codegen import dialect
from .frame import Author, Unit
from .known import BUILTINS
from .libraries import is_library
from .source import definition_of
from .types.cached import CACHED, Cached, reached_by
from .types.cells import ClosureCell
from .types.classes import Class, EnumClass, Module
from .types.closures import Closure, cells_of, defaults_of
from .types.containers import STAND_INS, Container, container
from .types.functions import BoundMethod, LibraryFunction, PythonFunction
from .types.lists import ITEM, List
from .types.named_tuples import NamedTuple, is_named_tuple
from .types.on_heap import SHARED_PARAMETER, OnHeap
from .types.opaque import Opaque
from .types.output import Logger, Stream, is_stream
from .types.ranges import RANGE
from .types.records import Record, why_class_is_refused
from .types.scalars import scalar_type
from .types.tuples import Tuple
from .values import Type

LONGEST_FIXED = 8  # a longer tuple goes on the heap


def type_of(unit: Unit, thing: object, read_only: str, shared: frozenset[int]) -> Type:
    """Return the type of a field's starting value, or of a constant.

    If play must not change the object, `read_only` describes it for the refusal. Nor may play change the objects whose
    ids are in `shared`.
    """
    finder = _Finder(unit, read_only, shared)
    if is_series(thing):
        return finder.on_heap(thing, lambda: List(is_tuple=True))
    return finder.type_of(thing)


def is_series(thing: object) -> bool:
    """Return whether a field is a tuple of like items, whose length may differ between the cells of a sweep."""
    return type(thing) is tuple and len({float if type(item) is int else type(item) for item in thing}) < 2


def is_local(function: FunctionType) -> bool:
    return "<locals>" in function.__qualname__


@dataclass(frozen=True)
class _Finder:
    unit: Unit
    read_only: str
    shared: frozenset[int]

    def type_of(self, thing: object) -> Type:
        cls = type(thing)
        if found := scalar_type(self.unit, thing) or self._code(thing):
            return found
        if cls is list or (isinstance(thing, tuple) and cls is tuple and len(thing) > LONGEST_FIXED):
            return self.on_heap(thing, lambda: List(cls is tuple))
        if isinstance(thing, tuple) and (cls is tuple or is_named_tuple(cls)):
            parts = self._types(thing)
            return Tuple(parts) if cls is tuple else NamedTuple(parts, cls)
        if cls in STAND_INS:
            return self.on_heap(thing, lambda: container(STAND_INS[cls]))
        if cls is range:
            return RANGE
        if cls is CellType:
            return self.on_heap(thing, ClosureCell)
        if cls in Logger().classes():
            return Logger()
        if is_stream(thing):
            return Stream(thing)
        if is_library(cls) or dialect.is_part(cls):
            return LibraryFunction(thing) if callable(thing) and hasattr(thing, "__name__") else Opaque(cls)
        why = why_class_is_refused(cls)
        return Opaque(cls, why) if why else self.on_heap(thing, lambda: Record(cls))

    def _types(self, things: Iterable[object]) -> tuple[Type, ...]:
        return tuple(map(self.type_of, things))

    def _code(self, thing: object) -> Type | None:
        """Return the type of a function, class or module, or None for anything else."""
        if id(thing) in BUILTINS:
            return BUILTINS[id(thing)]
        if isinstance(thing, ModuleType):
            return Module(thing)
        if isinstance(thing, type):
            return EnumClass(thing) if issubclass(thing, Enum) else Class(thing)
        if isinstance(thing, CACHED):
            return self._cached(thing)
        if isinstance(thing, MethodType) and not is_library(thing.__func__):
            return BoundMethod(self._types([thing.__func__, thing.__self__]))
        if isinstance(thing, FunctionType) and not is_library(thing):
            return self._function(thing)
        return LibraryFunction(thing) if inspect.isroutine(thing) and hasattr(thing, "__name__") else None

    def _function(self, function: FunctionType) -> Type:
        """Return a function's type.

        One made in `start()` is a closure: a new object with its own state in each session.
        """
        if self.read_only or not is_local(function) or "__class__" in cells_of(function):
            return PythonFunction(function, Author.USER)
        definition = self.unit.remember(function.__code__, lambda: definition_of(function, check=True))
        cells, defaults = cells_of(function), defaults_of(function)
        parts = self._for(function)._types([*cells.values(), *defaults.values()])
        return Closure(parts, definition, Author.USER, tuple(cells), tuple(defaults), function)

    def _cached(self, cached: object) -> Type:
        holders = tuple(
            (self.unit.remember(("thing", id(thing)), Type), inner, name)
            for thing, inner, name in reached_by(cached)
            if self.unit.recalls(("thing", id(thing)))
        )
        function = getattr(cached, "__wrapped__", None)
        code = getattr(getattr(function, "__func__", function), "__code__", None)
        return Cached(CACHED, code=code, function=function, holders=holders)

    def _for(self, thing: object) -> _Finder:
        """Return the finder for what `thing` holds, which is read-only if `thing` is a shared parameter."""
        is_shared = id(thing) in self.shared and not self.read_only
        return replace(self, read_only=SHARED_PARAMETER) if is_shared else self

    def on_heap(self, thing: object, make: Callable[[], OnHeap]) -> Type:
        """Return the type of a heap object. One object has one type, by whatever name it is reached."""
        held: Type = self.unit.remember(("thing", id(thing)), make)
        inner = self._for(thing)
        visit = "visited", id(thing), inner.read_only
        if isinstance(held, OnHeap) and not self.unit.recalls(visit):
            self.unit.remember(visit, lambda: thing)  # holding it keeps its id from being reused
            self.unit.learned = True
            held.traits.read_only = held.traits.read_only or inner.read_only
            if isinstance(held, Record):
                inner._widen_fields(held, held.fields_of(thing))
            elif isinstance(thing, Iterable):
                inner._widen_items(held, thing)
        return held

    def _widen_fields(self, held: Record, fields: Mapping[str, object]) -> None:
        for name, thing in fields.items():
            if isinstance(held, Container) and isinstance(thing, list):
                storage = List(private=True)
                self._widen_items(storage, thing)
                held.widen_member(self.unit, name, storage)
            else:
                held.widen_member(self.unit, name, self.type_of(thing))

    def _widen_items(self, held: OnHeap, items: Iterable[object]) -> None:
        for item_type in dict.fromkeys(map(self.type_of, items)):
            held.widen_member(self.unit, ITEM, item_type)
