"""Migrate the summary and the comparison of a results folder of format 1, as they are read.

That format had an expected mean only where it had no theoretical one, and both ignored `commission_step`. So a row
keeps its expected mean where that was right, takes its theoretical mean where it certainly loses, and else takes its
measured mean.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

import polars as pl

from ..config.keys import value_named
from ..plugins.registry import BUNDLED
from ..storage import damage
from ..storage.layout import CLASH_PREFIX, FORMAT_1_PREFIX, Content, scan_text
from ..storage.manifest import Manifest
from ..storage.swept import column_of, swept_in
from .summary import IN_EVERY_RUN, SUMMARY

NO_INTERVAL = "a run of format 1 kept no interval for it; run its run.yaml again"
_BOUNDS = ("", "_low", "_high")
_REBATES = ("loss_rebate", "rolling_rebate")

Row = dict[str, Any]
SettingOf = Callable[[str, Mapping[str, object]], object]


def migrated_summary(content: Content, config: Manifest, setting_of: SettingOf) -> pl.DataFrame:
    stored = scan_text(content).collect()
    swept = swept_in(stored.columns, config.sweeps.names)
    results = {name: name.removeprefix(FORMAT_1_PREFIX) for name in stored.columns if name not in swept}
    taken = {*SUMMARY.names, *results.values()}
    settings = {name: column_of(name.removeprefix(CLASH_PREFIX), taken) for name in swept}
    stored = stored.rename(results | settings)
    lacking = [column.name for column in IN_EVERY_RUN if column.name not in stored.columns]
    lacking += [f"career_expected_mean{bound}" for bound in _BOUNDS if config.career]
    whole = stored.with_columns(pl.lit(None, pl.String).alias(name) for name in lacking)
    order = ["strategy", *settings.values(), *(name for name in SUMMARY.names if name in whole.columns), *whole.columns]
    summary = SUMMARY.read(whole.select(list(dict.fromkeys(order))).write_csv().encode(), settings.values())

    damage.check_filled(summary, [name for name in SUMMARY.never_empty if name in SUMMARY.required])
    damage.check_played(summary)
    has_own_rebate = any(map(_has_rebate, config.strategies))
    # A run.yaml without `python` dates from when a plugin could read the cards and keep its theoretical mean.
    may_read_cards = config.run.python is None and any(one.origin != BUNDLED for one in config.run.plugins.values())
    rows = []
    for row in summary.iter_rows(named=True):
        has_rebate = has_own_rebate or any(setting_of(f"session.{key}", row) for key in _REBATES)
        is_certain_loss = (row["theoretical_mean"] or 0) < 0 and not has_rebate and not may_read_cards
        rows.append(_with_expected(row, is_certain_loss, setting_of("table.commission_step", row) == 0.01))
    return pl.DataFrame(rows, schema=summary.schema)


def _with_expected(row: Row, is_certain_loss: bool, pays_to_the_cent: bool) -> Row:
    for name in ("profit_mean", "house_edge", "career_profit_mean"):
        if row["warning"] and name in row:
            row[f"{name}_low"] = row[f"{name}_high"] = None
    is_mostly_luck = False
    if row["expected_mean"] is not None and pays_to_the_cent:
        expected, warning = [row[f"expected_mean{bound}"] for bound in _BOUNDS], None
    elif is_certain_loss and pays_to_the_cent:
        expected, warning = [row["theoretical_mean"], None, None], NO_INTERVAL
    else:
        expected, warning = [row[f"profit_mean{bound}"] for bound in _BOUNDS], row["warning"] and NO_INTERVAL
        is_mostly_luck = bool(warning)
    row |= {f"expected_mean{bound}": value for bound, value in zip(_BOUNDS, expected, strict=True)}
    row |= {
        "wagered_mean": row["wagered"] / row["sessions"],
        "certain_loss": is_certain_loss,
        "expected_warning": warning,
    }
    for bound, value in zip(("", "_high", "_low"), expected, strict=True):
        if value is not None and row["wagered"] and not is_mostly_luck:
            row[f"expected_edge{bound}"] = -value / row["wagered_mean"]
    if row.get("players"):
        row["career_expected_mean"] = expected[0] * row["sessions"] / row["players"]
    return row


def migrated_comparison(comparison: pl.DataFrame, summary: pl.DataFrame) -> pl.DataFrame:
    """Add the difference of the expected means, which has no interval. The stored verdicts stay."""
    means = dict(summary.select("strategy", "expected_mean").iter_rows())
    ours, theirs = (
        pl.col(name).replace_strict(means, default=0.0, return_dtype=pl.Float64) for name in ("strategy", "baseline")
    )
    unknown = pl.lit(None, pl.Float64)
    return comparison.with_columns(
        expected_difference=ours - theirs, expected_difference_low=unknown, expected_difference_high=unknown
    )


def _has_rebate(entry: object) -> bool:
    """Return whether an entry of run.yaml, or any that it sweeps, sets a rebate of its own."""
    if not isinstance(entry, dict):
        return False
    swept = value_named(entry, "sweep")
    inner = swept if isinstance(swept, list) else [value_named(entry, "session")]
    return any(value_named(entry, key) for key in _REBATES) or any(map(_has_rebate, inner))
