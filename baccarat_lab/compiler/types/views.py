"""Compile a dict's `keys()`, `values()` and `items()`."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from ..frame import Frame
from ..runtime import dicts, sequences
from ..values import Value
from .compound import Compound
from .functions import in_runtime
from .numbers import boolean


@dataclass(frozen=True)
class DictView(Compound):
    """A `DictView` holds the dict as its one part. `of` is "keys", "values" or "items"."""

    of: str

    @property
    def name(self) -> str:  # type: ignore[override]
        return f"a dict's {self.of}"

    @property
    def family(self) -> Hashable:
        return DictView, self.of, *(part.family for part in self.parts)

    def classes(self) -> tuple[type, ...]:
        return (type(self.samples()[0]),)

    def samples(self) -> Sequence[object]:
        return [getattr({}, self.of)()]

    def length(self, f: Frame, value: Value) -> Value:
        return value.items[0].length(f)

    def truth(self, f: Frame, value: Value) -> Value:
        return value.length(f).truth(f)

    def contains(self, f: Frame, value: Value, wanted: Value) -> Value:
        if self.of == "keys":
            return value.items[0].contains(f, wanted)
        if self.of == "items":
            return f.run(dicts.has_entry, *value.items, wanted)
        return f.run(sequences.contains, value, wanted)

    def iterator(self, f: Frame, value: Value) -> Value:
        return f.run(dicts.walk, *value.items, in_runtime(dicts.PICKERS[self.of]), boolean(False))

    def reversed_iterator(self, f: Frame, value: Value) -> Value:
        return f.run(dicts.walk, *value.items, in_runtime(dicts.PICKERS[self.of]), boolean(True))


def view(f: Frame, entries: Value, of: Value, /) -> Value:
    return Value(DictView((entries.type,), str(of.known)), items=(entries,))
