"""Find when each hand was dealt, where a sheet says so."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import polars as pl

from ..hands import listed
from ..names import ends_as_a_time
from .dates import CLOCK, DAY, NO_DATE, are_few, mostly, readings_of, tidy
from .sheet import Sheet

CLEAR_MAJORITY = 4  # steps one way, for each step the other way
_EARLIEST_STAMP = 1e9  # seconds since 1970; a smaller number is a duration or a count
_SERIALS = (32_874, 73_051)  # a spreadsheet's numbers for the days from 1990 to 2100
_SEARCHED = 20  # columns
_NO_YEAR = r"^(\d\d?)[-/](\d\d?)( |$)"
_LEAP_YEAR = 2000
_HOUR = 3600


@dataclass
class Times:
    """`Times` holds the time of each row, in every way that it can be read."""

    columns: list[int]
    readings: list[np.ndarray]  # seconds for each row; two where 03/04 may be March or April
    has_dates: bool
    strays: np.ndarray  # rows whose time cannot be read
    clock_period: int = 0  # seconds after which the clock may start again under one date

    @property
    def tell_hands_apart(self) -> bool:
        """Return whether most rows differ in time from the one before, which dates alone do not."""
        return bool(2 * np.count_nonzero(np.diff(self.readings[0], prepend=0)) > len(self.readings[0]))


def times_of(sheet: Sheet) -> Times | None:
    """Return the times from one column, or from a date and a time of day, or None if there are none.

    A blank or unreadable cell takes the time of the row above.
    """
    named = _named(sheet) or [at for at, name in enumerate(sheet.names[:_SEARCHED]) if not name]
    texts = {at: tidy(sheet.column(at)) for at in named if sheet.names[at] or _looks_like_times(sheet, at)}
    clocks = [at for at, text in texts.items() if mostly(text, rf"^{CLOCK}(?:$|[Z+-])")]
    dated = [at for at in texts if at not in clocks]
    dated.sort(key=lambda at: not mostly(texts[at], r":|^\d{10}|^\d{5}\.\d"))
    for at in dated:
        if found := clocks and _written([at, clocks[0]], texts[at] + " " + texts[clocks[0]]):
            return found
        if found := _counted(at, texts[at]) or _written([at], texts[at]):
            return found
    return _written(clocks[:1], f"{NO_DATE} " + texts[clocks[0]], period=DAY) if clocks else None


def _named(sheet: Sheet) -> list[int]:
    return sheet.with_role("time") or [at for at, name in enumerate(sheet.names) if ends_as_a_time(name)]


def _looks_like_times(sheet: Sheet, at: int) -> bool:
    return any(":" in text for text in sheet.sample(at))


def _counted(at: int, texts: pl.Series) -> Times | None:
    """Read a column of seconds since 1970, or of a spreadsheet's day numbers."""
    numbers = texts.cast(pl.Float64, strict=False)
    stamps = numbers.set(~(numbers.is_finite() & (numbers >= _EARLIEST_STAMP)).fill_null(False), None)
    if are_few(stamps.null_count(), len(texts)):
        return _filled([at], [stamps])
    days = numbers.set(~numbers.is_between(*_SERIALS).fill_null(False), None)
    steps = days.drop_nulls().diff()
    fewer, more = sorted([(steps < 0).sum(), (steps > 0).sum()])
    is_steady = fewer <= 1 or more > CLEAR_MAJORITY * fewer  # as durations are not
    return _filled([at], [(days * DAY).round()]) if is_steady and are_few(days.null_count(), len(texts)) else None


def _written(columns: list[int], texts: pl.Series, period: int = 0) -> Times | None:
    """Read times written as text. Those without a day, or without a year, start again after `period` seconds."""
    if mostly(texts, _NO_YEAR):
        texts, period = texts.str.replace(_NO_YEAR, f"${{1}}-${{2}}-{_LEAP_YEAR}${{3}}"), 366 * DAY
    if not (readings := readings_of(texts)):
        return None
    times = _filled(columns, readings)
    if not mostly(texts, r":\d\d(?:\.\d+)? ?[Z+-]"):  # a time with its zone is a machine's
        hours = times.readings[0] % DAY // _HOUR
        has_twelve_hours = hours.min() >= 1 and hours.max() <= 12 and not mostly(texts, "(?i)[ap]m$")
        times.clock_period = DAY // 2 if has_twelve_hours else DAY
    if period:
        times.readings = [np.unwrap(seconds, period=period) for seconds in times.readings]
        times.has_dates = False
    return times


def _filled(columns: list[int], readings: list[pl.Series]) -> Times:
    filled = [one.fill_null(strategy="forward").fill_null(strategy="backward").to_numpy() for one in readings]
    return Times(columns, filled, has_dates=True, strays=readings[0].is_null().arg_true().to_numpy())


def note_unread_times(sheet: Sheet, times: Times | None, taken: list[int], is_moved: bool) -> None:
    """Add notes on times that cannot be read. `taken` are the columns that are read as something else."""
    if times and len(times.strays):
        problem = f"{len(times.strays):,} time(s) in {sheet.titles(times.columns)} cannot be read"
        rows = f"{sheet.grid.unit} {listed(sheet.numbers[times.strays])}"
        sheet.notes.append(f"{sheet.source}: {problem}, and are taken to be that of the one above: {rows}")
    if is_moved or (times and times.tell_hands_apart):
        return
    read = [*taken, *(times.columns if times else [])]
    for at in _named(sheet):
        if at not in read and _may_hide_disorder(sheet.column(at).drop_nulls()):
            problem = f"{sheet.title(at)} cannot be read as times, so the file's order is kept."
            fix = "If the oldest hand is not first, sort the file, or write times as 2030-12-31 23:59:00."
            sheet.notes.append(f"{sheet.source}: {problem} {fix}")
            return


def _may_hide_disorder(texts: pl.Series) -> bool:
    """Return whether unread times may be out of order. One value throughout is not, nor are rising whole numbers."""
    numbers = texts.cast(pl.Int64, strict=False)
    return texts.n_unique() > 1 and (numbers.has_nulls() or not numbers.is_sorted())
