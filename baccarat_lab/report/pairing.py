"""Say whether the runs of a comparison were paired session by session."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from ..stats.comparison import ComparisonRow
from ..stats.finished import FinishedRun
from .wording import counted

SAME_SETTINGS = "The runs have the same settings."


def how_paired(rows: Sequence[ComparisonRow], runs: Mapping[str, FinishedRun]) -> Iterator[str]:
    for run, of_run in groupby(rows, key=lambda row: row.run):
        has_careers = any(runs[name].config.career for name in (run, rows[0].baseline_run))
        ways = list(dict.fromkeys(_way(row, has_careers) for row in of_run))
        yield from (f"{run if len(ways) == 1 else f'{run} (some cells)'}: {way}." for way in ways)


def _way(row: ComparisonRow, has_careers: bool) -> str:
    if row.paired:
        return f"paired over {counted(row.sessions, 'session')}, on the same cards"
    return "unpaired, as a run with careers always is" if has_careers else "unpaired, since the cards were different"
