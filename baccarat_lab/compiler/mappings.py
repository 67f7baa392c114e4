"""Look-ups in a constant dict, at module or class level."""

from __future__ import annotations

import ast
from collections.abc import Callable
from typing import Any

from . import calls, comparisons
from .frame import Frame
from .kinds import Unsupported, Value, thing_of, tuple_of
from .scalars import constant

_MOST_KEYS = 200


def look_up(f: Frame, mapping: dict[Any, Any], key: Value, default: Value | None = None) -> Value:
    if len(mapping) > _MOST_KEYS:
        raise Unsupported(f"it looks up a dict of more than {_MOST_KEYS} keys", "Use a list, indexed by a number.")
    slot, found = f.slot("entry"), f.code.name()
    for at, (candidate, value) in enumerate(mapping.items()):
        match, other = f.code.name(), f.code.name()
        f.code.branch(comparisons.compare(f.within(at), ast.Eq, key, calls.lift(f, candidate)).ir, match, other)
        f.code.start(match)
        f.unit.store(slot, calls.lift(f, value))
        f.code.jump(found)
        f.code.start(other)
    if default is not None:
        f.unit.store(slot, default)
    f.code.jump("replay" if default is None else found)
    f.code.start(found)
    return f.unit.load(slot)


def method(name: str) -> Callable[..., Value]:
    def call(f: Frame, owner: Value, *arguments: Value) -> Value:
        mapping = thing_of(owner)
        if name == "get" and len(arguments) in (1, 2):
            return look_up(f, mapping, *(*arguments, constant(None))[:2])
        if name in ("keys", "values", "items") and not arguments:
            return tuple_of([calls.lift(f, item) for item in getattr(mapping, name)()])
        raise Unsupported(f"it calls .{name}() on a dict", "Keep what changes in a list, in an underscored field.")

    return call
