"""What cannot be run is refused with the reason, and what may surprise draws a note."""

import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from helpers import plugin, quietly, run, write

from baccarat_lab import ConfigError, DataError, LabWarning, ResultsError, StrategyError, backtest, optimum, trace
from baccarat_lab.run.workers.worker import play_packed

BETS = "def bet(self, table):\n    table.place(Bet.BANKER, 10)\n"
GOAL = {"table": {"min_bet": 10, "chip": 10}, "session": {"bankroll": 20, "stop_win": 10, "hands": 2}}


def with_free_bytes(monkeypatch, free):
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=free))


def test_results_that_cannot_fit_are_refused_before_anything_is_written(monkeypatch):
    with_free_bytes(monkeypatch, 1000)
    with pytest.raises(ResultsError, match="The results need .* Lower `sessions`"):
        run("flat", out="out", interpret=True)
    assert not Path("out").exists()


def test_the_space_for_trajectories_allows_for_sessions_that_stop_early(monkeypatch):
    with_free_bytes(monkeypatch, 20_000)
    options = {"out": "out", "interpret": True, "sessions": 10}
    with pytest.raises(ResultsError, match="The results need"):
        run("flat", **options)
    assert run("flat", session={"stop_win": 1, "stop_loss": 1}, **options).summary["sessions"][0] == 10


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"results": "BXP"}, "'X' is not a result"),
        ({"results": " | "}, "No results are given"),
        ({"session": 0}, "There is no session 0"),
        ({"session": "last"}, "'last' names no session"),
        ({"session": "best", "results": "B"}, "Typed results have no best session"),
        ({"strategy": "flta"}, "Did you mean 'flat'"),
    ],
)
def test_a_trace_that_cannot_be_made(arguments, message):
    with pytest.raises(ConfigError, match=message):
        trace({"strategies": ["flat"]}, **arguments)


def test_a_trace_that_is_too_long(monkeypatch):
    monkeypatch.setattr("baccarat_lab.run.playing.trace._ROWS_AT_ONCE", 16)
    assert trace({"strategies": ["flat"], "session": {"hands": 50}})["hand"].to_list() == list(range(1, 51))
    monkeypatch.setattr("baccarat_lab.run.playing.trace.MOST_ROWS", 16)
    with pytest.raises(ConfigError, match="passes the trace's limit of 16 hands"):
        trace({"strategies": ["flat"]})


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("hand.player_total", r"this hand has no cards \(.*mine.py, line 8\). Use hands with full cards"),
        ("1 / 0", "mine failed in session 1, at hand 1: .*line 8: ZeroDivisionError"),
    ],
)
def test_an_error_in_play_names_its_line(code, message):
    plugin("mine", f"{BETS}def observe(self, hand):\n    {code}")
    with pytest.raises(StrategyError, match=message):
        trace({"strategies": ["mine"]}, results="B")


def test_an_error_in_a_backtest_gives_the_command_that_replays_it():
    plugin("mine", "def bet(self, table):\n    assert table.hand_number < 3")
    with pytest.raises(StrategyError, match="To replay it: lab trace a.yaml --seed 5 --session 1 --strategy mine"):
        backtest(write("a.yaml", "strategies: [flat, mine]"), seed=5, sessions=2, interpret=True)


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"unit": 5}, "the key `strategy` is missing"),
        ({"strategy": 5}, "expected the name of a strategy"),
        ({"strategy": "chop", "side": "banker"}, "chop has no `side`"),
        ({"strategy": "flat", "side": "bankr"}, "neither a bet nor a strategy. Did you mean 'banker'"),
        ({"strategy": "flat", "side": {"strategy": "chop", "session": {"hands": 5}}}, "no session of its own"),
    ],
)
def test_a_bad_entry(entry, message):
    with pytest.raises(ConfigError, match=message):
        trace({"strategies": [entry]})


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (f"steps: int\n{BETS}", "needs the parameter `steps`"),
        ("def bet(self, table):\n    yield", "`bet` of mine .* must be a plain method"),
        (f"n: int = 1\n{BETS}def start(self):\n    raise ValueError('n: no')", r"\[1\].n: mine could not start"),
    ],
)
def test_a_strategy_that_cannot_start(body, message):
    plugin("mine", body)
    with pytest.raises(ConfigError, match=message):
        trace({"strategies": ["mine"]})


def test_a_rerun_says_that_a_plugin_has_changed():
    plugin("mine", BETS)
    run("mine", out="out", sessions=2, interpret=True)
    plugin("mine", BETS.replace("10", "20"))
    with pytest.warns(LabWarning, match="mine .* has changed since this run.yaml was written"):
        trace("out/run.yaml")


def test_a_counter_of_cards_is_refused_on_a_shoe_with_more_cards_than_the_decks():
    write("a.csv", "shoe,winner,player_cards,banker_cards\n" + "1,player,9H KH,2S 3S\n" * 5)
    plugin("mine", "def bet(self, table):\n    table.place(Bet.BANKER, 1 + table.unseen[9])")
    with pytest.raises(DataError, match="shows more cards than 1 deck"):
        run("mine", table={"decks": 1}, config={"recorded": "a.csv"}, interpret=True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"bets": ""}, "name at least one bet"),
        ({"set": {"table.decks": {"sweep": [6, 8]}}}, "a ceiling is for one table and session"),
        ({"set": {"session.bankroll": 10**9}}, "too large to solve"),
    ],
)
def test_a_ceiling_that_cannot_be_worked_out(arguments, message):
    with pytest.raises(ConfigError, match=message):
        optimum(GOAL, **arguments)


def test_beside_the_ceiling_a_strategy_is_solved_or_simulated_or_left_out():
    own_session = {"strategy": "flat", "label": "apart", "session": {"hands": 1}}
    with pytest.warns(LabWarning, match="apart has session settings of its own"):
        best = optimum(GOAL | {"sessions": 500, "strategies": ["flat", "coin_flip", own_session]})
    solved, simulated = best.strategies
    assert (solved.strategy, solved.low, simulated.strategy) == ("flat", None, "coin_flip")
    assert simulated.low < simulated.value < simulated.high < best.value


@pytest.mark.parametrize("workers", [0, 513])
def test_a_bad_number_of_workers(workers):
    with pytest.raises(ConfigError, match="from 1 to 512"):
        quietly(backtest, {"strategies": ["flat"]}, workers=workers)


def test_a_worker_that_cannot_load_a_job_returns_the_error():
    assert "A worker could not load the strategies" in str(play_packed(b"", None))
