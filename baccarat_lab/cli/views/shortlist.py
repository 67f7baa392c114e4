"""Show as many rows of a table as leave the whole answer on one screen."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Callable
from functools import cache, partial

from .. import terminal

_MOST_LINES = 26  # which leaves room in 30 for notes
BEST_AND_WORST = 2  # the fewest rows that a table shows


def show_fitted(show: Callable[[int], None], rows: int) -> None:
    """Call `show` with the most rows that fit."""
    show(most_that_fit(show, min(rows, _MOST_LINES), BEST_AND_WORST, _MOST_LINES))


def most_that_fit(show: Callable[[int], None], most: int, fewest: int, lines: int) -> int:
    """Return how many rows `show` can print in so many `lines`, from `fewest` to `most`."""

    @cache
    def height(rows: int) -> int:
        return terminal.count_lines(partial(show, rows))

    if most <= fewest or height(most) <= lines:  # all the rows may take less room than all but one, with its note
        return most
    likeliest = most
    for _ in range(2):  # if each row takes one line; the first cut may add lines that say what is left out
        likeliest = max(fewest, min(likeliest + lines - height(likeliest), most - 1))
    if height(likeliest) <= lines < height(likeliest + 1):
        return likeliest
    return fewest + bisect(range(fewest + 1, most), lines, key=height)
