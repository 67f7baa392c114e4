"""A function under `functools.cache` or `lru_cache` runs in Python, and compiled code remembers its answers."""

from __future__ import annotations

import ast
import functools
import gc
import inspect
import operator
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import FunctionType, MethodType

from ...game.bets import Bet
from ..frame import Frame, Unit
from ..refusal import Unsupported
from ..source import definition_of, mangled
from ..values import Arguments, Keywords, Type, Value
from .closures import cells_of
from .lists import ITEM, List
from .none import Optional
from .numbers import BOOL, MIXED, boolean
from .opaque import Opaque
from .questions import ask
from .text import TEXT
from .unions import Union

CACHED = type(functools.cache(len))
_PASS_VALUES = "Pass it the values that it needs."


@dataclass(frozen=True)
class Cached(Opaque):
    """Represent a cached function.

    `holders` lists the objects in play that it can reach: the type of each, the function that uses it, and its name in
    that function.
    """

    code: object = None
    function: object = field(default=None, compare=False)
    holders: tuple[tuple[Type, FunctionType, str], ...] = field(default=(), compare=False)
    name = "a cached function"
    kind = "code"

    def __getstate__(self) -> dict[str, object]:
        return {"cls": self.cls, "why": self.why, "code": self.code}

    def truth(self, f: Frame, value: Value) -> Value:
        return boolean(True)

    def call(self, f: Frame, value: Value, arguments: Arguments, keywords: Keywords) -> Value:
        holders = list(self.holders)
        for at, argument in enumerate(arguments):
            if argument.type.is_strategy:
                if not isinstance(self.function, FunctionType) or at >= self.function.__code__.co_argcount:
                    raise Unsupported("it passes the strategy to a cached function", _PASS_VALUES)
                holders.append((argument.type, self.function, self.function.__code__.co_varnames[at]))
        others = [*keywords.values(), *(argument for argument in arguments if not argument.type.is_strategy)]
        if any(held.is_strategy for argument in others for held in argument.type.reached()):
            raise Unsupported("it passes the strategy to a cached function", _PASS_VALUES)
        for held, function, name in holders:
            _check_unchanged(held, function, name)
        return ask(f, operator.call, f.unit.remember("answer", lambda: _answer(f.unit)), value, *arguments, **keywords)


def reached_by(cached: object) -> Iterator[tuple[object, FunctionType, str]]:
    """Yield each object that a cached function holds besides its arguments, with the function and its name there."""
    function = getattr(cached, "__wrapped__", None)
    if isinstance(function, MethodType) and isinstance(function.__func__, FunctionType):
        yield function.__self__, function.__func__, next(iter(function.__func__.__code__.co_varnames), "")
    elif isinstance(function, FunctionType):
        yield from (
            (thing, function, name) for name, cell in cells_of(function).items() for thing in gc.get_referents(cell)
        )


def _answer(unit: Unit) -> Type:
    """Return the type of any cached function's result: None, a number, a bool, a Bet, text or a tuple of those."""
    tuples = List(is_tuple=True)
    bet = unit.language.type_of(unit, Bet.BANKER, "", frozenset())
    return tuples.widen_member(unit, ITEM, Optional(Union((MIXED, BOOL, bet, TEXT, tuples))))


def _check_unchanged(held: Type, function: FunctionType, name: str) -> None:
    """Refuse if the function reads anything of `name` that changes, since Python sees it as it was before play."""
    read = _fields_read(held, function, name, set()) if held.is_strategy else [""]
    for attribute in read:
        if not held.is_unchanged(attribute):
            what = f"{name}.{attribute}".rstrip(".")
            raise Unsupported(f"the cached {function.__name__}() reads {what}, which changes in play", _PASS_VALUES)


def _fields_read(held: Type, function: FunctionType, name: str, seen: set[str]) -> Iterator[str]:
    """Yield the attributes of the strategy `name` that a function reads, following its methods and properties."""
    definition = definition_of(function, check=True)
    nodes = list(ast.walk(definition.tree))
    names = [node for node in nodes if isinstance(node, ast.Name) and node.id in (name, "super")]
    reads = [node for node in nodes if isinstance(node, ast.Attribute) and node.value in names]
    if len(reads) < len(names) or not all(isinstance(node.ctx, ast.Load) for node in reads):
        raise Unsupported(f"the cached {function.__name__}() changes {name}, or hands it on", _PASS_VALUES)
    (cls,) = held.classes()
    for attribute in sorted({mangled(node.attr, definition.class_name) for node in reads} - seen):
        seen.add(attribute)
        yield attribute
        declared = inspect.getattr_static(cls, attribute, None)
        inner = declared.fget if isinstance(declared, property) else declared
        inner = inner.__wrapped__ if isinstance(inner, CACHED) else inner
        if isinstance(inner, FunctionType) and inner.__code__.co_argcount:
            yield from _fields_read(held, inner, inner.__code__.co_varnames[0], seen)
