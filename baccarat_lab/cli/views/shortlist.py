"""Show as many rows of a table as leave the whole answer on one screen."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from .. import terminal

_MOST_LINES = 26  # which leaves room in 30 for notes
_FEWEST_ROWS = 2


def show_fitted(show: Callable[[int], None], rows: int) -> None:
    """Call `show` with the most rows that fit."""
    most = min(rows, _MOST_LINES)
    while most > _FEWEST_ROWS and terminal.count_lines(partial(show, most)) > _MOST_LINES:
        most -= 1
    show(most)
