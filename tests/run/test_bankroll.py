"""How much to bring, against the trajectories and against really playing with that much."""

import io

import numpy as np
import polars as pl
import pytest
from helpers import lab, quietly, run, write

from baccarat_lab import ConfigError, LabWarning, StrategyError, bankroll

TABLE = {"min_bet": 10, "max_bet": 500}


def test_it_is_the_least_that_keeps_the_risk():
    (row,) = quietly(bankroll, {"table": TABLE, "sessions": 1000, "strategies": ["martingale"]}, "5%").to_dicts()
    rich = run("martingale", table=TABLE, session={"bankroll": 10**6}, sessions=1000, config={"trajectories": "all"})
    wanted = 10**6 - (pl.col("bankroll") - pl.col("profit")) + pl.col("stake")
    needs = np.sort(rich.trajectories.group_by("session").agg(need=wanted.max())["need"].to_numpy())
    assert [row["bankroll_low"], row["bankroll"], row["bankroll_high"]] == pytest.approx(needs[[935, 949, 963]])
    short = [
        run("martingale", table=TABLE, session={"bankroll": brought, "when_short": "stop"}, sessions=1000)
        for brought in (row["bankroll"], row["bankroll"] - 0.01)
    ]
    assert short[0].summary["p_broke"][0] <= 0.05 < short[1].summary["p_broke"][0]


def test_playing_until_a_goal_follows_the_gamblers_ruin():
    entry = {"strategy": "flat", "side": "player", "unit": 1}
    config = {"session": {"bankroll": 2, "stop_win": 1, "hands": 10**9}, "sessions": 20_000, "strategies": [entry]}
    ratio = 0.458597422632763 / 0.446246609343597
    least = next(units for units in range(1, 99) if (1 - ratio**units) / (1 - ratio ** (units + 1)) >= 0.9)
    assert abs(quietly(bankroll, config, 0.1)["bankroll"][0] - least) <= 1


def test_a_risk_that_no_bankroll_meets_is_refused(monkeypatch):
    monkeypatch.setattr("baccarat_lab.run.bankroll._MOST_COMPILED_HANDS", 10**7)
    config = {"session": {"stop_win": 1000, "hands": 10**9}, "sessions": 300, "strategies": ["flat"]}
    with pytest.raises(StrategyError, match="has no such bankroll"):
        quietly(bankroll, config)


def test_a_strategy_that_reads_the_bankroll_is_refused_by_name():
    with pytest.warns(LabWarning, match="percentage reads table.bankroll"):
        assert bankroll({"strategies": ["percentage", "flat"], "sessions": 300})["strategy"].to_list() == ["flat"]
    done = lab("bankroll", write("a.yaml", "strategies: [flat, percentage]"), "--risk", "1%", "--csv", code=1)
    printed = pl.read_csv(io.StringIO(done.stdout))
    assert printed.columns == ["strategy", "risk", "bankroll", "bankroll_low", "bankroll_high"]
    assert printed["risk"].to_list() == [0.01]


@pytest.mark.parametrize("risk", [0, 5, "lots"])
def test_a_bad_risk(risk):
    with pytest.raises(ConfigError, match="such as 5%"):
        bankroll({"strategies": ["flat"]}, risk)


@pytest.mark.parametrize(
    ("entry", "stop"),
    [
        ("martingale", {"stop_win": "10%"}),
        pytest.param("flat", {"stop_loss": "50%"}, marks=pytest.mark.slow),
        pytest.param("flat", {"stop_loss": 100}, marks=pytest.mark.slow),
    ],
)
def test_the_answer_meets_the_risk_when_it_is_put_into_the_config(entry, stop):
    session = {"hands": 150, "when_short": "stop", **stop}
    config = {"table": TABLE, "session": session, "sessions": 1000, "strategies": [entry]}
    brought = quietly(bankroll, config, workers=1)["bankroll"][0]
    swept = session | {"bankroll": {"sweep": [brought, round(0.99 * brought, 2)]}}
    enough, less = run(entry, table=TABLE, session=swept, sessions=1000, workers=1).summary["p_broke"]
    assert enough <= 0.05 < less


@pytest.mark.slow
def test_stops_that_outgrow_every_bankroll_are_refused():
    config = {"session": {"hands": 60, "stop_win": "1%", "stop_loss": "100%"}, "sessions": 200}
    with pytest.raises(StrategyError, match="its stops grow with it"):
        quietly(bankroll, config | {"strategies": [{"strategy": "martingale", "side": "dragon_7"}]}, workers=1)
