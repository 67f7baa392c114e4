"""A results folder of every released format opens whole.

`data/format_1` was stored by the first release, `format_1_sweep` and `format_1_career` by the second.
"""

import shutil

import polars as pl
import pytest
from helpers import ROOT, quietly

from baccarat_lab import backtest, compare, load
from baccarat_lab.report.answer import answer
from baccarat_lab.version import FORMAT

DATA = ROOT / "tests" / "data"
FOLDERS = sorted(folder.name for folder in DATA.glob("format_*"))
RENAMED = {"wins": "strategy.wins", "result.wins": "wins"}


def test_every_format_has_a_stored_run():
    assert {load(DATA / name).manifest["format_version"] for name in FOLDERS} == set(range(1, FORMAT + 1))


@pytest.mark.parametrize("name", FOLDERS)
def test_a_stored_run_has_todays_columns_and_keeps_its_values(name):
    stored = pl.read_csv(DATA / name / "summary.csv")
    stored = stored.rename(RENAMED) if "result.wins" in stored.columns else stored
    result = load(shutil.copytree(DATA / name, "copy"))
    for column in stored.columns:
        is_withheld = column.endswith(("_low", "_high")) and stored["warning"].is_not_null().any()
        if not is_withheld and not column.startswith("expected_mean"):
            assert result.summary[column].to_list() == stored[column].to_list(), column
    assert "House" in result.write_report().read_text(encoding="utf-8")

    again = quietly(backtest, "copy/run.yaml", out="copy", report=False)  # and it may be replaced in place
    assert again.manifest["format_version"] == FORMAT
    assert again.sessions.select(result.sessions.columns).equals(result.sessions)
    migrated = load(DATA / name)
    assert [
        column for column in again.summary.columns if column in migrated.summary.columns
    ] == migrated.summary.columns
    assert migrated.summary.columns[:9] == again.summary.columns[:9]
    assert migrated.comparison.columns == again.comparison.columns


def test_format_1_gives_its_theoretical_mean_for_a_certain_loser():
    result = load(DATA / "format_1_sweep")
    assert result.swept == ["strategy.wins"]
    assert result.summary["expected_edge"].to_list() == pytest.approx([0.01057906] * 2, abs=1e-7)
    assert result.summary["expected_mean_low"].to_list() == [None, None]
    assert "Run its run.yaml again" in " ".join(answer(result))
    assert compare(result, DATA / "format_2").comparison["difference"][1] == 0


def test_format_1_does_not_give_a_mean_that_ignored_commission_step():
    stored = pl.read_csv(DATA / "format_1_career" / "summary.csv")
    summary = load(DATA / "format_1_career").summary
    assert stored["expected_mean"][1] is not None
    assert summary["expected_mean"].to_list() == stored["profit_mean"].to_list()
    assert summary["expected_edge"].to_list() == [None, None]
