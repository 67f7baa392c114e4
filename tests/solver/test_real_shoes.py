"""The solver and the ceiling with a cut card, against simulations and closed forms."""

import random

import numpy as np
import pytest
from helpers import quietly, run
from polars.testing import assert_frame_equal

from baccarat_lab import Bet, ConfigError, LabWarning, Strategy, StrategyError, exact, optimum
from baccarat_lab.dealing.lengths import shoe_lengths
from baccarat_lab.engine.shoes import Dealing
from baccarat_lab.game.drawing import banker_draws, player_draws
from baccarat_lab.solver.sessions import chances

LIMITS = {"min_bet": 10, "max_bet": 500}
ONE_DECK = Dealing(decks=1, reshuffled=False, cut_card=14)


@pytest.fixture
def unchecked(monkeypatch):
    """Skip the solver's own simulation, where the test has a better truth."""
    monkeypatch.setattr("baccarat_lab.run.solving.refusals_on_real_shoes", lambda *_: {})


def solved(strategy, table=None, session=None, **options):
    return exact({"strategies": [strategy], "table": table, "session": session}, **options).summary.row(0, named=True)


def hands_in_one_deck(rng):
    cards = rng.sample([*range(1, 11), 10, 10, 10] * 4, 52)
    del cards[-1 - cards[-1] :]
    hands, is_last = 0, False
    while not is_last:
        is_last = len(cards) <= ONE_DECK.cut_card
        player, banker = ((cards.pop() + cards.pop()) % 10 for _ in range(2))
        third = cards.pop() % 10 if player_draws(player, banker) else 0
        if banker_draws(player, banker, third):
            cards.pop()
        hands += 1
    return hands


def test_the_lengths_are_those_of_shoes_dealt_in_plain_python():
    rng, lengths = random.Random(0), shoe_lengths(ONE_DECK)
    dealt = np.bincount([hands_in_one_deck(rng) for _ in range(10_000)], minlength=lengths.longest + 1)
    assert lengths.chances == pytest.approx(dealt[lengths.shortest :] / 10_000, abs=0.015)


@pytest.mark.parametrize(
    ("table", "broke"),
    [
        ({"decks": 1}, 0.006),
        pytest.param({"decks": 6}, 0.148, marks=pytest.mark.slow),
        pytest.param({}, 0.191, marks=pytest.mark.slow),
        pytest.param({"cut_card": 104}, 0.154, marks=pytest.mark.slow),
    ],
)
def test_a_martingale_goes_broke_as_in_millions_of_simulated_shoes(table, broke, unchecked):
    row = solved("martingale", LIMITS | table)
    assert row["p_broke"] == pytest.approx(broke, abs=0.0006)
    assert not row["exact"]
    assert "approximation" in row["warning"]


def test_a_long_shot_ends_ahead_as_in_simulation_whatever_the_seed():
    config = {"strategies": [{"strategy": "flat", "side": "dragon_7"}]}
    found = exact(config).summary
    assert found["p_profit"][0] == pytest.approx(0.43, abs=0.003)
    assert found.equals(exact(config | {"seed": 5, "sessions": 7}).summary)


def test_a_bet_that_decides_the_length_of_the_shoe_is_refused_with_advice_that_works():
    config = {"strategies": [{"strategy": "flat", "side": "small"}]}
    with pytest.raises(StrategyError, match=r"simulated profits spread by .*table.shuffle=every_hand"):
        exact(config)
    assert exact(config, set=["table.shuffle=every_hand"]).summary["exact"][0]


class FirstHandOnly(Strategy):
    def bet(self, table):
        if table.hand_number == 1:
            table.place(Bet.PLAYER, 10)


@pytest.mark.parametrize("session", [{"shoes": 3}, {"hands": 8}, {"hands": 30}, {"shoes": 3, "hands": 22}])
def test_shoes_begin_and_end_as_often_as_their_lengths_say(session, unchecked):
    lengths = shoe_lengths(ONE_DECK)
    drawn = np.random.default_rng(0).choice(len(lengths.chances), (100_000, session.get("shoes", 9)), p=lengths.chances)
    ends = np.cumsum(lengths.shortest + drawn, axis=1)
    hands = np.minimum(ends[:, -1], session.get("hands", 999))
    shoes = 1 + (ends < hands[:, None]).sum(axis=1)
    row = solved(FirstHandOnly, {"decks": 1}, session)
    assert (row["hands"], row["bets"]) == pytest.approx((hands.mean(), shoes.mean()), abs=0.015)
    assert solved("flat", {"decks": 1}, session)["hands"] == pytest.approx(row["hands"])


def test_the_shoes_of_a_long_session_take_the_lengths_in_turn(unchecked, monkeypatch):
    monkeypatch.setattr(chances, "_MOST_MIXED", 0)
    row = solved(FirstHandOnly, {"decks": 1}, {"hands": 600})
    assert (row["hands"], row["bets"]) == pytest.approx((600, 600 / shoe_lengths(ONE_DECK).mean + 0.5), abs=0.8)


def test_dropping_old_states_keeps_the_sessions_that_wait_for_a_shoe(unchecked):
    config = {"strategies": [FirstHandOnly], "table": {"decks": 1}, "session": {"hands": 40}}
    assert_frame_equal(exact(config).distribution, exact(config, max_states=60).distribution)


def test_the_ceiling_is_no_lower_than_flat_play_on_a_real_shoe(unchecked):
    session = {"bankroll": 500, "shoes": 1, "stop_win": 150}
    config = {"table": {"min_bet": 10, "max_bet": 10}, "session": session}
    best = optimum(config | {"strategies": [{"strategy": "flat", "side": "player"}]})
    (flat,) = best.strategies
    assert 0.0645 < flat.value < 0.0655  # as in millions of simulated shoes
    assert max(flat.value, 0.065) <= best.value < 0.066
    assert not best.ceiling.is_exact


@pytest.mark.slow
def test_the_policy_reaches_its_own_figure_on_a_real_shoe():
    rules = {
        "table": {"decks": 1, "min_bet": 10, "max_bet": 30},
        "session": {"bankroll": 100, "shoes": 1, "stop_win": 120},
    }
    best = optimum(rules, bets="player,tie", out="best")
    played = run({"strategy": "policy", "path": "best/policy.csv"}, **rules, sessions=100_000).summary
    assert played["p_goal"][0] == pytest.approx(best.policy_value, abs=0.004)
    assert best.policy_value < best.value


def one_hand(strategy, stop_win):
    session = {"bankroll": 25, "hands": 1, "stop_win": stop_win}
    return {"table": {"shuffle": "every_hand", "min_bet": 10}, "session": session, "strategies": [strategy]}


@pytest.mark.parametrize(
    ("entry", "stop_win", "added", "published"),
    [({"side": "tie"}, 90, "bets on tie", 0.095156), ({"side": "player", "unit": 25}, 25, "chips of 5", 0.446247)],
)
def test_the_ceiling_is_raised_to_a_system_with_other_bets_or_stakes(entry, stop_win, added, published):
    with pytest.warns(LabWarning, match=added):
        best = optimum(one_hand({"strategy": "flat", **entry}, stop_win))
    assert (best.value, best.strategies[0].value) == pytest.approx((published, published), abs=1e-6)


class TwoLongShots(Strategy):
    def bet(self, table):
        table.place(Bet.TIE, 10)
        table.place(Bet.DRAGON_7, 10)


def test_a_ceiling_that_a_system_still_passes_is_refused():
    with pytest.raises(ConfigError, match="passes the ceiling"):
        quietly(optimum, one_hand(TwoLongShots, 80))
