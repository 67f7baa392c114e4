"""Compile `str`, `repr`, `format` and the fields of an f-string."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ..frame import Frame
from ..values import Value
from .containers import Container
from .none import NONE, Optional
from .records import Record
from .text import EMPTY, Text, cannot_fail, draft, formatted_in_python, joined


def as_text(f: Frame, value: Value = EMPTY, /) -> Value:
    if isinstance(value.type, Text):
        return value
    return _own(f, value, "__str__", "__repr__") or formatted_in_python(f, str, value)


def as_repr(f: Frame, value: Value, /) -> Value:
    return _own(f, value, "__repr__") or formatted_in_python(f, repr, value)


def formatted(f: Frame, value: Value, spec: Value = EMPTY, /) -> Value:
    if spec.known == "" and (isinstance(value.type, Text) or _formats_as_str(value)):
        return as_text(f, value)
    if isinstance(value.type, Optional) and isinstance(spec.known, str) and not cannot_fail(format, NONE, spec):
        value = value.not_none(f)
    return formatted_in_python(f, format, value, spec)


def from_pieces(f: Frame, pieces: Sequence[Value]) -> Value:
    """Emit the joining of an f-string's pieces."""

    def build() -> Value:
        whole, *later = (piece.text(f) for piece in pieces)
        for at, piece in enumerate(later):
            whole = joined(f.within(at), whole, piece)
        return whole

    if len(pieces) < 2:
        return pieces[0] if pieces else EMPTY
    return build() if all(isinstance(piece.known, str) for piece in pieces) else draft(f, build)


def _formats_as_str(value: Value) -> bool:
    """Return whether the value is a user's object with no `__format__`, so that formatting it calls `str`."""
    held = value.type
    return isinstance(held, Record) and not isinstance(held, Container) and held.special("__format__") is None


def _own(f: Frame, value: Value, *names: str) -> Value | None:
    """Emit a call of the first of these methods that the class has, or return None if the user did not write it."""
    held = value.type
    if not isinstance(held, Record) or isinstance(held, Container):
        return None
    name = next((name for name in names if held.special(name)), "")
    if not name or not held.has_own(name):
        return None
    result = held.call_special(f, value, name)
    return result if isinstance(result.type, Text) else result.text(f)


CONVERSIONS: dict[str, Callable[[Frame, Value], Value]] = {
    "s": as_text,
    "r": as_repr,
    "a": lambda f, value: formatted_in_python(f, ascii, value),
}
