"""Find which column has the hand numbers, and where they start again."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import polars as pl

from ..names import bare
from .sheet import Sheet

_COUNTING = 0.7  # the share of steps that are 1, in numbers that count hands
_FEWEST_BEFORE_A_RESTART = 3
_SEARCHED = 20  # columns


@dataclass
class HandNumbers:
    """`HandNumbers` holds a column that may number the hands."""

    column: int
    numbers: np.ndarray
    is_named: bool  # whether it is named as a hand's number, rather than as an id or not at all


def numberings_of(sheet: Sheet, taken: list[int]) -> list[HandNumbers]:
    """Return the columns that may number the hands, likeliest first.

    A hand's number in its shoe is smaller than any id. A blank takes the number above it.
    """
    found = []
    for at, role in enumerate(sheet.roles):
        if at in taken or not (role in ("hand", "serial") or (at < _SEARCHED and not bare(sheet.names[at]))):
            continue
        texts = sheet.column(at).str.normalize("NFKC")
        numbers = texts.str.extract(r"^\D{0,8}?(\d{1,18})(?:\.0?)?$").cast(pl.Int64, strict=False)
        if numbers.null_count() == texts.null_count() < len(texts) / 2:
            filled = numbers.fill_null(strategy="forward").fill_null(strategy="backward")
            found.append(HandNumbers(at, filled.to_numpy(), role == "hand"))
    return sorted(found, key=lambda one: (not one.is_named, one.numbers.max() - one.numbers.min()))


def steps_within(values: np.ndarray, shoes: np.ndarray) -> np.ndarray:
    """Return the change in `values` from each row to the next of its shoe. A shoe's rows must be together."""
    return np.asarray(np.diff(values)[np.diff(shoes) == 0])


def counts_hands(numbers: np.ndarray, shoes: np.ndarray) -> bool:
    steps = steps_within(numbers, shoes)
    return len(steps) > 0 and bool(np.mean(steps == 1) >= _COUNTING)


def repeats(numbers: np.ndarray, shoes: np.ndarray) -> np.ndarray:
    """Return whether each row's number has come before in its shoe."""
    frame = pl.DataFrame({"shoe": shoes, "hand": numbers})
    return frame.select(~pl.struct(pl.all()).is_first_distinct()).to_series().to_numpy()


def split_at_restarts(numbers: np.ndarray, shoes: np.ndarray, has_shoe_column: bool) -> np.ndarray:
    """Return a number for each row's shoe, with a new shoe wherever the count starts again."""
    opens = np.diff(shoes, prepend=-1) != 0
    falls = (np.diff(numbers, prepend=0) < 0) & ~opens
    if not falls.any():
        return shoes
    before, after = np.roll(numbers, 1), np.roll(numbers, -1)
    is_mistyped = (after == before + 2) & (before > 2)  # as in 10, 1, 12
    restarts = falls & (numbers <= 1) & ~is_mistyped
    edges = np.flatnonzero(opens | falls)
    is_tidy = (restarts == falls).all() and (np.diff(edges) >= _FEWEST_BEFORE_A_RESTART).all()
    if has_shoe_column or not is_tidy:  # a 1 that is merely out of place starts nothing
        restarts &= np.isin(shoes, shoes[repeats(numbers, shoes)])
    again = repeats(numbers, np.cumsum(opens | restarts))
    joined_late = falls & again & np.roll(again, -1) & np.roll(again, -2) & (after == numbers + 1)
    return np.asarray(np.cumsum(opens | restarts | joined_late) - 1)
