"""Compile the methods that `dataclass` generates, which have no source."""

from __future__ import annotations

import dataclasses
import inspect
from dataclasses import MISSING, replace
from functools import partial
from types import FunctionType

from ..frame import Author, Frame
from ..refusal import Unsupported
from ..values import Value
from .functions import builtin
from .none import NONE
from .tuples import tuple_of


def is_generated(function: object, home: type) -> bool:
    """Return whether `dataclass` generated this method of the class `home`."""
    if "__dataclass_fields__" not in vars(home) or not isinstance(function, FunctionType):
        return False
    return bool(inspect.unwrap(function).__code__.co_filename == "<string>")


def generated(function: FunctionType, home: type) -> Value:
    """Return a built-in that does what a generated method does."""
    name = function.__name__
    if name == "__init__":
        return builtin(function, partial(_init, function, home))
    if name == "__hash__":
        return builtin(function, lambda f, one, /: _compared_fields(f, home, one).hash(f))
    if name in ("__eq__", "__lt__", "__le__", "__gt__", "__ge__"):
        return builtin(function, partial(_compare, name.strip("_"), home))
    raise Unsupported(f"it calls {name} of a dataclass")


def dataclass_replace(f: Frame, one: Value, /, **changes: Value) -> Value:
    """Emit `dataclasses.replace`."""
    one = one.not_none(f)
    cls, *others = one.type.classes() or [object]
    if others or not dataclasses.is_dataclass(cls):
        raise Unsupported(f"it calls replace() on {one.type.name}", "Call the class.")
    kept = [field.name for field in dataclasses.fields(cls) if field.init and field.name not in changes]
    return f.lift(cls).call(f, **{name: one.attribute(f.within(name), name) for name in kept}, **changes)


def _fields(home: type) -> tuple[dataclasses.Field[object], ...]:
    assert dataclasses.is_dataclass(home)
    return dataclasses.fields(home)


def _init(function: FunctionType, home: type, f: Frame, made: Value, /, *arguments: Value, **keywords: Value) -> Value:
    try:
        bound = inspect.signature(function).bind(made, *arguments, **keywords)
    except TypeError as error:
        f.mismatch(f"it calls {home.__name__}() wrongly ({error})", "Check the call.")
    if len(bound.signature.parameters) != 1 + sum(field.init for field in _fields(home)):
        raise Unsupported(f"it uses {home.__name__}, which has an InitVar", "Make that a field.")
    unfrozen = replace(f, author=Author.RUNTIME, caller=f)
    for field in _fields(home):
        here = f.within(field.name)
        if field.init and field.name in bound.arguments:
            given = bound.arguments[field.name]
        elif field.default_factory is not MISSING:
            given = here.lift(field.default_factory).call(here)
        elif field.default is not MISSING:
            given = here.lift(field.default)
        else:
            continue
        made.type.set_attribute(unfrozen.within(field.name), made, field.name, given)
    if hasattr(home, "__post_init__"):
        made.attribute(f, "__post_init__").call(f)
    return NONE


def _compare(order: str, home: type, f: Frame, one: Value, other: Value, /) -> Value:
    if one.type.classes() != other.type.classes():
        return f.lift(NotImplemented)
    ours, theirs = _compared_fields(f.within("one"), home, one), _compared_fields(f.within("other"), home, other)
    return ours.equals(f, theirs) if order == "eq" else ours.order(f, order, theirs)


def _compared_fields(f: Frame, home: type, one: Value) -> Value:
    return tuple_of(one.attribute(f.within(field.name), field.name) for field in _fields(home) if field.compare)
