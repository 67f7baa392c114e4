"""Put a sheet's hands in the order in which they were dealt, shoe after shoe."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import polars as pl
from natsort import index_natsorted

from ..limits import LONGEST_SHOE, SHORTEST_SHOE
from .numbering import HandNumbers, counts_hands, numberings_of, repeats, split_at_restarts, steps_within
from .sheet import Sheet, distinct
from .time_anomalies import TimeAnomaly, anomaly_in
from .times import CLEAR_MAJORITY, Times, note_unread_times

_SEAMS = 3  # the breaks in the order that one stretch of rows leaves, when it is moved whole


@dataclass
class Order:
    """An `Order` lists a sheet's rows in some order, with the shoe of each."""

    rows: np.ndarray
    shoes: np.ndarray  # the shoe of each of those rows: 0, 0, 1, 1, 1, 2...

    @classmethod
    def by_appearance(cls, shoes: np.ndarray) -> Order:
        rows = np.argsort(shoes, kind="stable")
        return cls(rows, shoes[rows])

    @property
    def starts(self) -> np.ndarray:
        return np.flatnonzero(np.diff(self.shoes, prepend=-1))

    def sorted_by(self, values: np.ndarray) -> Order:
        """Sort the rows within each shoe. `values` has one item for each row of the sheet."""
        return Order(self.rows[np.lexsort((values[self.rows], self.shoes))], self.shoes)

    def with_shoes_sorted_by(self, values: np.ndarray) -> Order:
        """Sort whole shoes. `values` has one item for each shoe."""
        places = np.argsort(np.argsort(values, kind="stable"))[self.shoes]
        moved = np.argsort(places, kind="stable")
        return Order(self.rows[moved], places[moved])

    def reversed(self) -> Order:
        return Order(self.rows[::-1], self.shoes[-1] - self.shoes[::-1])

    def runs_backwards(self, values: np.ndarray) -> bool:
        steps = steps_within(values[self.rows], self.shoes)
        return bool(np.sum(steps < 0) > CLEAR_MAJORITY * np.sum(steps > 0))

    def falls(self, values: np.ndarray) -> bool:
        """Return whether `values` ever goes down within a shoe."""
        return bool((steps_within(values[self.rows], self.shoes) < 0).any())


def order_of(sheet: Sheet, shoe_names: pl.Series | None, taken: list[int], times: Times | None) -> Order:
    """Return the order of dealing, and add notes on what was moved.

    A hand's own number decides. Without one its time does, and without that, any id.
    """
    names, shoes = ([], np.zeros(sheet.cells.height, np.int32)) if shoe_names is None else distinct(shoe_names)
    given = Order.by_appearance(shoes)
    numberings = numberings_of(sheet, taken)
    anomaly = anomaly_in(times) if times else None
    has_names = len(names) > 1
    numbered = ((one, order) for one in numberings if (order := _by_number(given, one, has_names)))
    numbering, order = next(numbered, (None, given))
    by: list[int] = []
    overrules_times = False
    if numbering and (numbering.is_named or times is None or not times.tell_hands_apart):
        if not np.array_equal(order.rows, given.rows):
            by = [numbering.column]
            order = _with_shoes_by_name(order, given, shoes, [name for name, _ in names])
        elif times and all(order.runs_backwards(seconds) for seconds in times.readings):
            note_kept(sheet, f"the times in {sheet.titles(times.columns)} run backwards, but the hand numbers do not")
    elif times:
        order = _order_despite(anomaly, given, times) if anomaly else _by_time(sheet, given, times)
        overrules_times = bool(anomaly) and all(order.falls(seconds) for seconds in times.readings)
        by = [] if np.array_equal(order.rows, given.rows) else times.columns
        numbering, order = _split_by_any(order, numberings, has_names)
    order = _with_split_shoes_in_place(order, given)
    if times and times.has_dates:
        ordered = _with_shoes_by_time(order, times)
        if not np.array_equal(ordered.rows, order.rows):
            order, by, overrules_times = (order, by, True) if anomaly else (ordered, by or times.columns, False)
    if by:
        sheet.notes.append(
            f"{sheet.source}: the hands are not in order in the file, and are put in the order of {sheet.titles(by)}."
        )
    if times and anomaly and overrules_times:
        problem = f"the times in {sheet.titles(times.columns)} are out of order here, but {anomaly.cause}."
        done = "Nothing is moved for that" if by else "The file's order is kept"
        fix = "if that is wrong, sort the file or correct the times."
        sheet.notes.append(f"{sheet.place(anomaly.row)}: {problem} {done}; {fix}")
    note_unread_times(sheet, times, taken, is_moved=bool(by))
    _say_what_numbers_show(sheet, order, given, numbering, numberings)
    return order


def _order_despite(anomaly: TimeAnomaly, given: Order, times: Times) -> Order:
    """Return the file's own order, from its oldest end, in spite of an anomaly in its times."""
    is_reversed = anomaly.is_newest_first and all(given.runs_backwards(seconds) for seconds in times.readings)
    return given.reversed() if is_reversed else given


def _with_split_shoes_in_place(order: Order, given: Order) -> Order:
    """Put shoes that were gathered under a shared name, and then split, back in their places in the file."""
    if order.shoes[-1] == given.shoes[-1]:
        return order
    firsts = order.rows[order.starts]
    is_reversed = order.rows[0] > order.rows[-1] and order.runs_backwards(np.arange(len(order.rows)))
    is_unsorted = firsts[0] == 0 or is_reversed
    return order.with_shoes_sorted_by(-firsts if is_reversed else firsts) if is_unsorted else order


def _by_number(given: Order, numbering: HandNumbers, has_names: bool) -> Order | None:
    """Return the order of these numbers, or None if they do not count hands, as random ids do not."""
    numbers = numbering.numbers
    order = given.reversed() if given.runs_backwards(numbers) else given
    if not order.falls(numbers):
        is_telling = numbering.is_named or bool(np.all(steps_within(numbers[order.rows], order.shoes) > 0))
        return order if is_telling and len(np.unique(numbers)) > 1 else None
    order = Order(order.rows, split_at_restarts(numbers[order.rows], order.shoes, has_names))
    if order.falls(numbers):
        keys = numbers.copy()
        keys[order.rows[_is_mistyped(order, numbers)[order.shoes]]] = 0  # so that shoe keeps the file's order
        order = order.sorted_by(keys)
    return order if counts_hands(numbers[order.rows], order.shoes) else None


def _is_mistyped(order: Order, numbers: np.ndarray) -> np.ndarray:
    """Return, for each shoe, whether a number comes twice or sorting would mend no step, as with 40, 411, 42."""

    def steps_of_one(rows: np.ndarray) -> np.ndarray:
        counts = (np.diff(numbers[rows], prepend=0) == 1) & (np.diff(order.shoes, prepend=-1) == 0)
        return np.bincount(order.shoes, counts)

    is_doubled = np.bincount(order.shoes, repeats(numbers[order.rows], order.shoes)) > 0
    return np.asarray(is_doubled | (steps_of_one(order.sorted_by(numbers).rows) <= steps_of_one(order.rows)))


def _split_by_any(order: Order, numberings: list[HandNumbers], has_names: bool) -> tuple[HandNumbers | None, Order]:
    for numbering in numberings:
        numbers = numbering.numbers[order.rows]
        if counts_hands(numbers, order.shoes):
            return numbering, Order(order.rows, split_at_restarts(numbers, order.shoes, has_names))
    return None, order


def _with_shoes_by_name(order: Order, given: Order, shoes: np.ndarray, names: list[str]) -> Order:
    """Sort the shoes by name if the rows were reversed, shuffled or sorted as text, since the shoes may be too."""
    if len(names) < 2:
        return order
    ranks = np.argsort(index_natsorted(names))
    is_reversed = shoes[order.rows[0]] != shoes[given.rows[0]]
    is_mixed = bool((np.diff(shoes) < 0).any()) and np.mean(order.rows != given.rows) > 0.5
    rises = bool((np.diff(ranks) > 0).all())  # so only the hands within each shoe can have run backwards
    is_by_name = rises if is_reversed else (is_mixed or names == sorted(names))
    return order.with_shoes_sorted_by(ranks[shoes[order.rows[order.starts]]]) if is_by_name else order


def _by_time(sheet: Sheet, given: Order, times: Times) -> Order:
    if not all(given.falls(seconds) for seconds in times.readings):
        return given
    orders = []
    for seconds in times.readings:
        is_reversed = given.runs_backwards(seconds)
        if not (is_reversed or times.has_dates or np.bincount(given.shoes).max() <= LONGEST_SHOE):
            note_kept(sheet, f"the times in {sheet.titles(times.columns)} are out of order, but have no dates")
            return given
        order = given.reversed() if is_reversed else given
        if not is_reversed and _has_overlaps(order, seconds):
            note_kept(
                sheet, f"the times in {sheet.titles(times.columns)} go back and overlap, as when a clock is reset"
            )
            return given
        orders.append(order if is_reversed and not times.has_dates else order.sorted_by(seconds))
    if all(np.array_equal(order.rows, orders[0].rows) for order in orders):
        return orders[0]
    problem = f"the dates in {sheet.titles(times.columns)} are out of order, and may have the day or the month first"
    note_kept(sheet, problem)
    return given


def _has_overlaps(order: Order, seconds: np.ndarray) -> bool:
    """Return whether the times rise in long stretches, which sorting would shuffle into one another."""
    falls = np.sum(steps_within(seconds[order.rows], order.shoes) < 0)
    places = np.lexsort((seconds[order.rows], order.shoes))
    seams = np.sum(steps_within(places, order.shoes) != 1)
    return bool(falls * SHORTEST_SHOE < len(places) and seams > _SEAMS * falls)


def _with_shoes_by_time(order: Order, times: Times) -> Order:
    firsts = [seconds[order.rows[order.starts]] for seconds in times.readings]
    ranks = [np.argsort(seconds, kind="stable") for seconds in firsts]
    return order.with_shoes_sorted_by(firsts[0]) if all(np.array_equal(one, ranks[0]) for one in ranks) else order


def note_kept(sheet: Sheet, problem: str) -> None:
    sheet.notes.append(f"{sheet.source}: {problem}. The file's order is kept; if that is wrong, sort the file.")


def _say_what_numbers_show(
    sheet: Sheet, order: Order, given: Order, used: HandNumbers | None, numberings: list[HandNumbers]
) -> None:
    if used and order.shoes[-1] > given.shoes[-1]:
        said = f"a new shoe wherever {sheet.title(used.column)} starts again"
        sheet.how.append(said)
        if given.shoes[-1]:
            sheet.notes.append(f"{sheet.source}: some shoes share a name, so there is {said}.")
    shown = used or next(iter(numberings), None)
    if shown is None or not shown.is_named:
        return
    numbers = shown.numbers[order.rows]
    if (steps_within(numbers, order.shoes) > 0).all():
        return
    is_written = sheet.column(shown.column).is_not_null().to_numpy()[order.rows]
    twice = np.flatnonzero(repeats(numbers, order.shoes) & is_written)
    if len(twice):
        fix = "Every row is kept. If these are different shoes, give each its own name in a shoe column."
        sheet.notes.append(
            f"{sheet.place(order.rows[twice[0]])}: hand {numbers[twice[0]]} comes twice in one shoe. {fix}"
        )
    elif used and order.falls(shown.numbers):
        at = np.flatnonzero((np.diff(numbers) < 0) & (np.diff(order.shoes) == 0))[0]
        problem = f"hand {numbers[at]} comes before hand {numbers[at + 1]}, and a number may be mistyped."
        fix = "Both keep their places; if that is wrong, move the row."
        sheet.notes.append(f"{sheet.place(order.rows[at])}: {problem} {fix}")
    elif not used and order.falls(shown.numbers) and np.array_equal(order.rows, given.rows):
        note_kept(sheet, f"the numbers in {sheet.title(shown.column)} are out of order, but do not count hands")
