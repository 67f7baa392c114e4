"""Find which shoe each row of a sheet belongs to."""

from __future__ import annotations

import numpy as np
import polars as pl

from ..limits import LONGEST_SHOE, SHORTEST_SHOE
from ..options import advice
from .numbering import steps_within
from .order import Order
from .sheet import Sheet, distinct
from .times import Times

_SEARCHED = 20  # columns
_LONG_ENOUGH = 4  # hands in the usual shoe, for one of a single hand to stand out
_SHORTEST_BLOCK = 4  # rows of one shoe together; tables that are logged side by side take shorter turns
_LONGEST_PAUSE = 6 * 3600  # seconds between two hands of a shoe
OWN_NAMES = "If these are different shoes, give each its own name."


def shoe_names(sheet: Sheet, columns: list[int]) -> pl.Series | None:
    """Return the name of each row's shoe. A blank continues the shoe above, as merged cells do."""
    if not columns:
        return None
    names = [
        pl.col(str(at)).str.normalize("NFKC").forward_fill().fill_null("").str.replace(r"^(\d+)\.0$", "${1}")
        for at in columns
    ]
    return sheet.cells.select(pl.concat_str(names, separator="\x00")).to_series()


def with_reused_names_split(sheet: Sheet, names: pl.Series) -> pl.Series:
    """Begin a new shoe where a name returns after other shoes, if its hands are too many for one."""
    _, shoes = distinct(names)
    returns = _returns(shoes)
    returns = returns[np.bincount(shoes)[shoes[returns]] > LONGEST_SHOE]
    if not len(returns):
        return names
    problem = "a shoe's name comes back after other shoes, with too many hands for one shoe."
    sheet.notes.append(f"{sheet.place(returns[0])}: {problem} A new shoe begins at each such return.")
    begins = np.zeros(len(shoes), np.int32)
    begins[returns] = 1
    turn = pl.col("begins").cum_sum().over("name").cast(pl.String)
    return pl.DataFrame({"name": names, "begins": begins}).select(pl.col("name") + "\x00" + turn).to_series()


def _returns(shoes: np.ndarray) -> np.ndarray:
    """Return the rows at which a shoe comes back after a block of others."""
    starts = np.flatnonzero(np.diff(shoes, prepend=-1))
    if len(starts) == shoes.max() + 1 or np.median(np.diff(starts, append=len(shoes))) < _SHORTEST_BLOCK:
        return starts[:0]
    order = Order.by_appearance(shoes)
    return np.sort(order.rows[1:][(np.diff(order.rows) > _SHORTEST_BLOCK) & (np.diff(order.shoes) == 0)])


def note_joined_shoes(sheet: Sheet, order: Order, times: Times | None) -> None:
    """Add a note if one name may cover several shoes."""
    lengths = np.bincount(order.shoes)
    shoes = np.empty_like(order.shoes)
    shoes[order.rows] = order.shoes
    if lengths.max() > LONGEST_SHOE:
        row = order.rows[order.starts[lengths.argmax()]]
        problem = f"the shoe that begins here has {lengths.max():,} hands, and eight decks deal {LONGEST_SHOE} at most."
    elif len(returns := _returns(shoes)):
        row, problem = returns[0], "a shoe's name comes back after other shoes, and its rows are joined."
    elif times and times.has_dates and (pauses := _pauses(order, times)).any():
        row = order.rows[1:][np.diff(order.shoes) == 0][pauses.argmax()]
        problem = f"the shoe goes on here on another day, or after more than {_LONGEST_PAUSE // 3600} hours."
    else:
        return
    sheet.notes.append(f"{sheet.place(row)}: {problem} {OWN_NAMES}")


def _pauses(order: Order, times: Times) -> np.ndarray:
    """Return whether each step within a shoe is a long pause.

    Times that go back as well as forward are an anomaly, which has its own note.
    """
    steps = [steps_within(seconds[order.rows], order.shoes) for seconds in times.readings]
    return np.asarray(np.all([(one > _LONGEST_PAUSE) & (one >= 0).all() for one in steps], axis=0))


def unnamed_shoe(sheet: Sheet) -> list[int]:
    """Return a column that changes exactly where another, which counts hands, starts again, or an empty list."""
    searched = range(min(len(sheet.names), _SEARCHED))
    for counter in searched:
        numbers = sheet.column(counter).cast(pl.Int64, strict=False).fill_null(-1).to_numpy()
        restarts = np.diff(numbers) != 1
        starts_alike = numbers[0] in (0, 1) and (numbers[1:][restarts] == numbers[0]).all()
        if not (starts_alike and 0 < restarts.sum() < len(numbers) / 3):
            continue
        for at in searched:
            column = sheet.column(at)
            changes = column.ne_missing(column.shift())[1:].to_numpy()
            if sheet.roles[at] in ("", "hand", "serial") and np.array_equal(changes, restarts):
                return [at]
    return []


def note_other_shoes(sheet: Sheet, order: Order) -> None:
    """Add a note on a table or session column that may give the shoes, where no column is named for them."""
    for at in sheet.with_role("visit") + [at for at in sheet.with_role("hand") if _groups_hands(sheet, at)]:
        names = sheet.column(at).fill_null(strategy="forward").gather(order.rows)
        changes = names.ne_missing(names.shift())[1:].to_numpy()
        if (changes & (np.diff(order.shoes) == 0)).any():
            problem = f"{sheet.title(at)} has {names.n_unique():,} values, and does not divide the shoes."
            fix = f"If each is a shoe, use {advice('shoe_column', sheet.option_for(at))}."
            sheet.notes.append(f"{sheet.source}: {problem} {fix}")


def _groups_hands(sheet: Sheet, at: int) -> bool:
    """Return whether a column keeps its value for many rows, as a `game` of many hands does."""
    column = sheet.column(at)
    return column.rle().len() * SHORTEST_SHOE <= len(column)


def note_lone_hand(sheet: Sheet, order: Order) -> None:
    lengths = np.bincount(order.shoes)
    if np.median(lengths) > _LONG_ENOUGH and lengths.min() == 1:
        place = sheet.place(order.rows[order.starts[lengths.argmin()]])
        sheet.notes.append(f"{place} is the only hand of its shoe. Check that the shoe's name is not mistyped.")
