"""A column is what it was declared to be, and a swept one is what run.yaml says."""

import polars as pl
from helpers import plugin, run

from baccarat_lab import load

SWEPT_WINS = {"strategy": "paroli", "wins": {"sweep": [2, 3]}}
ANSWER = "expected_mean expected_mean_low expected_mean_high expected_edge wagered_mean p_profit p_broke profit_mean"


def test_the_answer_comes_first_and_a_result_keeps_its_name():
    result = run(SWEPT_WINS, sessions=5, interpret=True, config={"best_by": "wins"}, out="out")
    totals = result.sessions.group_by("strategy", maintain_order=True).agg(pl.col("wins").sum())
    assert pl.read_csv("out/summary.csv").columns[:10] == ["strategy", "strategy.wins", *ANSWER.split()]
    assert result.swept == ["strategy.wins"]
    assert result.summary["strategy.wins"].to_list() == [2, 3]
    assert result.summary["wins"].to_list() == totals["wins"].to_list() == list(result.best_by.values())
    run(SWEPT_WINS, sessions=5, interpret=True, out="out")  # a run knows such a file for its own


def test_only_a_clash_gives_a_swept_parameter_a_prefix():
    fields = "profit_target: int = 1\nplayers: int = 1\nbreaks_mean: int = 1\n_breaks: Counted = 0"
    body = f"{fields}\ndef bet(self, table):\n    table.place(Bet.TIE, self.profit_target)"
    plugin("mine", body, top="from baccarat_lab import Counted")
    sweeps = {name: {"sweep": [1, 2]} for name in ("profit_target", "players", "breaks_mean")}
    result = run({"strategy": "mine", **sweeps}, sessions=2, interpret=True)
    assert result.swept == ["profit_target", "strategy.players", "strategy.breaks_mean"]


def test_a_column_added_in_a_spreadsheet_is_kept_but_is_not_swept():
    run("flat", sessions=2, interpret=True, out="out")
    pl.read_csv("out/summary.csv", infer_schema=False).with_columns(mine=pl.lit("x")).write_csv("out/summary.csv")
    assert (load("out").swept, load("out").summary["mine"][0]) == ([], "x")
