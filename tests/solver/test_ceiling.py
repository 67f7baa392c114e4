"""The ceiling, against independent figures and against `lab exact`."""

import polars as pl
import pytest
from helpers import lab, run, write

from baccarat_lab import ConfigError, exact, optimum
from baccarat_lab.plugins.registry import Registry

pytestmark = pytest.mark.slow

GOAL = {"bankroll": 500, "stop_win": 500}
REBATE = {"bankroll": 10_000, "loss_rebate": 0.2}


def config(low, high, session, **table):
    return {
        "table": {"min_bet": low, "max_bet": high, "chip": low, "shuffle": "every_hand"} | table,
        "session": session,
    }


@pytest.mark.parametrize(
    ("settings", "bets", "value"),
    [
        (config(10, 1000, GOAL), "player", 0.493175170),
        (config(10, 100, GOAL), "banker,player", 0.467975320),
        (config(10, 100, GOAL), "banker,player,tie", 0.480716078),
        (config(10, 100, GOAL | {"hands": 20}), "player", 0.228380923),
        (config(100, 100, REBATE), "banker", 22.531876),
        (config(100, 500, REBATE | {"hands": 20}), "player", 91.053006),
        (config(10, None, {"bankroll": 100}), "banker", 0),
    ],
)
def test_the_figures(settings, bets, value):
    assert optimum(settings, bets=bets).value == pytest.approx(value, abs=6e-10 if value < 1 else 6e-7)


def test_where_a_rebate_player_stops():
    betting = optimum(config(100, 100, REBATE), bets="banker").policy.drop_nulls("bet")["bankroll"]
    assert (betting[0] - 5, betting[-1] + 5) == (10_000 - 425, 10_000 + 395)


@pytest.mark.parametrize(
    ("session", "column"),
    [
        ({"bankroll": 100, "stop_win": 60, "stop_loss": 80}, "p_goal"),
        ({"bankroll": 100, "loss_rebate": 0.3}, "profit_mean"),
    ],
)
def test_no_bundled_system_beats_the_ceiling_and_policy_reaches_it(session, column):
    settings = config(10, 50, session | {"hands": 6})
    ceiling = optimum(settings, out="best").value
    names = sorted(set(Registry().found) - {"coin_flip", "count", "perfect", "policy"})
    policy = {"strategy": "policy", "path": "best/policy.csv"}
    solved = exact(settings | {"strategies": [policy, *names]}).summary[column]
    assert len(solved) == 1 + len(names)
    assert solved[0] == pytest.approx(ceiling, abs=1e-8)
    assert solved[1:].max() < ceiling


def test_policy_compiles_and_plays_a_plugin_bet_with_no_limit_on_hands():
    settings = config(10, 20, {"bankroll": 50, "stop_win": 400}, side_bets={"ox_6": {"max_bet": 20}})
    found = optimum(settings, bets="player,ox_6", out="best")
    assert "ox_6" in found.policy["bet"]
    policy = {"strategy": "policy", "path": "best/policy.csv"}
    played = run(policy, table=settings["table"], session=settings["session"] | {"hands": 1e6}, sessions=20_000).summary
    assert played.select("compiled", "sessions_replayed").row(0) == (True, 0)
    assert played["p_goal"][0] == pytest.approx(found.value, abs=0.008)


def test_a_table_that_is_too_large_is_told_what_would_fit():
    large = {"table": {"min_bet": 10, "max_bet": 1000, "chip": 0.01}, "session": GOAL}
    with pytest.raises(ConfigError, match=r"too large.*table.chip to ([\d.]+)") as refused:
        optimum(large)
    chip = refused.value.fix.split()[3]
    assert 0.49 < optimum(large, set={"table.chip": float(chip)}).value < 0.5
    with pytest.raises(ConfigError, match="tie has no house edge"):
        optimum({"table": {"tie_pays": 10, "max_bet": 10}}, bets="tie")


def test_the_command_names_its_assumptions_and_shows_the_configs_strategies():
    write(
        "a.yaml",
        "table: {min_bet: 10, max_bet: 100}\nsession: {bankroll: 500, stop_win: 500}\nstrategies: [martingale]",
    )
    said = " ".join(lab("optimum", "a.yaml", "--set", "sessions=500").stdout.split())
    assert "chips of 10 (min_bet, since table.chip is not set)" in said
    assert "no system reaches 1,000 more than 46.8% of the time. Your martingale does so" in said
    assert pl.read_csv("results/a/optimum.csv").row(0) == ("p_goal", pytest.approx(0.467975320))
    assert pl.read_csv("results/a/policy.csv").columns == ["bankroll", "hands_left", "bet", "stake", "value"]
