"""Calls, which are all inlined, and the Python objects that code refers to."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from types import FunctionType
from typing import Any, Literal

from ..engine.hand import Hand
from . import attributes, prelude, statements
from .frame import Frame
from .heap import Heap
from .kinds import INT, Static, Unreachable, Unsupported, Value, static, thing_of, tuple_of
from .objects import Callback, Instance, constant_list, is_engine
from .scalars import as_int, constant, kind_of
from .source import definition_of

_LIBRARIES = {*sys.stdlib_module_names, "numpy", "scipy", "polars", "pandas", "sklearn", "torch", "numba"}
_MOST_INSTRUCTIONS = 200_000
_signature = lru_cache(maxsize=1024)(inspect.signature)


@dataclass(eq=False)
class Bound:
    """A method and its receiver. A `direct` one is a function of the compiler, and takes the frame first."""

    function: Any
    receiver: Value
    direct: bool = False


def lift(f: Frame, thing: Any) -> Value:
    """A Python object as a value."""
    if kind_of(thing):
        return constant(thing)
    if type(thing) is int:
        raise Unsupported("it uses an integer beyond 64 bits", "Write it as a float.")
    if isinstance(thing, tuple | range) and len(thing) <= 1000:
        return tuple_of([lift(f, item) for item in thing])
    if type(thing) in (list, tuple):
        return attributes.read(f, constant_list(f.unit, thing))
    return static(dict.fromkeys(thing) if isinstance(thing, set | frozenset) else thing)


def describe(value: Value) -> str:
    thing = thing_of(value)
    if isinstance(thing, Instance):
        return f"a {thing.cls.__name__}"
    if not isinstance(value.kind, Static):
        return value.kind.name
    name = getattr(thing, "__name__", None)
    return name if isinstance(name, str) else f"a {type(thing).__name__}"


def call(f: Frame, callee: Value, arguments: list[Value], keywords: dict[str, Value]) -> Value:
    from . import known

    thing = thing_of(callee)
    if isinstance(thing, Bound):
        arguments = [thing.receiver, *arguments]
        if thing.direct:
            return _directly(f, thing.function, "that method", arguments, keywords)
        thing = thing.function
    if isinstance(thing, Callback):
        listed = ", ".join(f"i64 {as_int(f.code, argument)}" for argument in arguments)
        return Value(INT, f.code.op(f"call i64 {thing.pointer}({listed})"))
    if thing is super and not arguments:
        receiver = f.names[f.function.__code__.co_varnames[0]]
        if isinstance(receiver, Value) and isinstance(thing_of(receiver), Instance):
            return static(attributes.Super(receiver, f.outer("__class__")))
    if thing is Hand and not f.for_user:
        return static(f.unit.remember((f.key, f.site, "hand"), lambda: Instance(Hand)))
    if inspect.isroutine(thing) or isinstance(thing, type):
        if thing in known.DIRECT:
            return _directly(f, known.DIRECT[thing], f"{thing.__name__}()", arguments, keywords)
        thing = known.IN_PYTHON.get(thing, thing)
    if isinstance(thing, FunctionType) and str(thing.__module__).split(".")[0] not in _LIBRARIES:
        return inline(f, thing, arguments, keywords)
    owner = type(getattr(thing, "__self__", None)).__module__ + str(getattr(thing, "__module__", ""))
    if "random" in owner:
        raise Unsupported(f"it calls {describe(callee)}() from a random module", "Use table.random().")
    raise Unsupported(f"it calls {describe(callee)}()")


def _directly(f: Frame, function: Any, name: str, arguments: list[Value], keywords: dict[str, Value]) -> Value:
    try:
        _signature(function).bind(f, *arguments, **keywords)
    except TypeError:
        raise Unsupported(f"it calls {name} with arguments that do not compile", "Use its plain form.") from None
    result: Value = function(f, *arguments, **keywords)
    return result


def inline(f: Frame, function: Any, arguments: Sequence[Value], keywords: dict[str, Value] | None = None) -> Value:
    """Translate `function`'s body here, and return its result."""
    author = _author(function)
    inner = Frame(f.unit, (f.key, f.site, function), function, author, (*f.callers, f))
    inner.key = f.unit.remember(inner.key, object)
    if author == "user":
        _check_size(inner)
    definition = f.unit.remember(function, lambda: definition_of(function, check=author == "user"))
    for name in sorted(definition.assigned):
        inner.local(name)
    for name, value in _bind(f, function, arguments, keywords or {}).items():
        if name in definition.assigned:
            f.unit.store(inner.local(name), value)
        else:
            inner.names[name] = value
    if not definition.returns_early:
        return statements.straight_body(inner, definition.tree.body)
    result, done, returns = inner.slot("result"), f.code.name(), []

    def give_back(value: Value) -> None:
        f.unit.store(result, value)
        returns.append(value)
        f.code.leave(done)

    inner.give_back = give_back
    f.unit.passes(lambda: give_back(statements.straight_body(inner, definition.tree.body)))
    if not returns:
        raise Unreachable
    f.code.start(done)
    return f.unit.load(result)


def _author(function: FunctionType) -> Literal["user", "engine", "library"]:
    if function.__module__ in (prelude.__name__, Heap.__module__):
        return "library"
    return "engine" if is_engine(function.__module__) else "user"


def _check_size(inner: Frame) -> None:
    if any(caller.function is inner.function for caller in inner.callers):
        raise Unsupported(f"{inner.function.__name__}() calls itself", "Write it as a loop.")
    if len(inner.code.body) > _MOST_INSTRUCTIONS:
        raise Unsupported("it is too large once its helpers are inlined", "Call large helpers from fewer places.")


def _bind(f: Frame, function: Any, arguments: Sequence[Value], keywords: dict[str, Value]) -> dict[str, Value]:
    code = function.__code__
    if code.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS | inspect.CO_GENERATOR):
        reason = f"{function.__name__}() is a generator, or takes *args or **kwargs, as a decorator's wrapper does"
        raise Unsupported(reason, "Write a plain function with named arguments.")
    if not keywords and len(arguments) == code.co_argcount and not code.co_kwonlyargcount:
        return dict(zip(code.co_varnames, arguments, strict=False))
    try:
        bound = inspect.signature(function, follow_wrapped=False).bind(*arguments, **keywords)
    except TypeError as error:
        raise Unsupported(f"it calls {function.__name__.strip('_')}() wrongly: {error}", "Check the call.") from None
    bound.apply_defaults()
    return {name: value if isinstance(value, Value) else lift(f, value) for name, value in bound.arguments.items()}
