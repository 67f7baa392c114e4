"""Compile lambdas, and functions that are defined inside others."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from types import CellType, FunctionType

from ..frame import Author, Callee, Frame, Slot
from ..source import Definition
from ..values import Arguments, Keywords, Storable, Type, Value
from .compound import Compound
from .numbers import boolean


@dataclass(frozen=True)
class Closure(Compound):
    """A `Closure` holds the values of the names that it captures, and then its defaults.

    `function` gives its globals. It is the function itself if that was made before play, and else the one around it.
    """

    definition: Definition
    author: Author
    captured: tuple[str, ...]
    defaults: tuple[str, ...]
    function: FunctionType = field(compare=False)
    own_name: str = ""  # the name by which it calls itself
    name = "a function"
    kind = "code"

    @property
    def family(self) -> Hashable:
        return self.definition, self.captured, self.defaults

    def classes(self) -> tuple[type, ...]:
        return (FunctionType,)

    def pieces_of(self, thing: object) -> Sequence[object] | None:
        if not isinstance(thing, FunctionType) or thing.__code__ != self.function.__code__:
            return None
        cells, defaults = cells_of(thing), defaults_of(thing)
        if (tuple(cells), tuple(defaults)) != (self.captured, self.defaults):
            return None
        return *cells.values(), *defaults.values()

    def truth(self, f: Frame, value: Value) -> Value:
        return boolean(True)

    def call(self, f: Frame, value: Value, arguments: Arguments, keywords: Keywords) -> Value:
        count = len(self.captured)
        captured = dict(zip(self.captured, value.items[:count], strict=True))
        defaults = dict(zip(self.defaults, value.items[count:], strict=True))
        if self.own_name:
            captured[self.own_name] = value
        callee = Callee(self.function, self.definition, self.author, captured, defaults)
        return f.unit.language.call(f, callee, arguments, keywords)


@dataclass(eq=False)
class OpenClosure(Type):
    """An `OpenClosure` is an inner function of the runtime or the engine.

    It is used only while the call that made it lasts, so it works directly in that call's variables.
    """

    callee: Callee
    name = "a function"
    storable = Storable.NOWHERE

    def call(self, f: Frame, value: Value, arguments: Arguments, keywords: Keywords) -> Value:
        return f.unit.language.call(f, self.callee, arguments, keywords)


def closure(f: Frame, definition: Definition, defaults: Mapping[str, Value], own_name: str) -> Value:
    """Return the value of a lambda or an inner function, capturing the names that it needs from `f`."""
    names: dict[str, Value | Slot] = {name: f.names[name] for name in sorted(definition.outer_names) if name in f.names}
    if f.author is not Author.USER:
        return Value(OpenClosure(Callee(f.function, definition, f.author, names, defaults)))
    captured = {name: held for name, held in names.items() if name != own_name and isinstance(held, Value)}
    items = (*captured.values(), *defaults.values())
    parts = tuple(item.type for item in items)
    return Value(
        Closure(parts, definition, f.author, tuple(captured), tuple(defaults), f.function, own_name), items=items
    )


def cells_of(function: FunctionType) -> dict[str, CellType]:
    return dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))


def defaults_of(function: FunctionType) -> dict[str, object]:
    code, defaults = function.__code__, function.__defaults__ or ()
    last_first = zip(reversed(code.co_varnames[: code.co_argcount]), reversed(defaults), strict=False)
    return dict(last_first) | (function.__kwdefaults__ or {})
