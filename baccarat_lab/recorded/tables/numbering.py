"""Find the columns that count hands or cards, and where they start again."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import polars as pl

from ..limits import LONGEST_SHOE, SHORTEST_SHOE
from ..names import bare
from .sheet import SEARCHED, Sheet

_COUNTING = 0.7  # the share of steps that are 1, in numbers that count hands
_SURELY_COUNTING = 0.9  # the same, of four to six in a count of cards
_FEWEST_BEFORE_A_RESTART = 3
_SAMPLE = 500  # rows


class HandNumbers(NamedTuple):
    """`HandNumbers` holds a column that may number the hands."""

    column: int
    numbers: np.ndarray
    is_named: bool  # whether it is named as a hand's number, rather than as an id or not at all


def numberings_of(sheet: Sheet, taken: list[int]) -> list[HandNumbers]:
    """Return the columns that may number the hands: the named first, then the narrowest, since ids range widely."""
    found = []
    for at, role in enumerate(sheet.roles):
        is_unnamed = at < SEARCHED and not bare(sheet.names[at]) and not are_cards_left(sheet, at)
        is_a_count = not role and "shoe" not in sheet.roles and counts_in_shoes(sheet, at)
        if at in taken or not (role in ("hand", "serial") or is_unnamed or is_a_count):
            continue
        texts = sheet.column(at)
        numbers = texts.cast(pl.Int64, strict=False)
        if numbers.null_count() > texts.null_count():
            digits = texts.str.normalize("NFKC").str.extract(r"^\D{0,8}?(\d{1,18})(?:\.0?)?$")
            numbers = digits.cast(pl.Int64, strict=False)
        if numbers.null_count() == texts.null_count() < len(texts) / 2:
            filled = numbers.fill_null(strategy="forward").fill_null(strategy="backward")
            found.append(HandNumbers(at, filled.to_numpy(), role == "hand"))
    return sorted(found, key=lambda one: (not one.is_named, np.ptp(one.numbers)))


def first_numbers(sheet: Sheet, at: int) -> np.ndarray:
    """Return a column's first cells as numbers, with NaN for any other."""
    return sheet.column(at).head(_SAMPLE).cast(pl.Float64, strict=False).clip(-1e30, 1e30).to_numpy()


def counts_in_shoes(sheet: Sheet, at: int, steps: tuple[int, ...] = (1, -1)) -> bool:
    """Return whether a column of any name moves by ones, and starts again only as often as a shoe could."""
    moves = np.diff(first_numbers(sheet, at))
    if len(moves) < _FEWEST_BEFORE_A_RESTART or moves[0] not in steps or "since" in bare(sheet.names[at]):
        return False
    restarts = moves != moves[0]
    others = (sheet.column(other).head(_SAMPLE).rle_id().to_numpy() for other in range(min(len(sheet.names), SEARCHED)))
    is_beside_a_name = restarts.any() and any(np.array_equal(np.diff(runs) != 0, restarts) for runs in others)
    sizes = np.diff(np.flatnonzero(restarts), prepend=-1)
    return bool(sizes.min(initial=len(moves)) >= (_FEWEST_BEFORE_A_RESTART if is_beside_a_name else SHORTEST_SHOE))


def are_cards_left(sheet: Sheet, at: int) -> bool:
    """Return whether a column counts a shoe's cards, and so moves one way by the four to six that a hand takes."""
    numbers = first_numbers(sheet, at)
    steps = np.diff(numbers)
    moves = (np.isin(way * steps, (4, 5, 6)).sum() >= _SURELY_COUNTING * len(steps) for way in (1, -1))
    return len(steps) >= _FEWEST_BEFORE_A_RESTART and any(moves) and not (numbers > 4 * LONGEST_SHOE).any()


def steps_within(values: np.ndarray, shoes: np.ndarray) -> np.ndarray:
    """Return the change in `values` from each row to the next of its shoe. A shoe's rows must be together."""
    return np.asarray(np.diff(values)[np.diff(shoes) == 0])


def counts_hands(numbers: np.ndarray, shoes: np.ndarray) -> bool:
    steps = steps_within(numbers, shoes)
    return len(steps) > 0 and bool(np.mean(steps == 1) >= _COUNTING)


def repeats(values: np.ndarray, shoes: np.ndarray) -> np.ndarray:
    """Return whether each row's value has come before in its shoe."""
    frame = pl.DataFrame({"shoe": shoes, "value": values})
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
