"""The main path of every command, run in this process so that it is quick."""

import io
import sys
from pathlib import Path

import polars as pl
import pytest
from helpers import plugin, write
from typer.testing import CliRunner

from baccarat_lab import ConfigError, LabError, ResultsError, StrategyError, __version__, cli
from baccarat_lab.cli import terminal
from baccarat_lab.cli.commands import app

THREE_HANDS = """
    sessions: 400
    table: {shuffle: every_hand, min_bet: 10, chip: 10}
    session: {hands: 3, bankroll: 100, stop_win: 10}
    strategies: [{strategy: martingale, side: player, label: mine}]
"""

PLAYER = 0.446246609343597  # the published chance that Player wins, with eight decks


@pytest.fixture(autouse=True)
def config(monkeypatch, empty_working_folder):
    monkeypatch.setattr(terminal.out, "_width", 120)
    write("a.yaml", THREE_HANDS)


def lab(*words, error=None):
    done = CliRunner().invoke(app, list(map(str, words)))
    assert (done.exit_code, type(done.exception)) == ((1, error) if error else (0, type(None))), done.exception
    return done


def rows(*words):
    return [line.split() for line in lab(*words).stdout.splitlines()]


def csv(*words):
    return pl.read_csv(io.BytesIO(lab(*words, "--csv").stdout_bytes))


def test_version():
    assert rows("--version") == [["baccarat-lab", __version__]]


def test_backtest_then_compare_and_report():
    quick = "--sessions", 30, "--interpret", "--workers", 1, "--no-report"
    assert "mine" in lab("backtest", "a.yaml", *quick).stdout
    assert pl.read_csv("results/a/summary.csv").select("strategy", "sessions").rows() == [("mine", 30)]
    assert not Path("results/a/report.html").exists()
    lab("backtest", "a.yaml", *quick, "--out", "b", "--set", "strategies.1.label=other")
    compared = lab("compare", "results/a", "b").stdout
    assert "mine" in compared
    assert "other" in compared
    assert b"other" in lab("compare", "results/a", "b", "--csv").stdout_bytes
    assert "report.html" in lab("report", "b").stdout
    assert "other" in Path("b/report.html").read_text("utf-8")
    lab("report", "nowhere", error=ResultsError)


def test_trace_shows_each_hand_its_state_and_the_next_bet():
    printed = rows("trace", "a.yaml", "--results", "BB", "--state")
    assert ["2", "banker", "player", "20.00", "-20.00", "70.00", "4", "2"] in printed
    assert ["Next", "bet:", "player", "40.00."] in printed
    assert csv("trace", "a.yaml", "--results", "BB", "--state")["_units"].to_list() == [2, 4]


def test_trace_finds_the_worst_session():
    assert csv("trace", "a.yaml", "--session", "worst")["bankroll"].to_list() == [90, 70, 30]


def test_trace_shows_the_hands_before_an_error():
    plugin("faulty", "def bet(self, table):\n    table.place(Bet.TIE, 7 / (3 - table.hand_number))")
    done = lab("trace", write("b.yaml", "strategies: [faulty]"), "--results", "BBB", error=StrategyError)
    assert "-7.00" in done.stdout
    assert "at hand 3" in str(done.exception)


def test_odds():
    assert ["player", "1", "44.6247%", "9.5156%", "45.8597%", "1.2351%", "0.9512"] in rows("odds")
    assert ["banker", "1", "0.95", "2,292,252,566,437,888", "45.859742%"] in rows("odds", "--tiers")


def test_count(monkeypatch):
    monkeypatch.setattr("baccarat_lab.solver.counting.true_counts.HANDS", 30_000)
    printed = lab("count", "dragon_7", "--chart", "edge.svg").stdout
    assert "{strategy: count, side: dragon_7, tags: [0, 0, 0, 0, -1, -1, -1, -1, 2, 2], trigger: " in printed
    assert "edge by true count" in Path("edge.svg").read_text("utf-8")
    assert csv("count", "dragon_7", "--level", 1)["tag"].abs().max() == 1
    assert "edge.svg" in str(lab("count", "dragon_7", "--chart", "edge.png", error=ConfigError).exception)


def test_exact():
    assert "mine" in lab("exact", "a.yaml").stdout
    goal = PLAYER * sum((1 - PLAYER) ** hands for hands in range(3))  # any win in three hands
    assert pl.read_csv("results/a/exact.csv")["p_goal"][0] == pytest.approx(goal)
    done = lab("exact", "a.yaml", "--set", "strategies=[flat, coin_flip]", error=StrategyError)
    assert "coin_flip cannot be solved exactly" in str(done.exception)


def test_optimum():
    printed = lab("optimum", "a.yaml", "--bets", "player", "--set", "session.hands=1").stdout
    assert "no system reaches 110" in printed
    assert pl.read_csv("results/a/optimum.csv").row(0) == ("p_goal", pytest.approx(PLAYER))
    assert pl.read_csv("results/a/policy.csv").filter(bankroll=100).select("bet", "stake").row(0) == ("player", 10)


def test_bankroll():
    assert ["mine", "70.00", "70.00", "to", "70.00"] in rows("bankroll", "a.yaml", "--interpret")
    assert csv("bankroll", "a.yaml", "--interpret", "--risk", "35%")["bankroll"].to_list() == [30]


def test_shoes():
    path = write("shoes.txt", "BPBBTPPB\nPPBB")
    printed = rows("shoes", path)
    assert printed[0] == ["shoes.txt:", "2", "shoes,", "12", "hands"]
    assert [".", ".", "B1", "P", "."] in printed
    assert csv("shoes", path).filter(shoe=2)["winner"].to_list() == ["player", "player", "banker", "banker"]


def test_strategies():
    plugin("slow", "_seen = {}\ndef bet(self, table):\n    self._seen = iter([])")
    write("strategies/broken.py", "import no_such_module")
    assert {"slow", "martingale", "'no_such_module'"} <= set(lab("strategies").stdout.split())
    assert "line 7: self._seen = iter([])" in lab("strategies", "slow").stdout
    printed = rows("strategies", "paroli")
    assert ["wins", "int,", "at", "least", "1", "3"] in printed
    assert printed[-1] == ["It", "compiles."]


def test_new_writes_a_strategy_or_a_bet_that_the_other_commands_find():
    assert "lab backtest" in lab("new", "my_system").stdout
    assert "my_system" in csv("trace", "configs/my_system.yaml", "--results", "BPB")["strategy"].str.join()[0]
    lab("new", "my_system", error=ConfigError)
    lab("new", "my_bet", "--bet")
    edges = dict(csv("odds", "--set", "table.tie_pays=8").select("bet", "house_edge").rows())
    assert "my_bet" in edges
    assert edges["tie"] == pytest.approx(0.143596, abs=1e-6)


def test_init_keeps_what_is_there():
    write("here/configs/martingale.yaml", "mine")
    assert "Left 1 that were already there" in lab("init", "here").stdout
    assert Path("here/configs/martingale.yaml").read_text() == "mine"
    assert Path("here/configs/sweep.yaml").exists()


def test_ui_names_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "nicegui", None)
    assert ".[ui]" in str(lab("ui", error=LabError).exception)


def test_an_error_is_one_line_and_exit_code_1(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["lab", "trace", "missing.yaml"])
    monkeypatch.setenv("MPLBACKEND", "agg")
    with pytest.raises(SystemExit, match="1"):
        cli._run()
    assert capsys.readouterr().err == "Error: missing.yaml: there is no such file. Check the path.\n"
