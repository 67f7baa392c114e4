"""The evidence that a finished run holds on each of its strategies."""

from __future__ import annotations

from dataclasses import dataclass

from ..config.keys import value_named
from ..plugins.registry import BUNDLED
from .claims import Claim, Evidence, Holdout, Verdict, claim_of, holdout_shows, loses_in_the_long_run
from .comparison import ComparisonRow
from .finished import FinishedRun
from .summary_rows import SummaryRow


@dataclass(frozen=True)
class Match:
    """A row of a comparison, with the evidence on both of its strategies."""

    row: ComparisonRow
    strategy: Evidence
    baseline: Evidence

    @property
    def difference(self) -> float:
        return float(self.row.difference)

    @property
    def verdict(self) -> Verdict:
        """As people read it: of two that lose, neither is "better"."""
        if claim_of(self.strategy) is Claim.NEVER_BET:
            return Verdict.NEVER_BET
        verdict = Verdict(self.row.verdict)
        both_lose = all(one.mean < 0 or loses_in_the_long_run(one) for one in (self.strategy, self.baseline))
        if verdict is Verdict.CANNOT_TELL or not both_lose:
            return verdict
        return Verdict.LOSES_LESS if verdict is Verdict.BETTER else Verdict.LOSES_MORE


def evidence_of(run: FinishedRun) -> dict[str, Evidence]:
    """By label, in the order of the summary."""
    unsure_of_cards = _may_have_read_cards_unnoticed(run)
    entries = zip(run.config.strategies, run.config.sweeps.cells_by_entry, strict=True)
    has_own_rebate = [_has_loss_rebate(entry) for entry, cells in entries for _ in range(cells)]
    return {
        row.strategy: Evidence(
            label=row.strategy,
            wagered=row.wagered / row.sessions,
            profit=row.profit,
            warned=bool(row.warning),
            worth=row.theoretical_mean,
            # A rebate is measured, not worked out, and the loss that earns most of it may not have come yet.
            worth_is_firm=not (run.setting("session.loss_rebate", row.swept) or has_rebate or unsure_of_cards),
            tried=len(run.rows),
            failed_retest=_failed_retest(row),
            expected=row.expected,
        )
        for row, has_rebate in zip(run.rows, has_own_rebate, strict=True)
    }


def matches_of(run: FinishedRun) -> list[Match]:
    evidence = evidence_of(run)
    return [Match(row, evidence[row.strategy], evidence[row.baseline]) for row in run.comparison_rows]


def holdout_of(row: SummaryRow) -> Holdout | None:
    if row.holdout is None:
        return None
    return holdout_shows(row.profit_mean, row.holdout, bool(row.holdout_warning), row.holdout_bets or 0)


def _has_loss_rebate(entry: object) -> bool:
    """Return whether an entry of run.yaml, or any that it sweeps, sets a `loss_rebate` of its own."""
    if not isinstance(entry, dict):
        return False
    swept = value_named(entry, "sweep")
    inner = swept if isinstance(swept, list) else [value_named(entry, "session")]
    return bool(value_named(entry, "loss_rebate")) or any(map(_has_loss_rebate, inner))


def _failed_retest(row: SummaryRow) -> bool:
    if holdout := holdout_of(row):
        return holdout is not Holdout.HELD_UP
    return row.retest is not None and (bool(row.retest_warning) or not row.retest.is_above_zero)


def _may_have_read_cards_unnoticed(run: FinishedRun) -> bool:
    """A run.yaml without `python` dates from when a strategy could read the cards and keep its theoretical mean."""
    facts = run.config.run
    return facts.python is None and any(plugin.origin != BUNDLED for plugin in facts.plugins.values())
