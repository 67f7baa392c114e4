"""A column is what it was declared to be, and a swept one is what run.yaml says."""

from dataclasses import replace

import polars as pl
import pytest
from helpers import ROOT, plugin, run

from baccarat_lab import load
from baccarat_lab.stats import finished, summary
from baccarat_lab.storage.columns import Derived, Kind


@pytest.fixture
def declare(monkeypatch):
    def with_column(column):
        layout = replace(summary.SUMMARY, later=[*summary.SUMMARY.later, column])
        monkeypatch.setattr(summary, "SUMMARY", layout)
        monkeypatch.setattr(finished, "SUMMARY", layout)

    return with_column


SWEPT_WINS = {"strategy": "paroli", "wins": {"sweep": [2, 3]}}


def test_a_new_column_comes_last_and_is_not_taken_for_a_setting(declare):
    declare(Derived("longest_session", Kind.COUNT, lambda cell: cell.totals.highest.hands))
    result = run(SWEPT_WINS, sessions=20, interpret=True)
    assert result.summary.columns.index("longest_session") > result.summary.columns.index("best_session")
    assert result.summary.columns.index("retest_warning") < result.summary.columns.index("sessions_replayed")
    assert result.summary["longest_session"].to_list() == [result.sessions["hands"].max()] * 2
    assert result.swept == ["wins"]
    assert "longest_session" not in load(ROOT / "tests" / "data" / "format_1").summary.columns


def test_a_later_column_makes_way_for_a_swept_parameter():
    result = run(SWEPT_WINS, sessions=5, interpret=True, config={"best_by": "wins"})
    totals = result.sessions.group_by("strategy", maintain_order=True).agg(pl.col("wins").sum())
    assert result.swept == ["wins"]
    assert result.summary["wins"].to_list() == [2, 3]
    assert result.summary["result.wins"].to_list() == totals["wins"].to_list() == list(result.best_by.values())


def test_the_released_prefix_stays():
    plugin("mine", "profit_target: int = 1\ndef bet(self, table):\n    table.place(Bet.TIE, self.profit_target)")
    result = run({"strategy": "mine", "profit_target": {"sweep": [1, 2]}}, sessions=2, interpret=True)
    assert result.swept == ["strategy.profit_target"]


def test_a_column_added_in_a_spreadsheet_is_kept_but_is_not_swept():
    run("flat", sessions=2, interpret=True, out="out")
    pl.read_csv("out/summary.csv", infer_schema=False).with_columns(mine=pl.lit("x")).write_csv("out/summary.csv")
    assert (load("out").swept, load("out").summary["mine"][0]) == ([], "x")
