"""Say which cell of a sweep `best_by` chose, and how it did on shoes that had no part in choosing it."""

from __future__ import annotations

from ..stats.best import BestBy
from ..stats.finished import FinishedRun
from ..stats.summary_rows import SummaryRow
from .wording import amount, chance, percent, with_margin


def chosen_cell(run: FinishedRun) -> list[str]:
    """Return the sentence about the cell that was retested on seeded shoes, if one was."""
    row = next((row for row in run.rows if row.retest_profit_mean is not None), None)
    if row is None:
        return []
    if BestBy.of(run.config.best_by) != BestBy.of("expected_mean"):
        again = row.retest_profit_mean if row.retest_best_by is None else row.retest_best_by
        return [f"{chosen_by(run, row)}, and {_shown(run, row, again)} when retested on new shoes."]
    if row.players:  # it was chosen for a single visit, while the answer is for a career
        return []
    return [f"Retested on new shoes, {row.name} is worth {with_margin(row.retest_expected)} a session."]


def chosen_by(run: FinishedRun, row: SummaryRow) -> str:
    end = "lowest" if BestBy.of(run.config.best_by).lowest else "highest"
    value = run.best_by.get(row.strategy)
    level = sum(other == value for other in run.best_by.values()) - 1
    has = f"and {level:,} more share" if level else "has"
    return f"By best_by, {row.name} {has} the {end} {run.config.best_by.lstrip('+-− ')}: {_shown(run, row, value)}"


def _shown(run: FinishedRun, row: SummaryRow, value: float | None) -> str:
    column = BestBy.of(run.config.best_by).column
    if column.startswith("p_"):
        return chance(value, row.units)
    return percent(value, 2) if any(word in column for word in ("edge", "rate", "share", "ruin")) else amount(value)
