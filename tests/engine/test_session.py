"""Limits, policies and end reasons, worked by hand; and properties of any session."""

import math

import polars as pl
import pytest
from helpers import csvs, quietly, run
from hypothesis import given, settings
from hypothesis import strategies as st

import baccarat_lab
from baccarat_lab import Bet, Strategy, StrategyError
from baccarat_lab.api.backtest import run_plan
from baccarat_lab.config.overrides import open_config
from baccarat_lab.run.control import Control
from baccarat_lab.run.playing import batch, sizing
from baccarat_lab.run.simulator import Simulator
from baccarat_lab.testing import play

MARTINGALE = {"strategy": "martingale", "side": "player", "unit": 10}


class Spread(Strategy):
    amounts: list[float] = [30, 30, 30]

    def bet(self, table):
        for bet, amount in zip((Bet.TIE, Bet.PLAYER, Bet.BANKER), self.amounts, strict=True):
            table.place(bet, amount)


class Leaver(Strategy):
    def bet(self, table):
        table.place(Bet.PLAYER, 4)
        table.place(Bet.PLAYER, 6)
        if table.hand_number == 3:
            table.leave()


@pytest.mark.parametrize(
    ("table", "session", "results", "stakes", "end"),
    [
        ({"min_bet": 25}, {}, "BBB", [25, 25, 40], "completed"),
        ({"max_bet": 30}, {}, "BBBBP", [10, 20, 30, 30, 30], "completed"),
        ({"max_bet": 30}, {"when_over_max": "restart"}, "BBBBB", [10, 20, 10, 20, 10], "completed"),
        ({"max_bet": 5}, {"when_over_max": "restart"}, "BB", [5, 5], "completed"),
        ({"max_bet": 30}, {"when_over_max": "stop"}, "BBB", [10, 20], "table_limit"),
        ({}, {"bankroll": 55}, "BBBB", [10, 20, 25], "ruin"),
        ({}, {"bankroll": 55, "when_short": "restart"}, "BBBBBB", [10, 20, 10, 10, 5], "ruin"),
        ({}, {"bankroll": 55, "when_short": "stop"}, "BBB", [10, 20], "short_bankroll"),
        ({"min_bet": 10}, {"bankroll": 39}, "BBB", [10, 20], "ruin"),
        ({}, {"stop_win": 20}, "PTPP", [10, 10, 10], "goal"),
        ({}, {"stop_loss": 25}, "BBB", [10, 20], "stop_loss"),
        ({}, {"bankroll": 30, "stop_loss": 30}, "BBB", [10, 20], "ruin"),
    ],
)
def test_limits_and_stops(table, session, results, stakes, end):
    played = play(MARTINGALE, results, table=table, session=session)
    assert (played.stakes, played.end_reason) == (stakes, end)


def test_all_in_goes_in_the_order_placed_and_drops_what_is_under_the_minimum():
    assert play(Spread, "T", table={"min_bet": 10}, session={"bankroll": 45}).profits == [270]
    played = play(Spread, "P", table={"min_bet": 10}, session={"bankroll": 65})
    assert (played.bets, played.stakes, played.profits) == ([(Bet.PLAYER, Bet.TIE)], [60], [0])


def test_leaving_does_not_play_the_hand_and_a_second_bet_adds():
    played = play(Leaver, "PPPP")
    assert (played.stakes, played.end_reason) == ([10, 10], "left")


def test_stakes_round_to_the_nearest_cent_and_infinity_is_over_the_maximum():
    assert play(Spread(amounts=[0, 1.236, 0.004]), "P").stakes == [1.24]
    endless = Spread(amounts=[0, math.inf, 0])
    assert play(endless, "P", table={"max_bet": 50}).stakes == [50]
    assert play(endless, "P", session={"when_over_max": "stop"}).end_reason == "table_limit"
    assert play(Spread(amounts=[0, 1e300, 0]), "B", session={"when_over_max": "stop"}).end_reason == "ruin"


def test_a_rebate_is_a_share_of_the_net_loss_rounded_down():
    assert play({"strategy": "flat", "unit": 0.33}, "PPP", session={"loss_rebate": "10%"}).profit == -0.9
    assert play("flat", "B", session={"loss_rebate": 0.1}).profit == 9.5


def test_large_amounts_are_exact_and_never_wrap():
    rich = {"bankroll": 1e12, "shoes": 2}
    result = run({"strategy": "flat", "unit": 1e10, "side": "player"}, session=rich, sessions=3000, out="out")
    cents = [int(text.replace(".", "")) for text in pl.read_csv("out/sessions.csv", infer_schema=False)["wagered"]]
    assert sum(cents) > 2**58
    assert pl.read_csv("out/summary.csv", infer_schema=False)["wagered"][0] == f"{sum(cents) // 100}.00"
    assert result.summary["profit_std"][0] == pytest.approx(result.sessions["profit"].std())
    with pytest.raises(StrategyError, match="passed what one session can hold"):
        play({"strategy": "percentage", "share": 1, "side": "tie"}, "T" * 30)


def test_results_do_not_depend_on_workers_or_batches(monkeypatch):
    names, options = ("martingale", "coin_flip"), {"sessions": 300, "session": {"shoes": 2}}
    run(*names, **options, workers=1, out="one")
    monkeypatch.setattr(sizing, "MOST_ROWS", 14)
    monkeypatch.setattr(batch, "LOG_ROWS", 50)
    run(*names, **options, workers=3, out="many")
    assert csvs("one") == csvs("many")


def test_results_do_not_depend_on_order_or_on_the_number_of_sessions():
    first = run("martingale", "coin_flip", sessions=50).sessions
    second = run("coin_flip", "flat", "martingale", sessions=80).sessions
    assert first.sort("strategy", "session").equals(
        second.filter(pl.col("session") <= 50, pl.col("strategy") != "flat").sort("strategy", "session")
    )


@pytest.fixture(scope="module")
def simulator():
    """One for all the examples, so that each program is made once."""
    with Simulator() as shared:
        yield shared


@settings(max_examples=10, deadline=None, derandomize=True, database=None)
@given(
    seed=st.integers(0, 2**63 - 1),
    low=st.sampled_from([0.01, 1, 12.5]),
    high=st.sampled_from([None, 15, 200]),
    bankroll=st.sampled_from([13, 100, 777.77]),
    over=st.sampled_from(["cap", "restart", "stop"]),
    short=st.sampled_from(["all_in", "restart", "stop"]),
    shuffle=st.sampled_from(["cut_card", "every_hand"]),
    stop=st.sampled_from([None, 40]),
)
@pytest.mark.slow
def test_money_is_conserved_limits_hold_and_trace_equals_the_run(
    simulator, seed, low, high, bankroll, over, short, shuffle, stop
):
    config = {
        "seed": seed,
        "sessions": 6,
        "table": {"min_bet": low, "max_bet": high, "shuffle": shuffle, "decks": 2},
        "session": {"bankroll": bankroll, "hands": 90, "stop_win": stop, "when_over_max": over, "when_short": short},
        "strategies": ["martingale", {"strategy": "labouchere", "side": "chop"}],
    }
    control = Control()
    result = run_plan(simulator, simulator.plan(open_config(config), control), control)
    hands = result.trajectories
    for session in result.sessions.to_dicts():
        cash = bankroll
        for hand in hands.filter(strategy=session["strategy"], session=session["session"]).to_dicts():
            assert hand["stake"] == 0 or low <= hand["stake"] <= min(high or math.inf, cash)
            cash = round(cash + hand["profit"], 2)
            assert cash == hand["bankroll"]
        assert (session["final_bankroll"], session["profit"]) == (cash, round(cash - bankroll, 2))
    assert quietly(baccarat_lab.trace, config, session=4).equals(hands.filter(session=4))


class Charged(Strategy):
    _net: float = 0

    def bet(self, table):
        table.place(Bet.PLAYER, 1 + abs(self._net))

    def observe(self, hand):
        hand.profit -= 0.5
        self._net = hand.profit
