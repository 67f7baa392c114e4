"""Define what a column is, and how each kind of value is written to a CSV and read back."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction
from functools import lru_cache
from operator import attrgetter
from typing import Any, Generic, TypeVar

import polars as pl

Record = TypeVar("Record")
Value = str | bool | int | float | Fraction | None

_FORMULA = r"'*[=+\-@\t\r]"
_NEGATIVE_NUMBER = re.compile(r"-[\d.]+(e[+-]?\d+)?")


class Kind(Enum):
    LABEL = auto()  # the user's own text
    SETTING = auto()  # a swept value, read as a number where the whole column is numbers
    TEXT = auto()
    FLAG = auto()
    COUNT = auto()
    MONEY = auto()  # given in cents, written with two decimals, and read as a float
    DECIMAL = auto()  # eight decimals: means, chances and edges
    TINY = auto()  # with an exponent


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind

    def text_of(self, value: Value) -> str | None:
        return None if value is None else _WRITERS[self.kind](value)

    def texts_of(self, records: Sequence[Any]) -> list[str | None]:
        """Return the text of each record's value."""
        write = _WRITERS[self.kind]
        return [None if value is None else write(value) for value in self._values_of(records)]

    def _values_of(self, records: Sequence[Any]) -> Iterator[Value]:
        return map(attrgetter(self.name), records)

    def parsed(self) -> pl.Expr:
        """Return the expression that converts this column from text to its type."""
        text = pl.col(self.name)
        match self.kind:
            case Kind.LABEL | Kind.SETTING:
                return as_given(text)
            case Kind.TEXT:
                return text
            case Kind.FLAG:
                return text.str.to_lowercase() == "true"
            case Kind.COUNT:
                return text.cast(pl.Int64)
            case Kind.MONEY | Kind.DECIMAL | Kind.TINY:
                return text.cast(pl.Float64)


@dataclass(frozen=True)
class Derived(Column, Generic[Record]):
    """A `Derived` is a column with the way to work it out from the record behind a row. None leaves the cell empty."""

    work_out: Callable[[Record], Value] = field(compare=False)

    def _values_of(self, records: Sequence[Record]) -> Iterator[Value]:
        return map(self.work_out, records)


@lru_cache(maxsize=32_768)
def as_text(label: str) -> str:
    """Escape a label with a leading apostrophe where a spreadsheet would take it for a formula."""
    return f"'{label}" if re.match(_FORMULA, label) else label


def as_given(labels: pl.Expr) -> pl.Expr:
    """Undo `as_text`."""
    return labels.str.replace(f"^'({_FORMULA})", "${1}")


@lru_cache(maxsize=4096)  # the cells of a sweep have many shares and amounts in common
def _fixed(top: int, bottom: int, times: int, decimals: int) -> str:
    """Round `top / bottom * times` exactly, halves to even, and write that many of its digits after the point."""
    units, left = divmod(top * times, bottom)
    units += 2 * left + (units & 1) > bottom
    digits = str(abs(units)).zfill(decimals + 1)
    return f"{'-' * (units < 0)}{digits[:-decimals]}.{digits[-decimals:]}"


def _decimal(value: float | Fraction) -> str:
    return f"{value:z.8f}" if isinstance(value, float) else _fixed(*value.as_integer_ratio(), 10**8, 8)


_WRITERS: dict[Kind, Callable[[Any], str]] = {
    Kind.LABEL: lambda value: as_text(str(value)),
    Kind.SETTING: lambda value: str(value) if _NEGATIVE_NUMBER.fullmatch(str(value)) else as_text(str(value)),
    Kind.TEXT: str,
    Kind.FLAG: lambda value: "true" if value else "false",
    Kind.COUNT: "{:d}".format,
    Kind.MONEY: lambda value: _fixed(*value.as_integer_ratio(), 1, 2),
    Kind.DECIMAL: _decimal,
    Kind.TINY: lambda value: f"{float(value):.3e}",
}
