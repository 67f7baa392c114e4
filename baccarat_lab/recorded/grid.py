"""Define what a file of any format becomes: rows of cells, records, or a book of several such grids."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, count, islice
from typing import Any, NamedTuple

import numpy as np
import polars as pl

Row = tuple[int, list[str]]  # its number, as the user would count it, and its cells
HEAD_ROWS = 200  # the number of first rows that decide the layout
_ROWS_AT_ONCE = 50_000


class Records(NamedTuple):
    """`Records` holds rows of text. `cells` has a column for each name, called by its position. A blank is null."""

    names: list[str]
    cells: pl.DataFrame
    numbers: np.ndarray  # each row's number, as the user would count it


@dataclass
class Grid:
    """A `Grid` is one text file, sheet or table. Its `rows` starts again at each call."""

    source: str
    rows: Callable[[], Iterator[Row]]
    records: Records | None = None  # where the format itself names the columns
    unit: str = "row"
    lines: int = 0  # a text file's line count, so that a table with too many is refused unread
    left: int = 0  # empty columns before the first cell
    overrides: dict[str, Any] = field(default_factory=dict)  # of the options: JSON acts on `column` before it is a grid
    how: list[str] = field(default_factory=list)

    @cached_property
    def head(self) -> list[Row]:
        """Return the first filled rows, without their trailing blanks."""
        return [*islice(((number, _trimmed(cells)) for number, cells in self.rows() if is_filled(cells)), HEAD_ROWS)]

    def place(self, number: int) -> str:
        return f"{self.source}, {self.unit} {number}"


@dataclass
class Book:
    """A `Book` is a workbook or a database, whose grids are loaded by name."""

    source: str
    kind: str  # "sheet", where the grids follow one another, or "table"
    names: list[str]
    load: Callable[[str], Grid]
    hidden: dict[str, str]  # those that are read only on request, and what each is


def grid_of_records(source: str, names: list[str], columns: list[pl.Series], lines: list[int] | None = None) -> Grid:
    """Return a grid whose row 0 has the names. The others are numbered from 1, or by their `lines`."""
    cells = tidy(pl.DataFrame([column.alias(str(at)) for at, column in enumerate(columns)]))
    records = Records(names, cells, np.array(lines) if lines else np.arange(1, cells.height + 1))
    return Grid(source, lambda: chain([(0, names)], zip(lines or count(1), cells_of(cells), strict=False)), records)


def is_filled(cells: list[str]) -> bool:
    return any(map(str.strip, cells))


def _trimmed(cells: list[str]) -> list[str]:
    return cells[: next(at for at in range(len(cells), 0, -1) if cells[at - 1].strip())]


def tidy(cells: pl.DataFrame) -> pl.DataFrame:
    return cells.select(pl.all().str.strip_chars().replace("", None))


def cells_of(frame: pl.DataFrame) -> Iterator[list[str]]:
    for part in frame.iter_slices(_ROWS_AT_ONCE):
        yield from map(list, part.fill_null("").iter_rows())
