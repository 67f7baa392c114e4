"""Read shoes that are divided by empty lines."""

from __future__ import annotations

from itertools import groupby, islice

import numpy as np

from ...game.roads import ROWS
from ..hands import Hands
from ..limits import LONGEST_SHOE
from ..lines import Lines, is_blank, is_caption, is_run, shoes_between, words_of
from ..tables.reading import blocks_of, hand_a_row
from ..tables.totals import closing_rows
from .view import Fit, GridView

_FEWEST_HANDS = 3  # in the usual block; fewer is only loose spacing
_SAMPLED_ROWS = 1000


def fit(view: GridView) -> Fit:
    if view.outline.start is None:
        return Fit.NO
    if view.outline.is_table:
        return Fit.WELL if _has_gaps_between_rows(view) else Fit.NO
    if any(is_caption(cells) for _, cells in view.grid.head):
        return Fit.NO
    rows = (cells for _, cells in islice(view.grid.rows(), _SAMPLED_ROWS))
    groups = [list(group) for blank, group in groupby(rows, is_blank) if not blank]
    if max(map(len, groups), default=0) < 2:
        return Fit.NO
    sizes = ([len(words_of(cells, view.labels)) for cells in group if is_run(cells, view.labels)] for group in groups)
    blocks = list(filter(None, sizes))
    if len(blocks) < 2:
        return Fit.WELL if blocks and _is_one_wrapped_shoe(blocks[0]) and not view.board.with_holes else Fit.NO
    if view.is_a_hand_a_line:
        return Fit.WELL if np.mean([len(block) for block in blocks]) >= _FEWEST_HANDS else Fit.NO
    return Fit.WELL if len(blocks[0]) > 1 and _are_wrapped(blocks) else Fit.NO


def _has_gaps_between_rows(view: GridView) -> bool:
    if not view.columns or view.columns.shoe or view.columns.holds_runs:
        return False
    sheet, columns = view.table()
    blocks = blocks_of(sheet)[~sheet.blank_rows()]
    if columns.winner is not None:
        blocks = blocks[: len(blocks) - closing_rows(sheet, columns.winner)[0]]
    found = len(np.unique(blocks))
    return found > 1 and len(blocks) >= _FEWEST_HANDS * found


def _is_one_wrapped_shoe(sizes: list[int]) -> bool:
    """Return whether lines of these sizes are one shoe, wrapped.

    There must be more lines than a bead plate has rows. They are its columns, or else the last is cut short.
    """
    is_cut = sizes[0] == ROWS or (sizes[0] > ROWS and sizes[-1] < sizes[0])
    return len(sizes) > ROWS and is_cut and _are_wrapped([sizes])


def _are_wrapped(blocks: list[list[int]]) -> bool:
    """Return whether each block is no longer than a shoe, in lines of one width but for its last."""
    widths = {size for block in blocks for size in block[:-1]}
    return len(widths) == 1 and all(sum(block) <= LONGEST_SHOE and block[-1] <= max(widths) for block in blocks)


def read(view: GridView) -> Hands:
    if view.outline.is_table and (view.columns or view.header or view.names_a_column):
        return hand_a_row(*view.table(), blocks=True)
    lines = Lines(view.grid, view.options)
    return lines.hands(shoes_between(lines, "caption", "blank"), "shoes with empty lines between them")
