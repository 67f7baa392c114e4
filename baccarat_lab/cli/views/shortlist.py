"""Show as many rows of a table as leave the whole answer on one screen."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from .. import terminal

_MOST_LINES = 26  # which leaves room in 30 for notes
_FEWEST_ROWS = 2


def show_fitted(show: Callable[[int], None], rows: int) -> None:
    """Call `show` with the most rows that fit."""
    show(most_that_fit(show, min(rows, _MOST_LINES), _FEWEST_ROWS, _MOST_LINES))


def most_that_fit(show: Callable[[int], None], most: int, fewest: int, lines: int) -> int:
    """Return how many rows `show` can print in so many `lines`, counting down from `most` to `fewest`."""
    while most > fewest and terminal.count_lines(partial(show, most)) > lines:
        most -= 1
    return most
