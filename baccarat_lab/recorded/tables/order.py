"""Put a sheet's rows in the order in which they were dealt, or ask where its columns leave that open."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import polars as pl
from natsort import index_natsorted

from ...errors import DataError
from ..doubt import Doubt, order_doubt
from ..limits import SHORTEST_SHOE
from ..names import bare
from .dates import DAY
from .numbering import HandNumbers, are_cards_left, counts_hands, counts_in_shoes, split_at_restarts, steps_within
from .sheet import SEARCHED, Sheet
from .times import Times, numbers_in, time_columns, times_in, trend

_CLEAR_MAJORITY = 4  # steps one way, for each step the other way
_FEWEST_STEPS = 6  # for numbers that never rise to be no accident
_SAMPLE = 500  # shoes
_FALLS_IN_PLAY = re.compile("left|remain|balance|bank|cash|chips|money|funds|profit|^net|^pn?l|stake|amount|bet|unit")


class Order(NamedTuple):
    """An `Order` lists a sheet's rows in some order, with the shoe of each."""

    rows: np.ndarray
    shoes: np.ndarray  # the shoe of each of those rows: 0, 0, 1, 1, 1, 2...

    @property
    def starts(self) -> np.ndarray:
        return np.flatnonzero(np.diff(self.shoes, prepend=-1))

    def steps(self, values: np.ndarray) -> np.ndarray:
        """Return the changes in `values` within the shoes. It has one item for each row of the sheet."""
        return steps_within(values[self.rows], self.shoes)

    def with_shoes_sorted_by(self, values: np.ndarray) -> Order:
        """Sort whole shoes. `values` has one item for each shoe."""
        if (np.diff(values) >= 0).all():
            return self
        places = np.argsort(np.argsort(values, kind="stable"))[self.shoes]
        moved = np.argsort(places, kind="stable")
        return Order(self.rows[moved], places[moved])


@dataclass
class Clues:
    """`Clues` holds what a sheet shows of each row's shoe and place. `shoes` has each row's index in `names`."""

    sheet: Sheet
    taken: list[int]  # the columns of results and shoes
    names: list[str]
    shoes: np.ndarray
    numberings: list[HandNumbers]
    times: Times | None

    def in_file_order(self, step: int = 1) -> Order:
        """Return the rows from the top, or with -1 from the bottom, with a new shoe wherever their count restarts."""
        rows = np.argsort(self.shoes, kind="stable")[::step]
        return self.divided(Order(rows, self.shoes[rows] if step == 1 else self.shoes.max() - self.shoes[rows]), step)

    def divided(self, order: Order, step: int = 1) -> Order:
        for _, by_row, is_named in self.numberings:
            numbers = by_row[order.rows]
            if is_named and not self.names and counts_hands(-numbers, order.shoes):  # they count down
                return Order(order.rows, np.cumsum(np.diff(numbers, prepend=numbers[0]) >= SHORTEST_SHOE))
            if counts_hands(numbers, order.shoes):
                split = Order(order.rows, split_at_restarts(numbers, order.shoes, len(self.names) > 1))
                is_same = split.shoes[-1] == order.shoes[-1]  # if not, shoes that shared a name go back to their places
                return order if is_same else split.with_shoes_sorted_by(step * split.rows[split.starts])
        return order

    def doubt(self, problem: str, row: int | None = None) -> Doubt:
        place = self.sheet.source if row is None else self.sheet.place(row)
        return order_doubt(problem, place, can_sort=bool(self.times and self.times.has_dates))


def order_of(clues: Clues) -> Order:
    """Return the order of dealing, with a new shoe wherever the hand numbers start again."""
    given, asked = clues.in_file_order(), clues.sheet.options.order
    settled = None if asked else _by_numbers(clues, given)
    times = clues.times or _times_by_any_name(clues, given)
    clues = replace(clues, times=times)
    if asked:
        return _as_asked(clues, given, asked)
    settled = settled or _by_times(clues, given)
    order = settled or given
    way = trend(np.diff(times.seconds[order.rows[order.starts]])) if times and times.has_dates else 0
    if times and (way == -1 or (way is None and not (settled and _trend_of_names(clues) == 1))):
        raise clues.doubt(f"the shoes are not in the order of {clues.sheet.titles(times.columns)}.")
    if not (settled or way) and (problem := _sign_of_newest_first(clues)):
        raise clues.doubt(problem)
    clues.sheet.how += [] if order is given else ["put in the order of its hand numbers or times"]
    return order


def _as_asked(clues: Clues, given: Order, asked: str) -> Order:
    times = clues.times
    if asked == "by_time":
        if not times:
            raise DataError("there are no times to sort by.", "Choose another order.", place=clues.sheet.source)
        order = clues.divided(Order(np.lexsort((times.seconds, clues.shoes)), np.sort(clues.shoes)))
        return order.with_shoes_sorted_by(times.seconds[order.rows[order.starts]])
    if asked == "oldest_first":
        return given
    series = [one.numbers for one in clues.numberings if one.is_named] + ([times.seconds] if times else [])
    if given.shoes[-1] and {trend(given.steps(values)) for values in series} - {0} == {1}:
        return given.with_shoes_sorted_by(-np.arange(given.shoes[-1] + 1))  # only the shoes run backwards
    return clues.in_file_order(-1)


def _by_numbers(clues: Clues, given: Order) -> Order | None:
    """Return the order of the first column that numbers the hands, or None if there is none. Random ids do not."""
    sheet, times = clues.sheet, clues.times
    for one in clues.numberings:
        steps = given.steps(one.numbers)
        is_backwards = np.sum(steps < 0) > _CLEAR_MAJORITY * np.sum(steps > 0)
        order = clues.in_file_order(-1) if is_backwards else given
        steps = order.steps(one.numbers) if is_backwards else steps
        is_unnamed = not bare(sheet.names[one.column]) and 2 * np.sum(steps == 1) > len(steps)
        is_an_id = is_unnamed or sheet.roles[one.column] == "serial"
        # An export counts its rows from the top, whichever way they run, so rising ids prove nothing.
        if not (steps.any() and (one.is_named or (is_an_id and not times and (is_backwards or (steps < 0).any())))):
            continue
        if (steps < 0).any():
            in_order = Order(order.rows[np.lexsort((one.numbers[order.rows], order.shoes))], order.shoes)
            if not counts_hands(one.numbers[in_order.rows], order.shoes):
                continue
            if (in_order.steps(one.numbers) == 1).all():  # shuffled, or sorted as text, as the shoes then may be
                ranks = np.argsort(index_natsorted(clues.names or [""]))[clues.shoes[in_order.rows[in_order.starts]]]
                is_by_name = clues.names == sorted(clues.names) or np.mean(np.diff(clues.shoes) != 0) > 0.3
                return in_order.with_shoes_sorted_by(ranks) if is_by_name else in_order
        later = order.rows[1:][np.diff(order.shoes) == 0]
        is_wrong = (steps < 0) | ((steps == 0) & sheet.column(one.column).is_not_null().to_numpy()[later])
        if is_wrong.any() and np.mean(steps != 0) > 0.5:
            row = int(later[is_wrong.argmax()])
            raise clues.doubt(f"hand {one.numbers[row]} follows hand {one.numbers[row] - steps[is_wrong][0]}.", row)
        if times and trend(order.steps(times.seconds)) == -1:
            raise clues.doubt(f"{sheet.title(one.column)} runs one way, and the times the other.")
        is_only_within = is_backwards and _trend_of_names(clues) == 1
        return order.with_shoes_sorted_by(order.rows[order.starts]) if is_only_within else order
    return None


def _by_times(clues: Clues, given: Order) -> Order | None:
    """Return the order of the times within each shoe, or None if they do not tell it."""
    if not clues.times or (way := trend(steps := given.steps(clues.times.seconds))) == 0:
        return None
    if way is None or (way == -1 and not clues.times.tell_hands_apart):
        row = int(given.rows[1:][np.diff(given.shoes) == 0][np.argmax(steps < 0)])
        raise clues.doubt(f"the time in {clues.sheet.titles(clues.times.columns)} goes back here.", row)
    return given if way == 1 else clues.in_file_order(-1)


def _trend_of_names(clues: Clues) -> int | None:
    """Return the trend of the shoes' numbers, in the order in which they appear, or 0 if they have none."""
    names = clues.names[:_SAMPLE]
    is_numbered = len({re.sub(r"\d+", "", name) for name in names}) == 1
    return trend(np.diff(np.argsort(index_natsorted(names)))) if is_numbered else 0


def _other_columns(clues: Clues) -> Iterator[tuple[int, pl.Series]]:
    """Yield each column that could show the order, whatever its name, with a sample of it."""
    sheet, named = clues.sheet, time_columns(clues.sheet)
    for at in sorted({*range(min(len(sheet.names), SEARCHED)), *named} - {*clues.taken}):
        if at in named or not (_FALLS_IN_PLAY.search(bare(sheet.names[at])) or are_cards_left(sheet, at)):
            yield at, pl.Series(sheet.sample(at), dtype=pl.String)


def _times_by_any_name(clues: Clues, given: Order) -> Times | None:
    """Return times that do not simply rise, if they run one way within the shoes, as the times of edits do not."""
    for at, texts in _other_columns(clues):
        some = times_in({at: texts}) if len(texts) >= SHORTEST_SHOE else None
        if some and some.has_dates and (np.diff(some.seconds) < 0).any():
            times = times_in({at: clues.sheet.column(at)})
            return times if times and trend(given.steps(times.seconds)) is not None else None
    return None


def _sign_of_newest_first(clues: Clues) -> str:
    """Say what suggests that the newest row is first, in a column of any name. Rising times outweigh it."""
    sheet = clues.sheet
    signs = ["the shoes' numbers fall."] if _trend_of_names(clues) == -1 and trend(np.diff(clues.shoes)) else []
    for at, texts in _other_columns(clues):
        times = times_in({at: texts})
        steps = np.diff(times.seconds if times else numbers_in(texts))
        if times and trend(steps) == 1:
            return ""
        is_a_stamp = sheet.roles[at] in ("hand", "serial") or (times and times.seconds.min() > 366 * DAY)
        is_a_count = (steps >= 0).all() and not texts.cast(pl.Float64, strict=False).has_nulls()
        is_telling = is_a_stamp or (len(steps) >= _FEWEST_STEPS and np.sum(steps < 0) > 1)
        if counts_in_shoes(sheet, at, (-1,)) or (is_telling and (steps <= 0).all() and steps.any()):
            signs.append(f"{sheet.title(at)} falls throughout.")
        elif not (times or is_a_count) and at in time_columns(sheet) and texts.n_unique() > 1:
            signs.append(f"{sheet.title(at)} cannot be read as times, or may have the day or the month first.")
    return signs[0] if signs else ""
