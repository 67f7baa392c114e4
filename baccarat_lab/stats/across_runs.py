"""Set the strategies of several finished runs against the first run's first."""

from __future__ import annotations

import math
import operator
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import reduce

import numpy as np

from ..storage.columns import Column, Kind
from ..storage.layout import Layout
from ..storage.long_files import STRATEGY
from .claims import verdict_of
from .comparison import BASELINE, EXPECTED, MEASURED, ComparisonRow, judged
from .finished import ROWS_AT_ONCE, FinishedRun
from .intervals import Estimate, t_value, unpaired_difference
from .summary_rows import SummaryRow
from .sums import BASELINE as OF_BASELINE
from .sums import BatchMoments, Moments, less_baseline

ACROSS_RUNS = Layout(
    "the output of `lab compare --csv`",
    columns=[
        Column("run", Kind.LABEL),
        STRATEGY,
        Column("baseline_run", Kind.LABEL),
        BASELINE,
        *MEASURED,
        Column("sessions", Kind.COUNT),
        *EXPECTED,
    ],
)


def names_of(runs: Sequence[FinishedRun]) -> list[str]:
    """Return folder names, or else paths, or else numbers: whichever tell the runs apart."""
    short = [run.folder.resolve().name if run.folder else run.name for run in runs]
    long = [str(run.folder or run.name) for run in runs]
    for names in (short, long):
        if len(set(names)) == len(names) and "setting" not in names:  # which heads the column beside theirs
            return names
    return [f"{name} #{number}" for number, name in enumerate(short, 1)]


def rows_across(runs: Sequence[FinishedRun], names: Sequence[str]) -> list[ComparisonRow]:
    """Set every strategy against the baseline. Sessions are paired only where their cards were the same."""
    first = runs[0]
    baseline = first.rows[0]
    comparisons = sum(len(run.rows) for run in runs) - 1
    rows = []
    for name, run in zip(names, runs, strict=True):
        has_careers = bool(run.config.career or first.config.career)  # whose visits are not independent
        same_cards = [not has_careers and _cards(run, row) == _cards(first, baseline) for row in run.rows]
        profits, wagers = (_together(run, first, column) if any(same_cards) else [] for column in ("profit", "wagered"))
        for index, row in enumerate(run.rows):
            if name == names[0] and index == 0:
                continue
            is_paired = same_cards[index]
            measured = unpaired_difference(row.profit, baseline.profit)
            expected = unpaired_difference(row.expected, baseline.expected)
            if is_paired:
                measured = _measured_difference(profits[index]).trusted_if(measured.trusted)
                expected = _expected_difference(row, baseline, wagers[index])
            verdict = verdict_of(expected, comparisons, row.standing, baseline.standing)
            if not expected.trusted and 1 in (run.config.format_version, first.config.format_version):
                verdict = verdict_of(measured, comparisons, row.standing, baseline.standing)
            judgement = judged((row.strategy, baseline.strategy), expected, measured, comparisons, is_paired, verdict)
            if name == names[0]:
                judgement = _as_in_its_run(judgement, first, index, comparisons)
            sessions = min(row.sessions, baseline.sessions) if is_paired else row.sessions
            rows.append(replace(judgement, run=name, baseline_run=names[0], sessions=sessions))
    return rows


def _as_in_its_run(row: ComparisonRow, run: FinishedRun, index: int, comparisons: int) -> ComparisonRow:
    """Return a row with the expected difference that the run itself found, widened for this many comparisons."""
    stored = run.comparison_rows[index - 1]
    if stored.expected_difference_high is None:
        return replace(row, expected_difference_low=None, expected_difference_high=None, verdict=stored.verdict)
    freedom = run.rows[0].units - 1
    error = (stored.expected_difference_high - stored.expected_difference) / t_value(freedom, len(run.rows) - 1)
    difference = Estimate(stored.expected_difference, error, freedom)
    widened = difference.interval(comparisons)
    verdict = verdict_of(difference, comparisons, run.rows[index].standing, run.rows[0].standing)
    return replace(
        row,
        expected_difference=difference.value,
        expected_difference_low=widened.low,
        expected_difference_high=widened.high,
        verdict=verdict,
    )


def _measured_difference(profits: Moments) -> Estimate:
    weights = less_baseline({"cents": 1}, {"cents": 1})
    total = Estimate(profits.total(weights), profits.error(weights), profits.count - 1)
    return total.times(Fraction(1, 100 * profits.count))


def _expected_difference(row: SummaryRow, baseline: SummaryRow, wagers: Moments) -> Estimate:
    """Estimate the difference of two runs' expected means, which move together as far as their wagers do."""
    ours, theirs = row.expected, baseline.expected
    apart = unpaired_difference(ours, theirs)
    if ours.error is None or theirs.error is None:
        return apart
    edges = (row.expected_edge or 0) * (baseline.expected_edge or 0)
    together = edges * wagers.covariance({"cents": 1}, {OF_BASELINE + "cents": 1}) / 100**2
    shared = together * wagers.count / (row.sessions * baseline.sessions)
    variance = max(ours.error**2 + theirs.error**2 - 2 * shared, (ours.error - theirs.error) ** 2)
    return Estimate(apart.value, math.sqrt(variance), wagers.count - 1)


def _cards(run: FinishedRun, row: SummaryRow) -> object:
    """Return all that decides the cards of each session."""
    if recorded := run.config.run.recorded:
        return recorded.sha256, recorded.held_out, row.sessions, run.setting("session.shoes", row.swept) or 1
    shuffle = run.setting("table.shuffle", row.swept)
    cut_card = run.setting("table.cut_card", row.swept) if shuffle == "cut_card" else None
    return run.config.seed, run.setting("table.decks", row.swept), shuffle, cut_card


def _together(run: FinishedRun, first: FinishedRun, column: str) -> list[Moments]:
    """Return the moments of a column for each cell beside the baseline, over the sessions that both runs played."""
    sessions = min(run.rows[0].sessions, first.rows[0].sessions)
    step = max(1, ROWS_AT_ONCE // max(len(run.rows), len(first.rows)))
    pieces = zip(_amounts(first, column, sessions, step), _amounts(run, column, sessions, step), strict=True)
    stacked = (np.vstack([theirs[:1], ours]) for theirs, ours in pieces)
    pairs = [("cents", "cents"), ("cents", OF_BASELINE + "cents")]
    batches = (BatchMoments.of(np.full(len(cents), cents.shape[1]), {"cents": cents}, pairs) for cents in stacked)
    whole = reduce(operator.add, batches)
    baseline, *others = whole.by_cell()
    return [one.beside(baseline) for one in others]


def _amounts(run: FinishedRun, column: str, sessions: int, step: int) -> Iterator[np.ndarray]:
    """Yield cents by cell and session, `step` sessions at a time."""
    cells = len(run.rows)
    held = np.empty(0, np.int64)
    left = sessions
    for cents in run.in_cents(column):
        held = np.concatenate([held, cents])
        while left and len(held) >= (size := min(step, left) * cells):
            yield held[:size].reshape(-1, cells).T
            held = held[size:]
            left -= size // cells
        if not left:
            return
