"""Declare the files that only a run on recorded shoes has: each shoe's result, and the running profit."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ..storage.columns import Column, Kind
from ..storage.layout import Layout
from ..storage.long_files import STRATEGY

LUCK_SHARES = (0.025, 0.5, 0.975)

_BY_SHOE = [
    STRATEGY,
    Column("session", Kind.COUNT),
    Column("shoe", Kind.COUNT),
    Column("bets", Kind.COUNT),
    Column("wins", Kind.COUNT),
    Column("profit", Kind.MONEY),
    Column("max_stake", Kind.MONEY),
]
SHOES = Layout("shoes.csv", columns=_BY_SHOE, never_empty=[column.name for column in _BY_SHOE])
HOLDOUT = replace(SHOES, file="holdout.csv")
RUNNING = Layout(
    "running.csv",
    columns=[
        STRATEGY,
        Column("hand", Kind.COUNT),
        Column("profit", Kind.MONEY),
        Column("luck_low", Kind.MONEY),
        Column("luck_median", Kind.MONEY),
        Column("luck_high", Kind.MONEY),
        Column("holdout", Kind.FLAG),
    ],
    never_empty=("strategy", "hand", "profit", "holdout"),
)
RECORD_LAYOUTS = (SHOES, HOLDOUT, RUNNING)


@dataclass(frozen=True)
class RunningRow:
    """A `RunningRow` has a strategy's profit in cents, after so many of the record's hands."""

    strategy: str
    hand: int
    holdout: bool
    profit: float
    luck_low: float | None = None
    luck_median: float | None = None
    luck_high: float | None = None


def running_rows(
    label: str, marks: np.ndarray, judged: int, gains: np.ndarray, sampled: np.ndarray | None
) -> Iterator[RunningRow]:
    """Yield a row for each mark. `gains` are from one to the next, and `sampled` has them for each sample.

    The holdout follows the first `judged` hands.
    """
    profits = [0, *np.cumsum(gains).tolist()]
    if sampled is None:
        bands: list[list[float]] = [[]] * len(profits)
    else:
        bands = [[0, 0, 0], *np.quantile(sampled.cumsum(axis=1), LUCK_SHARES, axis=0).T.tolist()]
    for hand, profit, band in zip([0, *marks.tolist()], profits, bands, strict=True):
        yield RunningRow(label, hand, hand > judged, profit, *band)
