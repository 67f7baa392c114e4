"""Sum up each strategy over the whole record, with the holdout."""

from __future__ import annotations

from dataclasses import dataclass

import polars as pl

from .finished import FinishedRun
from .summary_rows import SummaryRow


@dataclass(frozen=True)
class RecordRow:
    row: SummaryRow
    shoes: int
    ahead: int  # shoes
    worst: float
    worst_shoe: int  # of shoes that are level, the first

    @property
    def total(self) -> float:
        return round((self.row.profit_total or 0) + (self.row.holdout_profit_total or 0), 2)


def shoes_of(run: FinishedRun, labels: list[str]) -> pl.DataFrame:
    """Return some strategies' shoes in order, with a column `holdout`."""
    wanted = pl.col("strategy").is_in(labels)
    parts = ((run.shoes, False), (run.holdout, True))
    return pl.concat(part.filter(wanted).with_columns(holdout=is_held) for part, is_held in parts).sort("shoe")


def record_rows(run: FinishedRun, rows: list[SummaryRow]) -> list[RecordRow]:
    """Return these rows' figures, or none where the run kept no shoe's result."""
    profit = pl.col("profit")
    by_label = shoes_of(run, [row.strategy for row in rows]).group_by("strategy")
    figures = by_label.agg(
        shoes=pl.len(),
        ahead=(profit > 0).sum(),
        worst=profit.min(),
        at=pl.col("shoe").filter(profit == profit.min()).min(),
    )
    found = {label: own for label, *own in figures.iter_rows()}
    return [RecordRow(row, *found[row.strategy]) for row in rows if row.strategy in found]
