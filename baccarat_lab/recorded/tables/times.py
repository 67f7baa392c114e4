"""Find when each hand was dealt, where a sheet says so."""

from __future__ import annotations

import re
from typing import NamedTuple

import numpy as np
import polars as pl

from ..hands import Hands
from ..names import ends_as_a_time
from .dates import DAY, days_and_clock
from .sheet import SEARCHED, Sheet


class Times(NamedTuple):
    """`Times` holds the time of each row, in seconds, and the columns that give it."""

    columns: list[int]
    seconds: np.ndarray
    has_dates: bool

    @property
    def tell_hands_apart(self) -> bool:
        """Return whether the time changes every few rows, which a date alone does not."""
        return bool(3 * np.count_nonzero(np.diff(self.seconds)) >= len(self.seconds))


def trend(steps: np.ndarray) -> int | None:
    """Return 1 if values with these steps only rise, -1 if they only fall, 0 if they stay, and None otherwise."""
    rises, falls = bool((steps > 0).any()), bool((steps < 0).any())
    return None if rises and falls else rises - falls


def numbers_in(texts: pl.Series) -> np.ndarray:
    """Return texts as numbers, or NaN. Those that differ only in their digits, like `#12` and `#9`, give those."""
    numbers = texts.cast(pl.Float64, strict=False)
    if numbers.is_null().all() and texts.str.replace_all(r"\d+", "0").n_unique() == 1:
        numbers = texts.str.replace_all(r"\D", "").cast(pl.Float64, strict=False)
    return numbers.clip(-1e30, 1e30).to_numpy()


def are_falling(names: list[str]) -> bool:
    """Return whether names such as `Shoe 2` or `2030-03-15` have numbers or dates that fall throughout."""
    texts = pl.Series(names, dtype=pl.String)
    readings = days_and_clock(texts)[0] or [numbers_in(texts)] if len(names) > 1 else []
    return {trend(np.diff(numbers)) for numbers in readings} - {None} == {-1}


def in_order_of_time(parts: list[Hands]) -> list[Hands]:
    """Sort the parts by their first hands' dates, unless they are in order with the day or the month first."""
    texts = [part.opening[0].time for part in parts if part.opening and part.opening[0].time]
    readings, clock = days_and_clock(pl.Series(texts)) if len(texts) == len(parts) > 1 else ([], None)
    is_day_first = any(re.match(r"(?:1[3-9]|[23]\d)[-/.]", text) for text in texts)
    starts = [days + (0 if clock is None else clock) for days in readings[is_day_first:]]
    if not starts or any((np.diff(seconds) >= 0).all() for seconds in starts):
        return parts
    return [parts[at] for at in np.argsort(min(starts, key=np.ptp), kind="stable")]


def time_columns(sheet: Sheet) -> list[int]:
    named = sheet.with_role("time") or [at for at, name in enumerate(sheet.names) if ends_as_a_time(name)]
    unnamed = (at for at, name in enumerate(sheet.names[:SEARCHED]) if not name)
    return named or [at for at in unnamed if any(":" in text for text in sheet.sample(at))]


def times_of(sheet: Sheet) -> Times | None:
    return times_in({at: sheet.column(at) for at in time_columns(sheet)})


def times_in(columns: dict[int, pl.Series]) -> Times | None:
    """Return the times in one column, or in a date and a time of day. Return None if they cannot be told."""
    read = {at: days_and_clock(texts) for at, texts in columns.items()}
    clocks = {at: clock for at, (_, clock) in read.items() if clock is not None and clock.any()}
    dated = sorted((at for at in read if read[at][0]), key=lambda at: at not in clocks)
    if not dated:
        return next((Times([at], np.unwrap(clock, period=DAY), False) for at, clock in clocks.items()), None)
    timed = dated[0] if dated[0] in clocks else next(iter(clocks), dated[0])
    readings = read[dated[0]][0]
    if {trend(np.diff(days)) for days in readings} == {1, -1}:
        return None  # 01/02 before 02/01 is in order or backwards, as the month or the day comes first
    days = min(readings, key=lambda days: (trend(np.diff(days)) is None, np.abs(np.diff(days)).sum()))
    return Times([*dict.fromkeys((dated[0], timed))], days + clocks.get(timed, 0), has_dates=True)
