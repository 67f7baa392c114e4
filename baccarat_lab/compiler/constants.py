"""Turn the Python objects that code refers to, such as literals and globals, into values."""

from __future__ import annotations

from collections.abc import Hashable
from types import FunctionType

from ..codegen import dialect
from .frame import Author, Frame, StateField
from .initial_types import type_of
from .known import BUILTINS
from .libraries import is_library
from .types.functions import PythonFunction, is_in_runtime
from .types.instances import read
from .types.numbers import boolean, fits_a_word, integer
from .types.ranges import range_of
from .types.scalars import scalar, scalar_type
from .types.strategies import SHARED
from .types.tuples import MOST_UNROLLED, tuple_of
from .values import UNKNOWN, Value
from .words import short_text

_MOST_FLAT = 1000  # items; a longer tuple of numbers or text goes on the heap


def lift(f: Frame, thing: object) -> Value:
    """Return the value that stands for a Python object in compiled code."""
    if type(thing) is int and fits_a_word(thing):
        return integer(thing)
    if id(thing) in BUILTINS:
        return Value(BUILTINS[id(thing)])
    if thing is dialect.COMPILED and not f.for_user:
        return boolean(True)
    if thing is NotImplemented:
        f.code.replay()
    if type(thing) is str and short_text(thing) is None:
        return _loaded(f, thing, key=thing, known=thing)
    if found := scalar_type(f.unit, thing):
        return scalar(thing, found)
    if isinstance(thing, FunctionType) and not is_library(thing):
        return Value(PythonFunction(thing, Author.RUNTIME if is_in_runtime(thing) else f.author))
    if type(thing) is tuple and len(thing) <= (_MOST_FLAT if _are_flat(thing) else MOST_UNROLLED):
        return tuple_of((lift(f, item) for item in thing), known=thing)
    if type(thing) is range:
        return range_of(f, *(lift(f, bound) for bound in (thing.start, thing.stop, thing.step)))
    return _loaded(f, thing, key=id(thing), known=thing if type(thing) in (dict, set, frozenset) else UNKNOWN)


def _are_flat(items: tuple[object, ...]) -> bool:
    return all(isinstance(item, int | float | str | None) for item in items)


def _loaded(f: Frame, thing: object, key: Hashable, known: object) -> Value:
    """Return a constant that is loaded from the image, unless its type needs no register."""

    def make() -> StateField:
        slot = f.unit.new_slot()
        slot.type = type_of(f.unit, thing, SHARED, frozenset())
        made = StateField(slot, constant=thing)
        return f.unit.add_field(made) if slot.type.llvm else made

    field = f.unit.remember(("constant", key), make)
    assert field.slot.type is not None
    value = read(f, field) if field.slot.type.llvm else f.load(field.slot)
    return Value(value.type, value.ir, known, value.items)
