"""Read a grid that has a hand in each row, line or record."""

from __future__ import annotations

from ..doubt import Doubt, Reading
from ..hands import Hands
from ..lines import Lines, shoes_between
from ..tables.reading import hand_a_row
from .shoe_rows import A_SHOE_A_ROW
from .view import Fit, GridView

_FEWEST_ROWS = 3  # that a table without a header needs, for a column of winners to be no accident


def fit(view: GridView) -> Fit:
    if not view.outline.is_table:
        return Fit.WELL if view.is_a_hand_a_line else Fit.NO
    if view.columns and view.columns.holds_runs:
        return Fit.NO
    return Fit.WELL if view.columns and (view.header or _has_a_full_column(view)) else Fit.POORLY


def _has_a_full_column(view: GridView) -> bool:
    sheet, columns = view.table()
    sample = [] if columns.winner is None else sheet.sample(columns.winner)
    return len(sample) >= min(_FEWEST_ROWS, len(sheet.names)) and 2 * len(sample) > min(sheet.cells.height, 500)


def read(view: GridView) -> Hands:
    if view.outline.is_table or (not view.is_a_hand_a_line and max(len(cells) for _, cells in view.grid.head) > 1):
        return hand_a_row(*view.table())
    lines = Lines(view.grid, view.options)
    hands = lines.hands(shoes_between(lines, "caption"), "a hand a line")
    if len(hands.lengths) > 1:
        hands.how.append("a shoe under each caption")
    elif lines.long_lines and not view.opens_with_a_caption:
        readings = [Reading("layout", "shoe_blocks", "the rows run on"), A_SHOE_A_ROW]
        question = "this holds several results, where most rows hold one. How is it meant?"
        raise Doubt(question, readings, "Otherwise correct it.", place=view.grid.place(lines.long_lines[0]))
    return hands
