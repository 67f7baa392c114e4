"""What the first release offered still works, and gives the same values.

`data/first_release` holds that release's own summaries of 30 sessions of each example, and digests of its other files.
"""

import hashlib
import inspect
import json
import re

import polars as pl
import pytest
import typer.main
from helpers import ROOT, write

import baccarat_lab
from baccarat_lab import testing
from baccarat_lab.cli.commands import app

STORED = ROOT / "tests" / "data" / "first_release"
DIGESTS = json.loads((STORED / "digests.json").read_text())

NAMES = """Amount Bet Card ConfigError DataError ExactResult Hand LabError LabWarning Mark Range Result ResultsError
    Road Strategy StrategyError Table __version__ backtest compare exact hookimpl load odds read_recorded trace"""
ARGUMENTS = {
    baccarat_lab.backtest: "config out seed sessions set workers interpret report scheduler client",
    baccarat_lab.load: "folder",
    baccarat_lab.trace: "config session results strategy seed set",
    baccarat_lab.odds: "config decks removed set",
    baccarat_lab.exact: "config out set max_states",
    baccarat_lab.compare: "runs",
    baccarat_lab.read_recorded: "path column codes",
    testing.find: "name paths",
    testing.play: "strategy results table session",
    testing.check: "strategy sessions must_compile table session",
    testing.why_interpreted: "strategy",
}
FLAGS = {
    "backtest": "--out --seed --sessions --set --workers --interpret --no-report --scheduler",
    "trace": "--session --results --strategy --seed --set --csv",
    "odds": "--decks --removed --set --csv",
    "exact": "--out --set --max-states",
    "compare": "--csv",
    "report": "",
    "shoes": "--column --codes --csv",
    "strategies": "--plugin",
    "new": "",
    "init": "",
}
EXACT_COLUMNS = """strategy hands wagered profit_mean profit_std profit_median house_edge p_profit p_goal p_ruin
    p_stop_loss p_completed p_short_bankroll p_table_limit p_left p_broke profit_p05 profit_p25 profit_p75 profit_p95
    bets share_bet left_out states exact warning"""
COMPARE_COLUMNS = """run strategy baseline_run baseline difference difference_low difference_high verdict adjusted_low
    adjusted_high paired sessions"""


def as_written(path):
    return pl.read_csv(path, infer_schema=False)


def starts_with(names, released):
    return list(names)[: len(released.split())] == released.split()


@pytest.mark.parametrize("example", DIGESTS)
def test_an_example_gives_the_same_values(example):
    config = ROOT / "configs" / f"{example}.yaml"
    if example == "systems":
        config = write("systems.yaml", re.sub(r" *- (progression|attack|perfect)\n", "", config.read_text()))
    baccarat_lab.backtest(config, sessions=30, out="out", report=False, interpret=example == "systems")
    released = as_written(STORED / f"{example}.csv")
    now = as_written("out/summary.csv")
    for then, row in zip(released.to_dicts(), now.to_dicts(), strict=True):
        # An interval that cannot be trusted is now left empty, and the theoretical mean counts rounding.
        changed = {"warning", "retest_warning", "theoretical_mean", *(name for name in then if row[name] is None)}
        changed |= {name for name in then if name.startswith("retest")}  # the best cell is chosen by another column
        assert all(name.endswith(("_low", "_high", "warning", "_mean")) or not then[name] for name in changed)
        assert {name: row[name] for name in then.keys() - changed} == {
            name: then[name] for name in then.keys() - changed
        }
        assert bool(row["warning"]) == (row["profit_mean_low"] is None)
        assert float(row["theoretical_mean"] or 0) == pytest.approx(float(then["theoretical_mean"] or 0), rel=0.02)
    for file, digest in DIGESTS[example].items():
        if file == "comparison.csv":  # its verdicts rest on the expected means
            continue
        columns = as_written(ROOT / "tests" / "data" / "format_1" / file).columns
        text = as_written(f"out/{file}")[:, : len(columns)].write_csv()
        assert hashlib.sha256(text.encode()).hexdigest().startswith(digest), file


def test_every_name_and_argument():
    assert all(hasattr(baccarat_lab, name) and name in baccarat_lab.__all__ for name in NAMES.split())
    for function, arguments in ARGUMENTS.items():
        assert starts_with(inspect.signature(function).parameters, arguments), function


@pytest.mark.parametrize("command", FLAGS)
def test_every_flag(command):
    parameters = typer.main.get_command(app).commands[command].params
    assert set(FLAGS[command].split()) <= {flag for parameter in parameters for flag in parameter.opts}


def test_the_members_of_a_result():
    result = baccarat_lab.load(ROOT / "tests" / "data" / "format_1")
    heights = [getattr(result, name).height for name in ("summary", "sessions", "trajectories", "bands", "comparison")]
    assert heights == [2, 10, 12, 14, 1]
    assert (result.name, result.notes, result.swept, result.manifest["seed"]) == ("stored", [], [], 0)
    assert "lose money" in repr(result)
    assert "lose money" in result._repr_html_()


def test_the_columns_of_the_other_verbs():
    solved = baccarat_lab.exact({"table": {"shuffle": "every_hand"}, "session": {"hands": 2}, "strategies": ["flat"]})
    assert starts_with(solved.summary.columns, EXACT_COLUMNS)
    assert starts_with(solved.distribution.columns, "strategy final_bankroll profit probability")
    assert starts_with(baccarat_lab.odds().columns, "bet win push lose house_edge std")
    assert starts_with(baccarat_lab.compare(ROOT / "tests" / "data" / "format_1").comparison.columns, COMPARE_COLUMNS)
    shoes = baccarat_lab.read_recorded(ROOT / "configs" / "shoes")
    assert starts_with(shoes.table.columns, "shoe hand winner player_cards banker_cards")
