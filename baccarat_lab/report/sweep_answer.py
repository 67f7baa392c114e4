"""Say which cell of a sweep `best_by` chose, and how it did on shoes that had no part in choosing it."""

from __future__ import annotations

from ..stats.best import BestBy
from ..stats.finished import FinishedRun
from ..stats.summary_rows import SummaryRow
from .wording import amount, roughly, signed


def chosen_cell(run: FinishedRun) -> list[str]:
    """Return the sentence about the cell that was retested on seeded shoes, if one was."""
    row = next((row for row in run.rows if row.retest_profit_mean is not None), None)
    if row is None:
        return []
    if BestBy.of(run.config.best_by) != BestBy.of("expected_mean"):
        again = row.retest_profit_mean if row.retest_best_by is None else row.retest_best_by
        return [f"{chosen_by(run, row)}, and {again:,.4g} when retested on new shoes."]
    mean, high = row.retest_expected_mean or 0, row.retest_expected_mean_high
    worth = roughly(mean, "+") if high is None else f"{signed(mean)} ± {amount(max(high - mean, 0.01))}"
    if row.players:
        return [f"For a single visit {row.name} is best, and is worth {worth} when retested on new shoes."]
    return [f"Retested on new shoes, {row.name} is worth {worth} a session."]


def chosen_by(run: FinishedRun, row: SummaryRow) -> str:
    end = "lowest" if BestBy.of(run.config.best_by).lowest else "highest"
    return f"{row.name} has the {end} {run.config.best_by.lstrip('+-− ')}: {run.best_by.get(row.strategy, 0):,.4g}"
