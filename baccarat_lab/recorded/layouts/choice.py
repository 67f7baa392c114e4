"""Choose a grid's layout, and decide what happens when none fits, or several do."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np
import polars as pl

from ...errors import DataError, quote
from ...game import coup
from ...game.bets import Bet
from ..doubt import Doubt, Parts, Reading, order_doubt
from ..grid import HEAD_ROWS, Grid
from ..hands import Hands, NoHands
from ..labels import WINNERS_ALONE
from ..limits import LONGEST_SHOE
from ..lines import DATE
from ..options import Options
from ..tables.times import times_in, trend
from . import bead_plate, big_road, hand_rows, run_lengths, shoe_blocks, shoe_columns, shoe_rows
from .view import Fit, GridView

LAYOUTS = {  # each one's module, and what messages call it
    "hand_rows": (hand_rows, "a hand a row"),
    "shoe_rows": (shoe_rows, "a shoe a row"),
    "shoe_columns": (shoe_columns, "a shoe a column"),
    "shoe_blocks": (shoe_blocks, "shoes with empty lines between them"),
    "bead_plate": (bead_plate, "a bead plate"),
    "big_road": (big_road, "a Big Road"),
    "run_lengths": (run_lengths, "run lengths"),
}
_WITH_COLUMNS = ("hand_rows", "shoe_rows", "shoe_blocks")  # to which `column` and `shoe_column` can apply
_FEWEST_STREAKS = 4
_MOST_LABELS = 6
_TOO_MANY_REPEATS = 10  # of one decision by the next, with never a change: fair cards do that once in a thousand
_SAYS_NEWEST_FIRST = re.compile("(?i)(?:newest|latest|recent) (?:first|(?:on|at the) top)")
_SHOE_NUMBER = re.compile(r"(?i)\W*(?:(?:shoe|sko|sabot|zapato|sapato|靴)\D{0,9}(\d{1,9})|(\d{1,9})[.:)]?\s+\D)")


def read_grid(grid: Grid, options: Options) -> Parts:
    options = replace(options, **grid.overrides)
    if not grid.head:
        fix = "It should hold a shoe a line, such as BPBBT, or a hand a row."
        raise NoHands(f"{grid.source} is empty.", fix, about=grid.source)
    view = GridView(grid, options)
    chosen = options.layout or _only_fit(view)
    if view.names_a_column and chosen not in _WITH_COLUMNS:
        problem = f"the layout {chosen} has no column of winners or of shoes to name."
        raise DataError(problem, "Leave out either the layout or the column.", place=grid.source)
    hands: Hands = LAYOUTS[chosen][0].read(view)
    if options.order == "newest_first" and chosen in ("bead_plate", "big_road"):
        hands.reverse(within_shoes=False)
    if not options.layout and chosen == "shoe_rows" and _are_streaks(hands):
        question = "one side wins every hand of each row, which fair shoes all but never do. Is each row a streak?"
        readings = [Reading("layout", "run_lengths", "a streak a row"), shoe_rows.A_SHOE_A_ROW]
        raise Doubt(question, readings, "Otherwise write each shoe as one line.", place=grid.source)
    if options.order == "by_time" and not view.columns:
        raise DataError("there is no column of times to sort by.", "Choose another order.", place=grid.source)
    if not options.order and _SAYS_NEWEST_FIRST.search(" ".join(grid.head[0][1][:5])[:200]):
        raise order_doubt("its title speaks of the newest hands.", grid.source)
    if not options.order and chosen in _WITH_COLUMNS and not (view.columns and view.header):
        _check_captions_rise(view)
    hands.how += grid.how
    return {grid.source: hands}


def _are_streaks(hands: Hands) -> bool:
    """Return whether the side never changes within the first shoes, though it does between them."""
    ends = np.cumsum(hands.lengths[:HEAD_ROWS]).clip(max=HEAD_ROWS * LONGEST_SHOE)
    shoes = np.split(coup.winners_of(hands.coups[: ends[-1]]), ends[:-1])
    streaks = [sides for shoe in shoes if len(sides := shoe[shoe != Bet.TIE])]
    changes = sum(one[0] != other[0] for one, other in pairwise(streaks))
    repeats = sum(len(sides) - 1 for sides in streaks)
    return changes >= _FEWEST_STREAKS and repeats >= _TOO_MANY_REPEATS and not any(map(np.ptp, streaks))


def _check_captions_rise(view: GridView) -> None:
    """Ask about the dates or the shoes' numbers that open the first lines, if they fall."""
    starts = [" ".join(cell[:60] for cell in cells[:5]) for _, cells in view.grid.head]
    dates = [date[0] for start in starts if (date := re.search(DATE, start))]
    times = times_in({0: pl.Series(dates)}) if len(dates) > 1 and not view.columns else None
    way = trend(np.diff(times.seconds)) if times else 0
    found = [] if view.labels.has_digits else filter(None, map(_SHOE_NUMBER.match, starts))
    numbers = [int(one[1] or one[2]) for one in found if one[1] or not view.columns]
    if way in (-1, None) or (way == 0 and trend(np.diff(numbers)) == -1):
        raise order_doubt("the shoes' dates or numbers do not rise.", view.grid.source)


def _only_fit(view: GridView) -> str:
    """Return the layout that fits best, or ask if several fit well."""
    tried = _WITH_COLUMNS if view.names_a_column else LAYOUTS
    fits = {name: module.fit(view) for name, (module, _) in LAYOUTS.items() if name in tried}
    readings = [Reading("layout", name, said) for name, (_, said) in LAYOUTS.items() if fits.get(name) is Fit.WELL]
    if len(readings) > 1:
        question = f"this could be {' or '.join(one.said for one in readings)}. Which is it?"
        raise Doubt(question, readings, place=view.grid.source)
    if not any(fits.values()):
        raise _nothing_fits(view.grid)
    return max(fits, key=fits.__getitem__)


def _nothing_fits(grid: Grid) -> NoHands:
    number, cells = grid.head[min(1, len(grid.head) - 1)]
    found = f"{grid.unit} {number} is {quote(' '.join(cells[:20]).strip())}"
    text = " ".join(cell[:200] for _, row in grid.head[1:] for cell in row[:20])
    words = {*re.findall(r"[^\W\d]+|[^\w\s]", text)}
    fix = WINNERS_ALONE
    if not words and re.search(r"\d", text):
        fix = "If a column's digits are the winners, give its number with --column, and their meaning with --codes."
    elif len(words) <= _MOST_LABELS:
        fix += " If the sides have other labels, say what they mean with --codes."
    return NoHands(f"no winners such as B, P and T were found ({found}).", fix, place=grid.source)
