"""Read a grid that has a shoe in each row or line."""

from __future__ import annotations

import re
from itertools import takewhile

from ..doubt import Doubt, Reading
from ..hands import Hands
from ..limits import SHORTEST_SHOE
from ..lines import Lines, shoes_between
from ..names import names_a_shoe, role_of
from ..tables.reading import shoe_a_row
from .view import Fit, GridView

_FEWEST_NUMBERED = 4
A_SHOE_A_ROW = Reading("layout", "shoe_rows", "a shoe a row")


def fit(view: GridView) -> Fit:
    if _hand_columns(view):
        return Fit.WELL
    if view.outline.is_table:
        return Fit.WELL if view.columns and view.columns.holds_runs else Fit.NO
    if not view.outline.is_lines or view.is_a_hand_a_line:
        return Fit.NO
    return Fit.POORLY if view.board.with_holes else Fit.WELL


def _hand_columns(view: GridView) -> slice | None:
    """Return the columns of the hands, if the header is like `shoe, 1, 2, 3` or `shoe, hand 1, hand 2`."""
    if view.names_a_column:
        return None
    numbers = [re.sub(r"\D", "", name) for name in view.header]
    margin = next((at for at, number in enumerate(numbers) if number in ("0", "1")), len(numbers))
    hands = list(takewhile(bool, numbers[margin:]))  # totals or remarks may follow
    if len(hands) < _FEWEST_NUMBERED or hands != [str(int(hands[0]) + at) for at in range(len(hands))]:
        return None
    end = margin + len(hands)
    roles = {*map(role_of, view.header[:margin])} | ({*map(role_of, view.header[end:])} & {"winner"})
    if len(view.grid.head) == 2 and len(hands) >= SHORTEST_SHOE:
        roles.discard("hand")  # it heads the row of numbers
    is_other = names_a_shoe(view.header[margin]) or roles & {"hand", "winner"}
    return None if is_other else slice(margin, end if end < len(numbers) else None)


def read(view: GridView) -> Hands:
    span = _hand_columns(view)
    if span is None and (view.names_a_column or (view.columns and view.columns.holds_runs)):
        sheet, columns = view.table()
        if columns.winner is not None:
            return shoe_a_row(sheet, columns)
    header, _ = view.grid.head[view.outline.header or 0]
    below = ((number, cells[span]) for number, cells in view.grid.rows() if number > header) if span else None
    lines = Lines(view.grid, view.options, below)
    if view.opens_with_a_caption and span is None:
        hands = lines.hands(shoes_between(lines, "caption"), "a shoe under each caption")
    else:
        each = (line for line in lines if isinstance(line, bytes))
        hands = lines.hands(each, f"a shoe a {'list' if view.grid.unit == 'list' else 'line'}")
    if not view.options.layout and (gapped := view.board.with_holes):
        question = "from here, rows have empty cells between their winners. Is each row a shoe?"
        fix = "If this is a Big Road, correct it: its top row must change side in each column, and no row may be empty."
        raise Doubt(question, [A_SHOE_A_ROW], fix, place=view.grid.place(gapped.numbers[0]))
    return hands
