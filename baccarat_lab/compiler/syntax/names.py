"""Declare, read, bind and unpack names."""

from __future__ import annotations

import ast
import builtins
import types
from collections.abc import Sequence
from typing import Any

from ..frame import Author, Frame, Slot
from ..refusal import Unsupported
from ..source import mangled
from ..types import lists, sequences
from ..types.cells import ClosureCell
from ..types.closures import cells_of
from ..types.none import NONE
from ..types.numbers import integer
from ..types.tuples import tuple_of
from ..types.unions import Union
from ..values import Value

_LAZY_IMPORT = getattr(types, "LazyImportType", None)  # from Python 3.15


def declare(f: Frame, name: str, may_be_unset: bool, is_captured: bool) -> None:
    """Declare a name that is set more than once.

    If a user's inner function captures it, it gets a cell on the heap, since that function may outlast the call.
    """
    if is_captured and f.author is Author.USER:
        f.names[name] = f.unit.remember((f.key, name), ClosureCell).new(f)
    else:
        f.local(name, may_be_unset)


def read(f: Frame, name: str) -> Value:
    name = mangled(name, f.class_name) if name[0] == "_" else name
    found = f.names.get(name)
    if found is None:
        return f.lift(_resolved(name, _outer(f, name)))
    if isinstance(found, Slot):
        return f.load(found)
    return found.type.read(f, found) if isinstance(found.type, ClosureCell) else found


def bind(f: Frame, name: str, value: Value) -> None:
    mangled_name = mangled(name, f.class_name)
    found = f.names.get(mangled_name)
    if mangled_name in f.set_once:
        f.names[mangled_name] = value
    elif isinstance(found, Slot):
        f.store(found, value)
    elif found is not None and isinstance(found.type, ClosureCell):
        found.type.write(f, found, value)
    else:
        raise Unsupported(f"it sets `{name}`, which all sessions share", "Keep state in underscored fields of self.")


def unpack(f: Frame, value: Value, targets: Sequence[ast.expr]) -> list[Value]:
    """Emit the unpacking of `value`, and return an item for each target."""
    value = value.not_none(f)
    if isinstance(value.type, Union):
        return list(value.type.cases(f, value, lambda f, one: tuple_of(unpack(f, one, targets))).items)
    items = value if isinstance(value.type, sequences.Sequence) else lists.copy_of(f, value)
    star = next((at for at, target in enumerate(targets) if isinstance(target, ast.Starred)), None)
    f.require(has_length(f, items, len(targets), star))
    return split(f, items, len(targets), star)


def has_length(f: Frame, items: Value, count: int, star: int | None) -> Value:
    """Emit a test of whether the items fit `count` targets. `star` is the position of the starred target, if any."""
    length = items.length(f)
    return length.equals(f, integer(count)) if star is None else length.order(f, "ge", integer(count - 1))


def split(f: Frame, items: Value, count: int, star: int | None) -> list[Value]:
    """Return an item for each of `count` targets, and a list for the one at `star`.

    The length must be checked first.
    """

    def piece(f: Frame, at: int) -> Value:
        if at != star:
            return items.item(f, integer(at if star is None or at < star else at - count))
        stop = integer(at + 1 - count) if at + 1 < count else NONE
        return lists.copy_of(f.within("rest"), items.type.slice(f, items, integer(at), stop, NONE))

    return [piece(f.within(at), at) for at in range(count)]


def _outer(f: Frame, name: str) -> object:
    """Return the object that a name has in the function's closure, its module or the built-ins."""
    function = f.function
    try:
        if name in function.__code__.co_freevars:
            return cells_of(function)[name].cell_contents
        return function.__globals__[name] if name in function.__globals__ else vars(builtins)[name]
    except (KeyError, ValueError):
        raise Unsupported(f"the name '{name}' is not defined", "Define it, or check its spelling.") from None


def _resolved(name: str, found: Any) -> object:
    """Return what a `lazy import` stands for, importing it if need be. Any other object is returned as it is."""
    if type(found) is not _LAZY_IMPORT:
        return found
    try:
        return found.resolve()
    except Exception:
        raise Unsupported(f"the lazy import of {name} fails", "Check that import.") from None
