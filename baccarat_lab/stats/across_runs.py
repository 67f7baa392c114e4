"""Sets the strategies of several finished runs against the first run's first."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ..storage.columns import Column, Kind
from ..storage.layout import Layout
from ..storage.long_files import STRATEGY
from .comparison import BASELINE, JUDGEMENT, ComparisonRow, judged
from .finished import ROWS_AT_ONCE, FinishedRun
from .intervals import Estimate, mean_of, unpaired_difference
from .summary_rows import SummaryRow
from .sums import exact_dot, exact_sum

ACROSS_RUNS = Layout(
    "the output of `lab compare --csv`",
    first=[
        Column("run", Kind.LABEL),
        STRATEGY,
        Column("baseline_run", Kind.LABEL),
        BASELINE,
        *JUDGEMENT,
        Column("sessions", Kind.COUNT),
    ],
)


def names_of(runs: Sequence[FinishedRun]) -> list[str]:
    """Folder names, or else paths, or else numbers: whichever tells the runs apart."""
    short = [run.folder.resolve().name if run.folder else run.name for run in runs]
    long = [str(run.folder or run.name) for run in runs]
    for names in (short, long):
        if len(set(names)) == len(names) and "setting" not in names:  # which heads the column beside theirs
            return names
    return [f"{name} #{number}" for number, name in enumerate(short, 1)]


def rows_across(runs: Sequence[FinishedRun], names: Sequence[str]) -> list[ComparisonRow]:
    """Sessions are paired only where their cards were the same."""
    first = runs[0]
    baseline = first.rows[0]
    comparisons = sum(len(run.rows) for run in runs) - 1
    rows = []
    for name, run in zip(names, runs, strict=True):
        has_careers = bool(run.config.career or first.config.career)  # whose visits are not independent
        same_cards = [not has_careers and _cards(run, row) == _cards(first, baseline) for row in run.rows]
        paired = _paired_differences(run, first) if any(same_cards) else []
        for index, row in enumerate(run.rows):
            if name == names[0] and index == 0:
                continue
            is_paired = same_cards[index]
            difference = paired[index] if is_paired else unpaired_difference(row.profit, baseline.profit)
            warned = bool(row.warning or baseline.warning)
            judgement = judged(row.strategy, baseline.strategy, difference, comparisons, warned, is_paired)
            sessions = min(row.sessions, baseline.sessions) if is_paired else row.sessions
            rows.append(replace(judgement, run=name, baseline_run=names[0], sessions=sessions))
    return rows


def _cards(run: FinishedRun, row: SummaryRow) -> object:
    """All that decides the cards of each session."""
    if recorded := run.config.run.recorded:
        return recorded.sha256, recorded.held_out, row.sessions, run.setting("session.shoes", row.swept) or 1
    shuffle = run.setting("table.shuffle", row.swept)
    cut_card = run.setting("table.cut_card", row.swept) if shuffle == "cut_card" else None
    return run.config.seed, run.setting("table.decks", row.swept), shuffle, cut_card


def _paired_differences(run: FinishedRun, first: FinishedRun) -> list[Estimate]:
    """Each cell less the baseline, over the sessions that both runs played."""
    sessions = min(run.rows[0].sessions, first.rows[0].sessions)
    step = max(1, ROWS_AT_ONCE // max(len(run.rows), len(first.rows)))
    totals = np.zeros(len(run.rows), object)
    squares = np.zeros(len(run.rows), object)
    for ours, theirs in zip(_profits(run, sessions, step), _profits(first, sessions, step), strict=True):
        difference = ours - theirs[:1]
        totals += exact_sum(difference)
        squares += exact_dot(difference, difference)
    return [mean_of(total, squared, sessions) for total, squared in zip(totals, squares, strict=True)]


def _profits(run: FinishedRun, sessions: int, step: int) -> Iterator[np.ndarray]:
    """Cents by cell and session, `step` sessions at a time."""
    cells = len(run.rows)
    held = np.empty(0, np.int64)
    left = sessions
    for cents in run.profits_in_cents():
        held = np.concatenate([held, cents])
        while left and len(held) >= (size := min(step, left) * cells):
            yield held[:size].reshape(-1, cells).T
            held = held[size:]
            left -= size // cells
        if not left:
            return
