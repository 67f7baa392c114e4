"""Compile the variables that a function shares with functions defined inside it."""

from __future__ import annotations

import gc
from collections.abc import Mapping
from types import CellType

from ..frame import Frame
from ..values import Value
from .records import Record

_CONTENTS = "contents"


class ClosureCell(Record):
    """A `ClosureCell` is a heap object with one field, which holds a captured variable."""

    def __init__(self) -> None:
        super().__init__(CellType)

    def read(self, f: Frame, cell: Value) -> Value:
        return self.field(f, cell, _CONTENTS)

    def write(self, f: Frame, cell: Value, new: Value) -> None:
        self.change(f)
        self.set_field(f, cell, _CONTENTS, new)

    def fields_of(self, thing: object) -> Mapping[str, object]:
        return dict(zip([_CONTENTS], gc.get_referents(thing), strict=False))
