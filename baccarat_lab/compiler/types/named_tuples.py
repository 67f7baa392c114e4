"""Compile instances of named tuples."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from types import FunctionType

from ..frame import Frame
from ..values import Arguments, Keywords, Value
from .functions import temporary_builtin
from .members import member_of
from .tuples import Tuple

_GENERATED = {"__new__", "__repr__", "__getnewargs__", "__replace__", "__annotate__", "__annotate_func__"}


@dataclass(frozen=True)
class NamedTuple(Tuple):
    cls: type

    @property
    def name(self) -> str:  # type: ignore[override]
        return f"a {self.cls.__name__}"

    @property
    def family(self) -> Hashable:
        return self.cls

    def classes(self) -> tuple[type, ...]:
        return (self.cls,)

    def python(self, items: Iterable[object]) -> object:
        return self.cls(*items)

    def attribute(self, f: Frame, value: Value, name: str) -> Value:
        fields = dict(zip(_names(self.cls), value.items, strict=True))
        if name in fields:
            return fields[name]
        if name == "_replace":
            return temporary_builtin(
                vars(self.cls)[name], lambda f, /, **new: named_tuple(f, self.cls, [], fields | new)
            )
        member = member_of([self.cls], name)
        if member is None or name.startswith("_"):
            return super().attribute(f, value, name)
        return member.of_instance(f, value, self.cls)


def is_named_tuple(cls: type) -> bool:
    """Return whether `cls` is a named tuple with no special method of its own, such as an operator or `__repr__`."""
    if cls.__bases__ != (tuple,) or not hasattr(cls, "_field_defaults") or vars(cls).get("__slots__") != ():
        return False
    functions = {name for name, declared in vars(cls).items() if isinstance(declared, FunctionType)}
    is_shown_as_usual = cls.__repr__.__code__.co_name == "__repr__" and "repr_fmt" in cls.__repr__.__code__.co_freevars
    return is_shown_as_usual and not any(name.startswith("__") for name in functions - _GENERATED)


def named_tuple(f: Frame, cls: type, arguments: Arguments, keywords: Keywords) -> Value:
    try:
        given = cls(*arguments, **keywords)
    except TypeError as error:
        f.mismatch(f"it calls {cls.__name__}() wrongly ({error})", "Check the call.")
    items = tuple(item if isinstance(item, Value) else f.lift(item) for item in given)
    return Value(NamedTuple(tuple(item.type for item in items), cls), items=items)


def _names(cls: type) -> tuple[str, ...]:
    names: tuple[str, ...] = vars(cls)["_fields"]
    return names
