"""Join each row of a comparison to the rows of its two strategies."""

from __future__ import annotations

from dataclasses import dataclass

from .claims import Verdict
from .comparison import ComparisonRow
from .finished import FinishedRun
from .summary_rows import SummaryRow


@dataclass(frozen=True)
class Match:
    row: ComparisonRow
    strategy: SummaryRow
    baseline: SummaryRow

    @property
    def difference(self) -> float:
        return float(self.row.expected_difference)

    @property
    def verdict(self) -> Verdict:
        """Return the verdict as people read it: of two that lose, neither is "better"."""
        if not self.strategy.wagered:
            return Verdict.NEVER_BET
        verdict = Verdict(self.row.verdict)
        both_lose = all(one.expected_mean < 0 or one.certain_loss for one in (self.strategy, self.baseline))
        if verdict is Verdict.CANNOT_TELL or not both_lose:
            return verdict
        return Verdict.LOSES_LESS if verdict is Verdict.BETTER else Verdict.LOSES_MORE


def matches_of(run: FinishedRun) -> list[Match]:
    rows = {row.strategy: row for row in run.rows}
    return [Match(row, rows[row.strategy], rows[row.baseline]) for row in run.comparison_rows]
