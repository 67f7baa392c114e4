"""Compile the built-in functions that take any object, such as `type`, `getattr` and `str`."""

from __future__ import annotations

import dataclasses
import logging
import operator
import typing
from collections.abc import Callable
from functools import partial

from ..frame import Author, Frame
from ..refusal import Unsupported
from ..runtime import text
from ..types import formatting, output
from ..types.classes import Super
from ..types.closures import cells_of
from ..types.dataclass_methods import dataclass_replace
from ..types.functions import builtin, method, temporary_builtin
from ..types.none import NONE
from ..types.questions import ask
from ..types.records import Record
from ..types.static import Static
from ..types.text import TEXT
from ..types.tuples import Tuple
from ..values import Value
from .table import Emitted, InRuntime


def _type(f: Frame, value: Value, /) -> Value:
    """Emit `type(value)`.

    The engine only asks whether an argument is of one of its own classes, so it sees any plain number as `object`.
    """
    if f.for_user:
        f.note_numpy_differs(*value.type.classes())
        return value.type.by_class(f, value, lambda cls: cls)
    value = value.not_none(f)
    return value.type.by_class(f, value, lambda cls: object if cls in (bool, int, float) else cls)


def _isinstance(f: Frame, value: Value, classes: Value, /) -> Value:
    wanted = _classes(classes)
    if f.author is Author.USER:
        f.note_numpy_differs(*value.type.classes())
    return value.type.by_class(f, value, lambda cls: issubclass(cls, wanted))


def _classes(given: Value) -> tuple[type, ...]:
    if isinstance(given.type, Tuple):
        return tuple(cls for item in given.items for cls in _classes(item))
    if not isinstance(given.type, Static) or not isinstance(given.type.thing, type):
        raise Unsupported(f"it gives isinstance() {given.type.name}", "Name a class, or a tuple of them.")
    return (given.type.thing,)


def _super(f: Frame, /) -> Value:
    first = next(iter(f.definition.arguments), "") if f.definition else ""
    receiver, home = f.names.get(first), cells_of(f.function).get("__class__")
    is_the_method = f.definition is not None and f.definition.tree.name == f.function.__code__.co_name
    classes = receiver.type.classes() if isinstance(receiver, Value) else ()
    if isinstance(receiver, Value) and isinstance(receiver.type, Record):
        classes = (receiver.type.cls,)
    if (
        f.in_comprehension
        or not is_the_method
        or not home
        or len(classes) != 1
        or home.cell_contents not in classes[0].__mro__
    ):
        raise Unsupported("it calls super() outside the body of a method", "Call it in the method itself.")
    assert isinstance(receiver, Value)
    return Value(Super(receiver, classes[0], home.cell_contents))


def _name_in(name: Value) -> str:
    """Return the attribute name that a value holds, which must be known while compiling."""
    if type(name.known) is not str:
        raise Unsupported("it computes the name of an attribute in play", "Write self.name, or use a dict.")
    return name.known


def _getattr(f: Frame, owner: Value, name: Value, default: Value | None = None, /) -> Value:
    if default is None:
        return owner.attribute(f, _name_in(name))
    has_it = owner.type.has_attribute(f, owner, _name_in(name))
    return f.choose(has_it, lambda: owner.attribute(f.within("attribute"), _name_in(name)), lambda: default)


def _setattr(f: Frame, owner: Value, name: Value, new: Value, /) -> Value:
    owner.type.set_attribute(f, owner, _name_in(name), new)
    return NONE


_ITEM_OF = builtin(operator.getitem, lambda f, index, owner, /: owner.item(f, index))


def _itemgetter(f: Frame, index: Value, /) -> Value:
    return method(_ITEM_OF, index)


def _attrgetter(f: Frame, name: Value, /) -> Value:
    return temporary_builtin(operator.attrgetter, lambda f, owner, /: owner.attribute(f, _name_in(name)))


def _asked_for_text(function: Callable[..., str], f: Frame, number: Value, /) -> Value:
    return ask(f, function, TEXT, number)


EMITTED: Emitted = {
    bool: lambda f, x=NONE, /: x.truth(f),
    type: _type,
    isinstance: _isinstance,
    callable: lambda f, x, /: x.type.by_class(f, x, lambda cls: "__call__" in dir(cls)),
    super: _super,
    getattr: _getattr,
    hasattr: lambda f, owner, name, /: owner.type.has_attribute(f, owner, _name_in(name)),
    setattr: _setattr,
    typing.cast: lambda f, _, value, /: value,
    operator.itemgetter: _itemgetter,
    operator.attrgetter: _attrgetter,
    dataclasses.replace: dataclass_replace,
    str: formatting.as_text,
    repr: formatting.as_repr,
    format: formatting.formatted,
    ord: lambda f, letter, /: f.run(text.ord_, letter.text(f)),
    **{function: partial(_asked_for_text, function) for function in (chr, bin, hex)},
    print: output.print_,
    logging.getLogger: lambda f, name=NONE: Value(output.Logger()),
    **{getattr(logging, level): output.log for level in output.LEVELS},
}

IN_RUNTIME: InRuntime = {}
