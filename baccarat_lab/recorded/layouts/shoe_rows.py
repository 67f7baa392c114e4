"""Read a grid that has a shoe in each row or line."""

from __future__ import annotations

import re
from collections.abc import Iterator

import polars as pl

from ..grid import Row
from ..hands import Hands
from ..lines import DATE, Break, Lines
from ..names import names_a_shoe, role_of
from ..tables.dates import readings_of, tidy
from ..tables.reading import shoe_a_row
from .layout import Fit, GridView, RecordLayout

_FEWEST_NUMBERED = 4
_DATED_WITHIN = 60  # characters from the start of a row


def fit(view: GridView) -> Fit:
    margin = _margin(view)
    if margin is not None:
        return Fit.AS_USUAL if "shoe" in map(role_of, view.header[:margin]) else Fit.WELL
    if view.outline.is_table:
        return Fit.AS_USUAL if view.columns and view.columns.holds_runs else Fit.NO
    if not view.outline.is_lines or view.is_a_hand_a_line:
        return Fit.NO
    return Fit.POORLY if view.board.with_holes else Fit.AS_USUAL


def _margin(view: GridView) -> int | None:
    """Return how many columns precede the hands, under a header like `shoe, 1, 2, 3` or `shoe, hand 1, hand 2`.

    Return None under any other header.
    """
    if view.names_a_column:
        return None
    numbers = [re.sub(r"\D", "", name) for name in view.header]
    margin = next((at for at, number in enumerate(numbers) if number in ("0", "1")), len(numbers))
    hands = numbers[margin:]
    if len(hands) < _FEWEST_NUMBERED or hands != [str(int(hands[0]) + at) for at in range(len(hands))]:
        return None
    roles = {*map(role_of, view.header[:margin])}
    is_other = names_a_shoe(view.header[margin]) or roles & {"hand", "winner"}
    return None if is_other else margin


def read(view: GridView) -> Hands:
    margin = _margin(view)
    if margin is None and (view.names_a_column or (view.columns and view.columns.holds_runs)):
        sheet, columns = view.table()
        if columns.winner is not None:
            return shoe_a_row(sheet, columns, view.labels)
    lines = Lines(view.grid, view.labels, view.grid.rows() if margin is None else _below_header(view, margin))
    captions: list[int] = []
    hands = lines.hands(_shoes(lines, captions), f"a shoe a {'list' if view.grid.unit == 'list' else 'line'}")
    hands.how = ["a shoe under each caption"] if captions else hands.how
    if not view.options.layout and (gapped := view.board.with_holes):
        problem = "from here, rows have empty cells between their winners. Each row is read across, as a shoe."
        fix = "If this is a Big Road, correct it: its top row must change side in each column, and no row may be empty."
        sure = "--layout shoe_rows confirms the reading."
        hands.notes.append(f"{view.grid.place(gapped.numbers[0])}: {problem} {fix} {sure}")
    if _dates_go_back(view):
        fix = "The file's order is kept; if that is wrong, sort the file."
        hands.notes.append(f"{view.grid.source}: the shoes are not in the order of their dates. {fix}")
    return hands


def _dates_go_back(view: GridView) -> bool:
    """Return whether the dates at the start of the first rows are out of order."""
    starts = (" ".join(cell[:_DATED_WITHIN] for cell in cells[:_DATED_WITHIN]) for _, cells in view.grid.head)
    dates = [date[0] for start in starts if (date := re.search(DATE, start[:_DATED_WITHIN]))]
    readings = readings_of(tidy(pl.Series(dates))) if len(dates) > 1 else []
    return bool(readings) and not any(seconds.drop_nulls().is_sorted() for seconds in readings)


def _below_header(view: GridView, margin: int) -> Iterator[Row]:
    header, _ = view.grid.head[view.outline.header or 0]
    return ((number, cells[margin:]) for number, cells in view.grid.rows() if number > header)


def _shoes(lines: Lines, captions: list[int]) -> Iterator[bytes | bytearray]:
    """Yield each line as a shoe. If a caption comes first, the lines under each caption are one shoe instead."""
    shoe = bytearray()
    seen = 0
    for line in lines:
        if line is Break.CAPTION and (captions or not seen):
            captions.append(seen)
            yield shoe
            shoe = bytearray()
        elif isinstance(line, tuple):
            seen += 1
            if captions:
                shoe += line[1]
            else:
                yield line[1]
    yield shoe


LAYOUT = RecordLayout("shoe_rows", "a shoe a row", fit, read, has_columns=True)
