"""Read a grid that has a shoe in each column."""

from __future__ import annotations

import re
from collections.abc import Iterator

import numpy as np

from ..board import Block, Board, board_of, is_empty, is_numbering
from ..doubt import order_doubt
from ..hands import Hands, hands_in
from ..limits import LONGEST_SHOE, SHORTEST_SHOE
from ..names import names_a_shoe, role_of
from ..tables.times import are_falling, trend
from .view import Fit, GridView

_FEWEST_ROWS = 4
_USUAL_SHOE = 60  # hands; rows as long as this are shoes, whatever their number


def fit(view: GridView) -> Fit:
    blocks = view.board.blocks
    if not blocks or len(blocks[0].columns) < 2:
        return Fit.NO
    headings = [name for name in blocks[0].heading if name.strip()]
    if len(headings) > 1 and all(map(names_a_shoe, headings)):
        return Fit.WELL
    if view.columns or any(role_of(name) in ("winner", "wager") for name in headings):
        return Fit.NO
    if view.header and not all(any(map(str.isdigit, name)) for name in headings):
        return Fit.NO  # columns with names of their own may be a winner and a bet
    return Fit.WELL if view.board.is_all_winners and all(map(_is_shoes, blocks)) else Fit.NO


def _is_shoes(block: Block) -> bool:
    """Return whether a block's columns are as long as shoes, or at least longer than its rows."""
    width = len(block.columns)
    is_tall = _FEWEST_ROWS <= block.height > width and width < SHORTEST_SHOE
    is_long_enough = is_tall or SHORTEST_SHOE <= block.height <= LONGEST_SHOE
    are_rows_shoes = width >= min(_USUAL_SHOE, 2 * block.height) and not block.has_holes
    return not are_rows_shoes and block.has_cells and block.hangs_from_the_top and is_long_enough


def read(view: GridView) -> Hands:
    rows = (row for row in view.grid.rows() if not is_empty(row[1]))  # only a new heading ends the shoes
    board = board_of(view.grid, view.labels, rows)
    shoes = [shoe for block in board.blocks for shoe in _shoes(view, board, block)]
    headings = [name for block in board.blocks for name in block.heading if re.search(r"\d", name)]
    if are_falling(headings) and view.options.order != "oldest_first":
        shoes.reverse()
    return hands_in(view.grid.source, shoes, ["a shoe a column"], board.notes)


def _shoes(view: GridView, board: Board, block: Block) -> Iterator[bytes]:
    """Yield the winners of each column. A column of hand numbers says which way the shoes to its right run."""
    is_reversed = _runs_upwards(view, block.beside)
    for column in block.columns:
        if is_numbering(column):
            is_reversed = _runs_upwards(view, column)
        else:
            yield board.winners(block, column)[:: -1 if is_reversed else 1]


def _runs_upwards(view: GridView, numbers: tuple[str, ...]) -> bool:
    way = trend(np.diff([int(text) for text in numbers if text]))
    if way is None and not view.options.order:
        raise order_doubt("the hand numbers are out of order.", view.grid.source)
    return view.options.order == "newest_first" if view.options.order else way == -1
