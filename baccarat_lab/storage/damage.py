"""Tell a results file that was cut or edited from one that is whole. The order of its rows does not matter."""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping

import polars as pl

from ..engine.endings import END_REASONS
from .layout import Layout


class Damaged(Exception):
    """Raised to say what is wrong with a file. Whoever reads it adds its name, and the fix."""


def check_columns(layout: Layout, found: Collection[str]) -> None:
    for name in layout.required:
        if name not in found:
            raise Damaged(f"it has no column {name}")


def check_filled(frame: pl.DataFrame, columns: Collection[str]) -> None:
    for name in columns:
        if name not in frame.columns:
            raise Damaged(f"it has no column {name}")
        if frame[name].has_nulls():
            raise Damaged(f"a row has no {name}")


def check_count(found: int, expected: int) -> None:
    if found != expected:
        raise Damaged(f"it has {found:,} rows, where the run wrote {expected:,}")


def check_labels(found: list[str], expected: list[str]) -> None:
    if sorted(found) != sorted(expected):
        raise Damaged("its strategies are not those of the run")


def check_played(summary: pl.DataFrame) -> None:
    if (summary["sessions"] < 1).any():
        raise Damaged("a row has no sessions")


def check_profits(totals: Mapping[str, float], summary: pl.DataFrame) -> None:
    """Check that each label's sessions add up to its mean, allowing for a spreadsheet's rounding of the summary."""
    for label, sessions, mean in summary.select("strategy", "sessions", "profit_mean").iter_rows():
        if not math.isclose(totals[label] / sessions, mean, rel_tol=1e-6, abs_tol=1e-5):
            raise Damaged(f"the profits of {label} do not add up to its mean in summary.csv")


def check_totals(shoes: pl.DataFrame, totals: Mapping[str, float | None]) -> None:
    found = dict(shoes.group_by("strategy").agg(pl.col("profit").sum()).iter_rows())
    check_labels(list(found), list(totals))
    for label, total in totals.items():
        if total is None or not math.isclose(found[label], total, rel_tol=1e-6, abs_tol=0.005):
            raise Damaged(f"the profits of {label} do not add up to its total in summary.csv")


def check_running(running: pl.DataFrame, labels: Collection[str], hands: int) -> None:
    """Check that each strategy's line has the same points, from the record's start to its end."""
    points = set(running["hand"])
    drawn = set(running["strategy"])
    if not drawn <= set(labels):
        raise Damaged("its strategies are not those of the run")
    if not {0, hands} <= points or running.height != len(points) * len(drawn):
        raise Damaged("some rows are missing")


def count_sessions(sessions: pl.LazyFrame, columns: Collection[str], in_bands: int, kept: int) -> pl.DataFrame:
    """Return each strategy's whole `rows`, their `profit`, the `longest` in the bands, and the hands of those `kept`.

    Both bounds are on the column `row`.
    """
    is_whole = pl.all_horizontal(pl.all().is_not_null()) & pl.col("end_reason").is_in(END_REASONS)
    return (
        sessions.select(*columns, "row")
        .filter(is_whole)
        .group_by("strategy")
        .agg(
            rows=pl.len().cast(pl.Int64),
            profit=pl.col("profit").sum(),
            longest=pl.when(pl.col("row") <= in_bands).then("hands").max(),
            kept=pl.when(pl.col("row") <= kept).then("hands").sum(),
        )
        .collect(engine="streaming")
    )


def check_bands(bands: pl.DataFrame, counted: pl.DataFrame) -> None:
    """Check that each strategy's band runs from hand 0 to the end of its longest session."""
    reach = bands.group_by("strategy").agg(first=pl.col("hand").min(), last=pl.col("hand").max())
    check_labels(reach["strategy"].to_list(), counted["strategy"].to_list())
    short = reach.join(counted, "strategy").filter((pl.col("first") != 0) | (pl.col("last") != pl.col("longest")))
    if short.height:
        raise Damaged(f"some rows of {short['strategy'][0]} are missing")


def check_trajectories(trajectories: pl.LazyFrame, counted: pl.DataFrame) -> None:
    found = trajectories.select(pl.col("bankroll").count()).collect(engine="streaming").item()
    check_count(found, int(counted["kept"].sum()))
