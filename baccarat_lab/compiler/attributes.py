"""Reads and writes `thing.name`."""

from __future__ import annotations

import inspect
from dataclasses import dataclass
from enum import Enum
from types import FunctionType, ModuleType
from typing import Any

from ..strategy import Strategy
from . import calls, lists, mappings
from .frame import Frame
from .kinds import (
    INT,
    NONE,
    TEXT,
    UNKNOWN,
    Maybe,
    Scalar,
    Static,
    Unsupported,
    Value,
    is_enum,
    static,
    thing_of,
    tuple_of,
)
from .objects import Field, Instance, field_of, is_engine
from .scalars import constant, present


@dataclass(eq=False)
class Super:
    """What `super()` gives: `receiver`, seen from the class after `after`."""

    receiver: Value
    after: type


def load(f: Frame, owner: Value, name: str) -> Value:
    thing = thing_of(owner)
    if isinstance(thing, Instance):
        return _of_instance(f, owner, thing, name)
    if isinstance(thing, Super):
        order = thing_of(thing.receiver).cls.__mro__
        for cls in order[order.index(thing.after) + 1 :]:
            if name in vars(cls):
                return _bind(f, thing.receiver, order[0], vars(cls)[name])
    elif isinstance(thing, ModuleType | type) and hasattr(thing, name):
        found = getattr(thing, name)
        if inspect.ismethod(found) and isinstance(found.__self__, type):
            return static(calls.Bound(found.__func__, static(found.__self__)))
        return calls.lift(f, found)
    elif isinstance(thing, dict):
        return static(calls.Bound(mappings.method(name), owner, direct=True))
    elif lists.is_sequence(owner):
        return static(calls.Bound(lists.method(name), owner, direct=True))
    elif isinstance(owner.kind, Scalar | Maybe):
        return _of_scalar(f, present(f.code, owner), name)
    raise Unsupported(f"it uses .{name} of {calls.describe(owner)}")


def store(f: Frame, owner: Value, name: str, value: Value) -> None:
    thing = thing_of(owner)
    if not isinstance(thing, Instance) or (f.author == "user" and is_engine(thing.cls.__module__)):
        raise Unsupported(f"it sets .{name} on something other than self", "Keep state in underscored fields of self.")
    if thing.sample is None:
        thing.values[name] = value
        return
    declared = _declared(thing.cls, name)
    if isinstance(declared, property) and declared.fset is not None:
        calls.inline(f, declared.fset, [owner, value])
        return
    if issubclass(thing.cls, Strategy):
        held = value.kind.of if isinstance(value.kind, Maybe) else value.kind
        if held == TEXT or isinstance(held, Static) or _is_descriptor(declared):
            advice = "Keep numbers, Bets, Enums or lists of them."
            raise Unsupported(f"it keeps {calls.describe(value)} as state (self.{name})", advice)
    field = field_of(f.unit, thing, name)
    f.unit.learned |= not field.assigned
    field.assigned = True
    f.unit.store(field.slot, value)


def read(f: Frame, field: Field) -> Value:
    f.unit.learned |= not field.read
    field.read = True
    if field.slot.kind == NONE and not field.slot.checked:
        return constant(None)
    return f.unit.load(field.slot)


def _declared(cls: type, name: str) -> Any:
    return next((vars(base)[name] for base in cls.__mro__ if name in vars(base)), UNKNOWN)


def _is_descriptor(declared: Any) -> bool:
    return hasattr(type(declared), "__get__") or isinstance(declared, type)


def _of_instance(f: Frame, owner: Value, instance: Instance, name: str) -> Value:
    declared = _declared(instance.cls, name)
    if is_engine(instance.cls.__module__):
        if f.author == "user" and (name.startswith("_") or declared is UNKNOWN):
            raise Unsupported(f"{instance.cls.__name__} has no public '{name}'", "Check its spelling.")
        if name in instance.values:
            return instance.values[name]
    if _is_descriptor(declared) and name not in getattr(instance.sample, "__dict__", ()):
        return _bind(f, owner, instance.cls, declared)
    return read(f, field_of(f.unit, instance, name))


def _bind(f: Frame, receiver: Value, cls: type, declared: Any) -> Value:
    if isinstance(declared, FunctionType):
        return static(calls.Bound(declared, receiver))
    if isinstance(declared, property):
        return calls.inline(f, declared.fget, [receiver])
    if isinstance(declared, classmethod):
        return static(calls.Bound(declared.__func__, static(cls)))
    if isinstance(declared, staticmethod | type):
        return static(getattr(declared, "__func__", declared))
    raise Unsupported(f"it uses a {type(declared).__name__}", "Use a plain method, or a field set in start().")


def _of_scalar(f: Frame, owner: Value, name: str) -> Value:
    assert isinstance(owner.kind, Scalar)
    cls = owner.kind.cls
    if is_enum(owner.kind) and name in ("name", "value") and name not in vars(cls):
        members: list[Enum] = list(cls)
        position = Value(INT, f.code.op(f"sub i64 {owner.ir}, 1"))
        return lists.get(f, tuple_of([calls.lift(f, getattr(member, name)) for member in members]), position)
    declared = _declared(cls, name) if cls else UNKNOWN
    if not isinstance(declared, FunctionType | property):
        raise Unsupported(f"it uses .{name} of {owner.kind.name}")
    return _bind(f, owner, cls, declared)
