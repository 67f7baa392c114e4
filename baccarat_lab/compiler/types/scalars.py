"""Find the types and values of the Python objects that fit in a word."""

from __future__ import annotations

from enum import Enum

from ...game.cards import Card
from ..frame import Unit
from ..image import SingleBlockImage
from ..refusal import Unsupported
from ..values import Type, Value
from .cards import CARD
from .enums import member_type
from .none import NONE
from .numbers import BOOL, FLOAT, INT, boolean, fits_a_word, floating, has_no_nan_payload, integer
from .text import TEXT

_BY_CLASS: dict[type, Type] = {bool: BOOL, int: INT, float: FLOAT, str: TEXT, type(None): NONE.type, Card: CARD}


def scalar_type(unit: Unit, thing: object) -> Type | None:
    """Return the type of a bool, int, float, str, None, Card or Enum member.

    Return None for others, even subclasses.
    """
    if isinstance(thing, Enum):
        cls = type(thing)
        return unit.remember(("enum", cls), lambda: member_type(cls))
    if type(thing) is int and not fits_a_word(thing):
        raise Unsupported("it uses an integer beyond 64 bits", "Write it as a float.")
    if type(thing) is float and not has_no_nan_payload(thing):
        raise Unsupported("it uses a NaN with a non-standard bit pattern", "Use math.nan.")
    return _BY_CLASS.get(type(thing))


def scalar(thing: object, its_type: Type) -> Value:
    """Return a scalar as a constant value. It must not be long text, which needs the heap."""
    if isinstance(thing, bool):
        return boolean(thing)
    if type(thing) is float:
        return floating(thing)
    if type(thing) is int:
        return integer(thing)
    return Value(its_type, str(its_type.field_image(thing, SingleBlockImage())), thing)
