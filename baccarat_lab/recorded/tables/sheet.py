"""View a grid as a table of named columns, without its titles, blank rows and totals."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import dropwhile, islice, zip_longest

import numpy as np
import polars as pl

from ...errors import quote
from ..grid import Grid, Records, Row, tidy
from ..hands import NoHands
from ..labels import Labels
from ..limits import check_table
from ..lines import SHOE_CAPTION, title_note, totals_note
from ..names import TOTALS_WORDS, role_of
from ..options import Options
from ..outline import Outline, holds_hands

SEARCHED = 20  # columns, where any of them could hold what is looked for
_ROWS_AT_ONCE = 10_000
_SAMPLE = 500  # cells of a column
_LONGEST_SAMPLED = 200  # characters of a cell


@dataclass
class Sheet:
    """A `Sheet` is a grid read as a table. Its `names`, `cells` and `numbers` are as in `Records`."""

    grid: Grid
    options: Options
    names: list[str]
    cells: pl.DataFrame
    numbers: np.ndarray
    how: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.source = self.grid.source
        self.roles = [role_of(name) for name in self.names]

    def column(self, at: int) -> pl.Series:
        return self.cells.to_series(at)

    def with_role(self, *roles: str) -> list[int]:
        return [at for at, role in enumerate(self.roles) if role in roles]

    def sample(self, at: int) -> list[str]:
        filled = self.column(at).drop_nulls()
        return [text[:_LONGEST_SAMPLED] for text in filled.gather_every(max(1, len(filled) // _SAMPLE))]

    def blank_rows(self) -> np.ndarray:
        """Return a mask of the empty rows. Only a grid of records keeps such rows."""
        return self.cells.select(pl.all_horizontal(pl.all().is_null())).to_series().to_numpy()

    def place(self, row: int) -> str:
        return self.grid.place(int(self.numbers[row]))

    def option_for(self, at: int) -> str:
        """Return what an option such as `--column` must call this column."""
        return self.names[at] if self._has_own_name(at) else str(self.grid.left + at + 1)

    def title(self, at: int) -> str:
        return f"column {quote(self.names[at]) if self._has_own_name(at) else self.option_for(at)}"

    def titles(self, columns: list[int]) -> str:
        return " and ".join(map(self.title, columns))

    def only(self, rows: np.ndarray) -> Sheet:
        """Return the sheet with only the rows in this mask."""
        return self if rows.all() else replace(self, cells=self.cells.filter(rows), numbers=self.numbers[rows])

    def with_column(self, name: str, values: pl.Series) -> Sheet:
        cells = self.cells.with_columns(values.cast(pl.String).alias(str(self.cells.width)))
        return replace(self, names=[*self.names, name], cells=cells)

    def _has_own_name(self, at: int) -> bool:
        return bool(self.names[at]) and self.names.count(self.names[at]) == 1


def sheet_of(grid: Grid, outline: Outline, options: Options) -> Sheet:
    sheet = Sheet(grid, options, *grid.records) if grid.records else _of_rows(grid, outline, options)
    if not sheet.cells.height:
        raise NoHands(f"{grid.source} has a header but no hands.", "Add a row for each hand.", about=grid.source)
    return _without_totals(sheet if grid.records else _with_captions_as_a_column(sheet), options.labels)


def _of_rows(grid: Grid, outline: Outline, options: Options) -> Sheet:
    start = outline.start or 0
    titles = grid.head[: start if outline.header is None else outline.header]
    header = [] if outline.header is None else grid.head[outline.header][1]
    check_table(grid.source, 0, len(header))
    above = grid.head[start - 1][0] if start else 0
    check_table(grid.source, grid.lines - above, 1)
    sheet = Sheet(grid, options, *_records(grid.source, header, dropwhile(lambda row: row[0] <= above, grid.rows())))
    for number, cells in titles:
        (sheet.notes if holds_hands(cells, options.labels) else sheet.how).append(title_note(grid, number, cells))
    filled = pl.sum_horizontal(pl.all().is_not_null())
    is_comment = pl.col("0").str.starts_with("# ").fill_null(False) & (filled == 1)
    is_rule = pl.sum_horizontal(pl.all().str.contains(r"^:?[-=+]{3,}:?$")) == filled  # as under a Markdown header
    return sheet.only(sheet.cells.select(~is_comment & ~is_rule).to_series().to_numpy())


def _with_captions_as_a_column(sheet: Sheet) -> Sheet:
    """Make a shoe column from rows such as `Shoe 2` that divide the hands, unless there is one already."""
    if "shoe" in sheet.roles:
        return sheet
    is_alone = pl.sum_horizontal(pl.all().is_not_null()) == 1
    reads_so = pl.coalesce(pl.all()).str.contains(f"(?i)^(?:{SHOE_CAPTION})$")
    is_caption = sheet.cells.select(is_alone & reads_so).to_series()
    if not 0 < is_caption.sum() < len(is_caption):
        return sheet
    return sheet.with_column("shoe (by caption)", is_caption.cum_sum()).only(~is_caption.to_numpy())


def _records(source: str, header: list[str], rows: Iterator[Row]) -> Records:
    frames = [pl.DataFrame(schema={str(at): pl.String for at in range(max(1, len(header)))})]
    numbers = [np.zeros(0, np.int32)]
    height, width = 0, frames[0].width
    while chunk := list(islice(rows, _ROWS_AT_ONCE)):
        numbered, lines = zip(*chunk, strict=True)
        height += sum(map(any, lines))
        width = max(width, *map(len, lines))
        check_table(source, height, width)
        if columns := [pl.Series(str(at), cells, pl.String) for at, cells in enumerate(zip_longest(*lines))]:
            frame = tidy(pl.DataFrame(columns))
            is_filled = frame.select(pl.any_horizontal(pl.all().is_not_null())).to_series()
            frames.append(frame.filter(is_filled))
            numbers.append(np.array(numbered, np.int32)[is_filled.to_numpy()])
    cells = pl.concat(frames, how="diagonal")
    names = [" ".join(name.split()) for name in header] + [""] * (cells.width - len(header))
    return Records(names, cells, np.concatenate(numbers))


def _without_totals(sheet: Sheet, labels: Labels) -> Sheet:
    """Drop each row that opens with a word such as `Total`, unless it records a winner."""
    opens_so = sheet.cells.select(pl.coalesce(pl.all()).str.contains(TOTALS_WORDS).fill_null(False)).to_series()
    if not 0 < 2 * opens_so.sum() <= len(opens_so):
        return sheet
    rows = np.flatnonzero(opens_so.to_numpy())
    has_winner = [any(map(labels.winner, filter(None, cells))) for cells in sheet.cells[rows].iter_rows()]
    rows = rows[~np.array(has_winner)]
    if len(rows):
        sheet.notes.append(totals_note(sheet.grid, sheet.numbers[rows].tolist()))
    return sheet.only(~np.isin(np.arange(len(opens_so)), rows))


def distinct(texts: pl.Series) -> tuple[list[tuple[str, int]], np.ndarray]:
    """Return each distinct text, "" for a blank, with its first row, in order; and each row's index among them."""
    filled = texts.fill_null("")
    first = filled.arg_unique()
    found = filled.gather(first)
    places = filled.replace_strict(found, pl.int_range(len(found), eager=True, dtype=pl.Int32)).to_numpy()
    return list(zip(found, first, strict=True)), places
