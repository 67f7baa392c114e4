"""Compile the `**kwargs` parameter of a function."""

from __future__ import annotations

from dataclasses import dataclass

from ..frame import Frame
from ..values import Keywords, Storable, Value
from .compound import Compound
from .functions import temporary_builtin
from .numbers import boolean
from .tuples import tuple_of


@dataclass(frozen=True)
class KeywordArguments(Compound):
    """`KeywordArguments` can be passed on with `**`, or looped over with `items()`, but cannot be stored."""

    names: tuple[str, ...]
    name = "**arguments"
    storable = Storable.NOWHERE

    def classes(self) -> tuple[type, ...]:
        return (dict,)

    def keywords(self, value: Value) -> Keywords:
        return dict(zip(self.names, value.items, strict=True))

    def truth(self, f: Frame, value: Value) -> Value:
        return boolean(bool(self.names))

    def attribute(self, f: Frame, value: Value, name: str) -> Value:
        if name != "items":
            return super().attribute(f, value, name)
        entries = self.keywords(value).items()
        return temporary_builtin(
            dict.items, lambda f, /: tuple_of(tuple_of([f.lift(key), entry]) for key, entry in entries)
        )


def keyword_arguments(keywords: Keywords) -> Value:
    items = tuple(keywords.values())
    return Value(KeywordArguments(tuple(item.type for item in items), tuple(keywords)), items=items)
