"""Find times that go back in an otherwise steady file, and so are no reason to sort it."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from .dates import DAY
from .times import CLEAR_MAJORITY, Times

_MOST_MISTYPED = 3  # rows together whose times may be mistyped


@dataclass
class TimeAnomaly:
    """A `TimeAnomaly` is a row at which the time goes back, with the likely cause."""

    row: int
    cause: str
    is_newest_first: bool  # whether the rest of the file runs from newest to oldest


def anomaly_in(times: Times) -> TimeAnomaly | None:
    return next(filter(None, (_anomaly(seconds, times) for seconds in times.readings)), None)


def _anomaly(seconds: np.ndarray, times: Times) -> TimeAnomaly | None:
    steps = np.diff(seconds)
    is_newest_first = bool(np.sum(steps < 0) > max(1, int(np.sum(steps > 0))))
    seconds = seconds[::-1] if is_newest_first else seconds
    falls = np.flatnonzero(np.diff(seconds) < 0)
    if not 0 < (CLEAR_MAJORITY + 1) * len(falls) < len(seconds):
        return None
    for cause, found in (
        ("a time may be mistyped", _are_outliers(seconds, falls)),
        ("the clock may have passed midnight or noon", _are_wraps(seconds, falls, times)),
    ):
        if found.any():
            row = int(falls[found][0]) + 1
            return TimeAnomaly(len(seconds) - row if is_newest_first else row, cause, is_newest_first)
    return None


def _are_outliers(seconds: np.ndarray, falls: np.ndarray) -> np.ndarray:
    """Return whether each fall in the time disappears when a few rows before it, or after it, are ignored."""
    padded = np.pad(seconds, _MOST_MISTYPED, constant_values=(-np.inf, np.inf))
    at = falls + _MOST_MISTYPED
    sizes = range(1, _MOST_MISTYPED + 1)
    mended = [(padded[at - size] <= padded[at + 1]) | (padded[at] <= padded[at + 1 + size]) for size in sizes]
    return np.asarray(np.any(mended, axis=0))


def _are_wraps(seconds: np.ndarray, falls: np.ndarray, times: Times) -> np.ndarray:
    """Return whether each fall may be the clock starting again.

    On a 12-hour clock, any fall within a day may be. On a 24-hour clock, only one of over half a day.
    """
    before, after = seconds[falls], seconds[falls + 1]
    is_one_day = (before // DAY == after // DAY) | (not times.has_dates)
    is_far = (before - after > DAY // 2) | (times.clock_period < DAY)
    return np.asarray(is_one_day & is_far & bool(times.clock_period))
