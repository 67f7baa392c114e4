"""Define what a layout is given to read, and how it says whether that suits it."""

from __future__ import annotations

from enum import IntEnum
from functools import cached_property
from itertools import islice

from ...errors import DataError
from ..board import Board, board_of, is_ruler
from ..grid import Grid
from ..lines import is_caption, is_comment_or_caption, is_run, words_of
from ..options import NO_COLUMN, Options
from ..outline import Outline, outline_of
from ..tables.columns import Columns, find_columns
from ..tables.sheet import Sheet, sheet_of

_SAMPLE = 2000  # cells of a row, or characters of a line, that decide whether a layout fits
_SAMPLED_ROWS = 400
_MOST_HANDS_ON_A_LINE = 3  # typed together by mistake, among lines of one hand


class Fit(IntEnum):
    """A `Fit` says how well a layout suits a grid."""

    NO = 0
    POORLY = 1  # tried only where nothing fits better, mostly to say what is wrong
    WELL = 2


class GridView:
    """A `GridView` holds a grid with the user's options, and the analyses of it that several layouts share."""

    def __init__(self, grid: Grid, options: Options) -> None:
        self.grid = grid
        self.options = options
        self.labels = options.labels
        self.names_a_column = bool(options.column) or options.shoe_column not in (None, NO_COLUMN)

    @cached_property
    def outline(self) -> Outline:
        return outline_of(self.grid, self.options)

    @cached_property
    def header(self) -> list[str]:
        return [] if self.outline.header is None else self.grid.head[self.outline.header][1]

    @cached_property
    def board(self) -> Board:
        """Return the board of the grid's first rows only."""
        rows = islice(self.grid.rows(), _SAMPLED_ROWS)
        sample = ((number, [cell[:_SAMPLE] for cell in cells[:_SAMPLE]]) for number, cells in rows)
        return board_of(self.grid, self.labels, sample)

    @cached_property
    def is_a_hand_a_line(self) -> bool:
        if not self.outline.is_lines:
            return False
        rows = [cells for _, cells in self.grid.head if is_run(cells, self.labels) and not is_comment_or_caption(cells)]
        sizes = [len(words_of(cells, self.labels)) for cells in rows]
        longer = [size for size in sizes if size > 1]
        return not longer or (4 * len(longer) <= len(sizes) and max(longer) <= _MOST_HANDS_ON_A_LINE)

    @cached_property
    def opens_with_a_caption(self) -> bool:
        return any(is_caption(cells) for _, cells in self.grid.head[: self.outline.start])

    @cached_property
    def _table(self) -> tuple[Sheet, Columns] | DataError:
        try:
            sheet = sheet_of(self.grid, self.outline, self.options)
            return sheet, find_columns(sheet)
        except DataError as fault:
            return fault

    @property
    def columns(self) -> Columns | None:
        """Return the table's columns, or None unless this is a table whose winners can be found."""
        if not self.outline.is_table or self._is_a_numbered_board:
            return None
        return self._table[1] if isinstance(self._table, tuple) else None

    @cached_property
    def _is_a_numbered_board(self) -> bool:
        """Return whether there are only winners, under `1, 2, 3`. A road's longest column is not a winner's column."""
        if self.names_a_column or not is_ruler(self.header):
            return False
        return self.board.is_all_winners and len(self.board.blocks[0].columns) > 1

    def table(self) -> tuple[Sheet, Columns]:
        if isinstance(self._table, DataError):
            raise self._table
        return self._table
