"""Set each strategy against the first, session by session, for comparison.csv."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from ..engine.money import PARTS_OF_A_CENT
from ..storage.columns import Column, Kind
from ..storage.layout import Layout
from ..storage.long_files import STRATEGY
from . import trust
from .claims import Verdict, verdict_of
from .expected import Worth
from .figures import Figures, with_room_for_the_unseen
from .intervals import Estimate

BASELINE = Column("baseline", Kind.LABEL)
MEASURED = [
    Column("difference", Kind.DECIMAL),
    Column("difference_low", Kind.DECIMAL),
    Column("difference_high", Kind.DECIMAL),
    Column("verdict", Kind.TEXT),
    Column("adjusted_low", Kind.DECIMAL),
    Column("adjusted_high", Kind.DECIMAL),
    Column("paired", Kind.FLAG),
]
EXPECTED = [Column(f"expected_difference{end}", Kind.DECIMAL) for end in ("", "_low", "_high")]
COMPARISON = Layout(
    "comparison.csv",
    columns=[STRATEGY, BASELINE, *MEASURED, *EXPECTED],
    optional=[column.name for column in EXPECTED],
    never_empty=("strategy", "baseline", "difference", "verdict", "paired", "expected_difference"),
)


@dataclass(frozen=True, kw_only=True)
class ComparisonRow:
    strategy: str
    baseline: str
    expected_difference: Fraction | float
    expected_difference_low: float | None
    expected_difference_high: float | None
    verdict: str
    difference: Fraction | float
    difference_low: float | None
    difference_high: float | None
    adjusted_low: float | None
    adjusted_high: float | None
    paired: bool
    # Only a comparison across runs has these.
    run: str = ""
    baseline_run: str = ""
    sessions: int = 0


def comparison_csv(cells: Sequence[Figures]) -> bytes:
    baseline, *others = cells
    return COMPARISON.to_csv([_against(baseline, other, len(others)) for other in others])


def judged(
    labels: tuple[str, str], expected: Estimate, measured: Estimate, comparisons: int, paired: bool, verdict: Verdict
) -> ComparisonRow:
    """Return the row for a strategy and its baseline, from the differences of their two kinds of mean."""
    widened, alone, adjusted = expected.interval(comparisons), measured.interval(), measured.interval(comparisons)
    return ComparisonRow(
        strategy=labels[0],
        baseline=labels[1],
        expected_difference=expected.value,
        expected_difference_low=widened.low,
        expected_difference_high=widened.high,
        verdict=verdict.value,
        difference=measured.value,
        difference_low=alone.low,
        difference_high=alone.high,
        adjusted_low=adjusted.low,
        adjusted_high=adjusted.high,
        paired=paired,
    )


def _against(baseline: Figures, other: Figures, comparisons: int) -> ComparisonRow:
    same_cards = other.on_recorded_shoes or other.cell.table.dealing == baseline.cell.table.dealing
    same_cards &= _visits(other) == _visits(baseline)
    expected = _expected_difference(baseline, other)
    verdict = verdict_of(expected, comparisons, other.standing, baseline.standing)
    labels = other.cell.label, baseline.cell.label
    return judged(labels, expected, _measured_difference(baseline, other), comparisons, same_cards, verdict)


def _visits(figures: Figures) -> int:
    return figures.cell.career.visits if figures.cell.career else 1


def _measured_difference(baseline: Figures, other: Figures) -> Estimate:
    paired = _paired(Worth.as_measured(baseline.totals), Worth.as_measured(other.totals), other)
    difference = Estimate(other.profit.value - baseline.profit.value, paired.error, paired.freedom)
    is_even = _is_even(baseline, other, "profit", 1, difference)
    return difference.trusted_if(is_even and other.profit.trusted and baseline.profit.trusted)


def _expected_difference(baseline: Figures, other: Figures) -> Estimate:
    ours, theirs = other.expected, baseline.expected
    value = ours.value - theirs.value
    is_trusted = ours.trusted and theirs.trusted
    how_sampled = {(one.sampling, one.was_sampled_again, one.worth.sample is None) for one in (baseline, other)}
    if len(how_sampled) > 1:  # then the sum of their errors bounds that of the difference
        error = None if ours.error is None or theirs.error is None else ours.error + theirs.error
        return Estimate(value, error, min(ours.freedom, theirs.freedom), is_trusted)
    paired = _paired(baseline.worth, other.worth, other)
    difference = with_room_for_the_unseen(Estimate(value, paired.error, paired.freedom), other.totals.units.count)
    return difference.trusted_if(is_trusted and _is_even(baseline, other, "worth", PARTS_OF_A_CENT, difference))


def _paired(baseline: Worth, other: Worth, figures: Figures) -> Estimate:
    """Return an estimate that has the error of the difference between two mean amounts for a session."""
    per = figures.sessions_in_a_unit
    return other.per(per).less(baseline.per(per)).estimate().times(0.01)


def _is_even(baseline: Figures, other: Figures, quantity: str, in_a_cent: int, difference: Estimate) -> bool:
    """Return whether the two differ in enough sessions for an interval. A few may make up the whole difference."""
    units = other.totals.units
    mean = (units.sums[quantity] - baseline.totals.units.sums[quantity]) / units.count
    reach = trust.lopsidedness(other.totals.extremes[f"{quantity} gap"], mean) / in_a_cent
    error = difference.times(100 * max(other.totals.sessions, baseline.totals.sessions)).error
    return trust.shortfall(units.count, error, reach) <= 1 or not (
        other.totals.sum.wagered or baseline.totals.sum.wagered
    )
