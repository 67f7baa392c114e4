"""Set finished runs side by side."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import polars as pl

from ..errors import ResultsError
from ..stats.across_runs import ACROSS_RUNS, names_of, rows_across
from ..stats.comparison import ComparisonRow
from ..stats.differing import differing_settings
from ..stats.matches import Match
from ..stats.summary_rows import SummaryRow
from ..storage.layout import record_of
from .load import load
from .result import Result

Run = Result | str | os.PathLike[str]


@dataclass(frozen=True)
class Comparison:
    """A `Comparison` is what `compare` returns.

    Attributes:
        summary: The rows of every run's summary, after a column `run`.
        comparison: Each strategy against the first run's first, with the columns of comparison.csv.
        settings: A row for each setting in which the runs differ.
    """

    summary: pl.DataFrame
    comparison: pl.DataFrame
    settings: pl.DataFrame
    matches: list[Match] = field(default_factory=list, repr=False)  # one for each row of `comparison`
    runs: dict[str, Result] = field(default_factory=dict, repr=False)  # by the names in the `run` column
    rows: list[SummaryRow] = field(default_factory=list, repr=False)  # one for each row of `summary`


def compare(*runs: Run | Sequence[Run]) -> Comparison:
    """Set the strategies of finished runs against the first run's first, as `lab compare` does.

    Sessions are paired only where their cards were the same.

    Args:
        *runs: Results of `backtest`, results folders, or lists of either.

    Returns:
        A `Comparison`, whose tables are polars DataFrames.

    Raises:
        ResultsError: If no run is given, or a folder is not that of a finished run.

    Example:
        >>> import baccarat_lab
        >>> small, large = (
        ...     baccarat_lab.backtest({"sessions": 200, "strategies": [{"strategy": "flat", "unit": unit}]})
        ...     for unit in (10, 20)
        ... )
        >>> baccarat_lab.compare(small, large).comparison["verdict"].to_list()
        ['worse']
    """
    results = [result for run in runs for result in _opened(run)]
    if not results:
        raise ResultsError("Name at least one finished run to compare.")
    names = names_of(results)
    by_name = dict(zip(names, results, strict=True))
    summaries = [result.summary.select(pl.lit(name).alias("run"), pl.all()) for name, result in by_name.items()]
    comparison = ACROSS_RUNS.read(ACROSS_RUNS.to_csv(rows_across(results, names)))  # rounded as comparison.csv is
    rows = [record_of(ComparisonRow, row) for row in comparison.iter_rows(named=True)]
    baseline, *others = _rows_of(by_name)
    return Comparison(
        summary=pl.concat(summaries, how="diagonal_relaxed"),
        comparison=comparison,
        settings=differing_settings([result.config for result in results], names),
        matches=[Match(row, other, baseline) for row, other in zip(rows, others, strict=True)],
        runs=by_name,
        rows=[baseline, *others],
    )


def _rows_of(runs: dict[str, Result]) -> list[SummaryRow]:
    """Return every run's rows. Where two would have one name, each is named with its run."""
    uses = Counter(row.name for result in runs.values() for row in result.rows)
    return [
        replace(row, name=f"{row.name} in {run}") if uses[row.name] > 1 else row
        for run, result in runs.items()
        for row in result.rows
    ]


def _opened(run: Run | Sequence[Run]) -> list[Result]:
    if isinstance(run, Result):
        return [run]
    if isinstance(run, str | os.PathLike):
        return [load(run)]
    return [result for one in run for result in _opened(one)]
