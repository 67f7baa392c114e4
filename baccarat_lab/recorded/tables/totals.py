"""Find closing rows such as `Banker, 32`, which have a side in the winner's column and so look like hands."""

from __future__ import annotations

import re
from collections import Counter

import polars as pl

from ...game.bets import WINNERS
from ..labels import Labels
from ..limits import SHORTEST_SHOE
from .sheet import Sheet

_COUNT = re.compile(r"(\d{1,9})(?:[.,]\d+)? ?%?")


def counts_of_sides(sheet: Sheet, winner: int, labels: Labels) -> tuple[int, bool]:
    """Return how many of the last rows may be counts of each side, and whether they surely are."""
    doubted = 0
    for size in (len(WINNERS), len(WINNERS) - 1):
        is_sure = _are_counts(sheet, winner, labels, size) if sheet.cells.height >= 2 * size else None
        if is_sure:
            return size, True
        if is_sure is not None:
            doubted = doubted or size
    return doubted, False


def _are_counts(sheet: Sheet, winner: int, labels: Labels, size: int) -> bool | None:
    """Return True if the last `size` rows are counts, False if that is in doubt, and None if nothing suggests it."""
    above, last = sheet.cells[:-size], sheet.cells[-size:]
    texts = [text or "" for text in last.to_series(winner)]
    sides = [labels.winner(text.rstrip(": ")) for text in texts]
    columns = [_counts(column) for at, column in enumerate(last) if at != winner]
    if not all(sides) or len(set(sides)) < size or not any(columns):
        return None
    spellings = dict(above.to_series(winner).drop_nulls().value_counts().iter_rows())
    tally: Counter[object] = Counter()
    for text, count in spellings.items():
        tally[labels.winner(text)] += count
    is_exact = [tally[side] for side in sides] in columns and tally.total() >= SHORTEST_SHOE
    adds_up = is_exact or tally.total() in map(sum, filter(None, columns))
    follows_a_gap = sheet.numbers[-size] - sheet.numbers[-size - 1] > 1
    is_spelled_anew = not spellings.keys() & set(texts)
    is_shaped_anew = any(map(_is_filled_otherwise, above, last))
    signs = sum(map(bool, (adds_up, follows_a_gap, is_spelled_anew, is_shaped_anew)))
    if (is_exact and size == len(WINNERS)) or (signs > 1 and (adds_up or is_spelled_anew)):
        return True
    return False if is_exact or is_spelled_anew or is_shaped_anew else None


def _counts(column: pl.Series) -> list[int]:
    """Return a column's counts, or an empty list unless every cell is one."""
    found = [_COUNT.fullmatch(text or "") for text in column]
    return [int(count[1]) for count in found if count] if all(found) else []


def _is_filled_otherwise(above: pl.Series, last: pl.Series) -> bool:
    """Return whether a column is always filled in one part, and never in the other."""
    return {above.null_count() / len(above), last.null_count() / len(last)} == {0, 1}
