"""Sets finished runs side by side."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass, field

import polars as pl

from ..errors import ResultsError
from ..stats.across_runs import ACROSS_RUNS, names_of, rows_across
from ..stats.comparison import ComparisonRow
from ..stats.differing import differing_settings
from ..stats.evidence import Match, evidence_of
from ..storage.layout import record_of
from .load import load
from .result import Result

Run = Result | str | os.PathLike[str]


@dataclass(frozen=True)
class Comparison:
    """`summary` has every run's rows; `comparison` sets each against the first; `settings` lists what differs."""

    summary: pl.DataFrame
    comparison: pl.DataFrame
    settings: pl.DataFrame
    matches: list[Match] = field(default_factory=list, repr=False)  # one for each row of `comparison`
    runs: dict[str, Result] = field(default_factory=dict, repr=False)  # by the names in the `run` column


def compare(*runs: Run | Sequence[Run]) -> Comparison:
    """Compare results, or results folders. Sessions are paired only where their cards were the same."""
    results = [result for run in runs for result in _opened(run)]
    if not results:
        raise ResultsError("Name at least one finished run to compare.")
    names = names_of(results)
    by_name = dict(zip(names, results, strict=True))
    summaries = [result.summary.select(pl.lit(name).alias("run"), pl.all()) for name, result in by_name.items()]
    comparison = ACROSS_RUNS.read(ACROSS_RUNS.to_csv(rows_across(results, names)))  # rounded as comparison.csv is
    rows = [record_of(ComparisonRow, row) for row in comparison.iter_rows(named=True)]
    baseline, *others = (evidence for result in results for evidence in evidence_of(result).values())
    return Comparison(
        summary=pl.concat(summaries, how="diagonal_relaxed"),
        comparison=comparison,
        settings=differing_settings([result.config for result in results], names),
        matches=[Match(row, evidence, baseline) for row, evidence in zip(rows, others, strict=True)],
        runs=by_name,
    )


def _opened(run: Run | Sequence[Run]) -> list[Result]:
    if isinstance(run, Result):
        return [run]
    if isinstance(run, str | os.PathLike):
        return [load(run)]
    return [result for one in run for result in _opened(one)]
