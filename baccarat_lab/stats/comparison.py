"""comparison.csv: each strategy against the first, session by session."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from ..storage.columns import Column, Kind
from ..storage.layout import Layout
from ..storage.long_files import STRATEGY
from .claims import verdict_of
from .figures import Measured
from .intervals import Estimate, error_of, mean_of
from .totals import CellTotals

BASELINE = Column("baseline", Kind.LABEL)
JUDGEMENT = [
    Column("difference", Kind.DECIMAL),
    Column("difference_low", Kind.DECIMAL),
    Column("difference_high", Kind.DECIMAL),
    Column("verdict", Kind.TEXT),
    Column("adjusted_low", Kind.DECIMAL),
    Column("adjusted_high", Kind.DECIMAL),
    Column("paired", Kind.FLAG),
]
COMPARISON = Layout(
    "comparison.csv",
    first=[STRATEGY, BASELINE, *JUDGEMENT],
    never_empty=("strategy", "baseline", "difference", "verdict", "paired"),
)


@dataclass(frozen=True, kw_only=True)
class ComparisonRow:
    strategy: str
    baseline: str
    difference: Fraction | float
    difference_low: float | None
    difference_high: float | None
    verdict: str
    adjusted_low: float | None
    adjusted_high: float | None
    paired: bool
    # Only across runs.
    run: str = ""
    baseline_run: str = ""
    sessions: int = 0


def comparison_csv(cells: Sequence[Measured]) -> bytes:
    baseline, *others = cells
    return COMPARISON.to_csv([_against(baseline, other, len(others)) for other in others])


def judged(
    strategy: str, baseline: str, difference: Estimate, comparisons: int, warned: bool, paired: bool
) -> ComparisonRow:
    alone = difference.interval()
    adjusted = difference.interval(comparisons)
    return ComparisonRow(
        strategy=strategy,
        baseline=baseline,
        difference=difference.value,
        difference_low=alone.low,
        difference_high=alone.high,
        verdict=verdict_of(adjusted, warned).value,
        adjusted_low=adjusted.low,
        adjusted_high=adjusted.high,
        paired=paired,
    )


def _against(baseline: Measured, other: Measured, comparisons: int) -> ComparisonRow:
    difference = (_player_by_player if other.cell.career else _session_by_session)(baseline.totals, other.totals)
    warned = bool(other.warning or baseline.warning)
    same_cards = other.on_recorded_shoes or other.cell.table.dealing == baseline.cell.table.dealing
    same_cards &= _visits(other) == _visits(baseline)
    return judged(other.cell.label, baseline.cell.label, difference, comparisons, warned, same_cards)


def _visits(measured: Measured) -> int:
    return measured.cell.career.visits if measured.cell.career else 1


def _session_by_session(baseline: CellTotals, other: CellTotals) -> Estimate:
    squares = other.profit_squared - 2 * other.product("profit", "baseline_profit") + baseline.profit_squared
    return mean_of(other.sum.profit - baseline.sum.profit, squares, other.sessions)


def _player_by_player(baseline: CellTotals, other: CellTotals) -> Estimate:
    """The difference of two means a visit, each a ratio of totals (the delta method)."""
    ours = Fraction(other.sum.profit, other.sessions)
    theirs = Fraction(baseline.sum.profit, baseline.sessions)
    weights = {
        "profit": Fraction(1, other.sessions),
        "visits": -ours / other.sessions,
        "baseline_profit": Fraction(-1, baseline.sessions),
        "baseline_visits": theirs / baseline.sessions,
    }
    its_own = {(f"baseline_{one}", f"baseline_{two}"): value for (one, two), value in baseline.products.items()}
    error = error_of(replace(other, products={**other.products, **its_own}), weights)
    return Estimate(ours - theirs, error, other.units - 1).times(Fraction(1, 100))
