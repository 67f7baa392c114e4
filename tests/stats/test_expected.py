"""The expected mean, against the exact solver, published figures, and each hand's odds worked out another way."""

import importlib.util
import random

import polars as pl
import pytest
from helpers import ROOT, csvs, quietly, run

from baccarat_lab import Bet, Counted, Strategy, backtest, compare, odds
from baccarat_lab.engine import stake_sample
from baccarat_lab.report.answer import answer
from baccarat_lab.run.playing import sizing
from baccarat_lab.stats import prices

FRESH = {"shuffle": "every_hand"}
_spec = importlib.util.spec_from_file_location("intervals", ROOT / "benchmarks" / "intervals.py")
intervals = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(intervals)


def only_row(*arguments, **options):
    return run(*arguments, **options).summary.row(0, named=True)


def holds(row, truth, column="expected_mean"):
    return row[f"{column}_low"] <= truth <= row[f"{column}_high"]


def test_the_main_example():
    flat, martingale = quietly(backtest, ROOT / "configs" / "martingale.yaml").summary.to_dicts()
    assert holds(martingale, -24.96)
    assert martingale["expected_mean_high"] - martingale["expected_mean"] < 0.25
    assert martingale["profit_mean_high"] - martingale["profit_mean"] == pytest.approx(10.2, abs=0.05)
    assert [round(row["expected_edge"], 4) for row in (flat, martingale)] == [0.0106, 0.0106]


@pytest.mark.parametrize(
    ("strategy", "table", "session", "truth"),
    [
        ("flat", {"commission_step": 1}, {}, 80 * (0.458597423 * 9 - 0.446246609 * 10)),
        ({"strategy": "flat", "unit": 0.01}, {"min_bet": 0.01}, {"hands": 1}, -0.446246609 * 0.01),
        ({"strategy": "flat", "unit": 800}, {}, {"rolling_rebate": "1.25%", "bankroll": 1e6}, -64_000 * 0.00500098),
    ],
)
def test_what_is_really_paid_counts(strategy, table, session, truth):
    row = only_row(strategy, table=FRESH | table, session=session, sessions=1600)
    assert row["expected_mean"] == pytest.approx(truth, rel=1e-5)
    assert row["rebate_mean"] or row["theoretical_mean"] == pytest.approx(truth, rel=1e-5)


def test_the_rounding_of_a_rebate_counts():
    row = only_row("flat", table=FRESH, session={"rolling_rebate": "0.05%", "hands": 1})
    assert row["rebate_mean"] == 0  # half a cent is rounded down
    assert row["expected_mean"] == pytest.approx(-0.10579058, abs=4e-4)


class Appraiser(Strategy):
    """It adds up what its own stakes are worth, in millionths, and counts from 1,000 to stay above zero."""

    side: Bet = Bet.BANKER
    _worth: Counted = 10**9
    _stake: int = 1

    def bet(self, table):
        if table.hand_number % 7:
            for bet, stake in ((self.side, self._stake), (Bet.PLAYER, 2)):
                table.place(bet, stake)
                self._worth += round(1e6 * stake * table.expected(bet))

    def observe(self, hand):
        self._stake = 1 if hand.won else min(self._stake + 1, 5)


@pytest.mark.parametrize("side", ["banker", "tie", "either_pair", "perfect_pair", "banker_dragon_bonus"])
def test_each_hand_has_the_value_that_the_table_tells_a_strategy(side):
    entry = {"strategy": Appraiser, "side": side}
    row = only_row(entry, table={"decks": 2}, session={"shoes": 3, "stop_loss": 40}, sessions=250)
    assert row["expected_mean"] == pytest.approx(row["worth_mean"] / 1e6 - 1000, abs=1e-4)


def test_recorded_hands_have_the_odds_of_the_cards_that_were_left():
    hands = run("flat", table={"decks": 1}, session={"hands": 7}, sessions=1).trajectories.select(
        "winner", "player_cards", "banker_cards"
    )
    hands.write_csv("shoe.csv")
    seen, worth = [], 0
    for _, player, banker in hands.iter_rows():
        worth -= 10 * odds(decks=1, removed=" ".join(seen)).filter(bet="dragon_7")["house_edge"][0]
        seen += [player, banker]
    entry = {"strategy": "flat", "side": "dragon_7"}
    assert only_row(entry, table={"decks": 1}, config={"recorded": "shoe.csv"})["expected_mean"] == pytest.approx(
        worth, abs=1e-4
    )

    with open("long.csv", "w") as file:  # no single deck could have dealt these
        pl.concat([hands, hands.reverse()]).with_columns(shoe=1).write_csv(file)
    full_shoe = odds(decks=1).filter(bet="dragon_7")["house_edge"][0]
    assert only_row(entry, table={"decks": 1}, config={"recorded": "long.csv"})["expected_edge"] == pytest.approx(
        full_shoe
    )


@pytest.mark.parametrize("stride", [1, 4, 16])
def test_a_sample_gives_every_hand_the_same_weight(stride):
    sample = stake_sample.StakeSample([stake_sample.Sampling(256, stride, every_shoe=False)], None, [])
    rng = random.Random(stride)
    for shoe, hand in ((rng.randint(1, 31), rng.randint(1, 80)) for _ in range(20)):
        weights = 0
        for session in range(1, 257):
            sample.open(0, session, session)
            first = sample.first_hand(shoe)
            weights += sample.weight * (first <= hand and (hand - first) % stride == 0)
        assert weights == 256


def test_long_sessions_are_valued_without_bias():
    row = only_row("flat", table={"commission_step": 1}, session={"shoes": 40, "bankroll": 1e5}, sessions=2048)
    assert holds(row, 0.0335089, "expected_edge")
    assert row["expected_edge_high"] - row["expected_edge"] < 0.0005


@pytest.mark.slow
def test_the_figures_do_not_depend_on_batches_or_on_compiling(monkeypatch):
    entries = "martingale", {"strategy": "paroli", "side": "tie"}
    rules = {"table": {"max_bet": 200, "commission_step": 0.25}, "session": {"shoes": 2, "loss_rebate": 0.1}}
    run(*entries, **rules, sessions=210, out="usual")
    monkeypatch.setattr(stake_sample, "_ROWS", 97)
    monkeypatch.setattr(sizing, "MOST_ROWS", 74)
    run(*entries, **rules, sessions=210, out="small", workers=2)
    run(*entries, **rules, sessions=210, out="interpreted", interpret=True)
    assert csvs("usual") == csvs("small")
    assert csvs("usual")["comparison.csv"] == csvs("interpreted")["comparison.csv"]
    assert (
        pl.read_csv("usual/summary.csv")
        .drop("compiled")
        .equals(pl.read_csv("interpreted/summary.csv").drop("compiled"))
    )


@pytest.mark.parametrize(
    ("case", "sessions"),
    [
        ("Martingale, limits 10 to 500", 30),
        ("Martingale of 10 steps", 1000),
        ("Flat, to a goal of one unit", 300),
        ("Dragon 7 parlay", 1000),
        ("Flat, 20% loss rebate", 300),
    ],
)
def test_an_interval_holds_the_exact_figure_about_95_times_in_100(case, sessions):
    ((expected, measured),) = intervals.coverage(intervals.CASES[case], (sessions,), runs=100)
    assert expected.shown >= 70
    assert expected.held / expected.shown >= 0.88
    assert 0.88 * measured.shown <= measured.held


def test_a_deep_martingale_has_no_interval_until_it_has_the_sessions_that_it_asks_for():
    rules = {"session": {"bankroll": 40_950, "stop_win": 10, "hands": 80}, "table": FRESH}
    entry = {"strategy": "martingale", "side": "player"}
    few = run(entry, **rules, sessions=500)
    row = few.summary.row(0, named=True)
    assert (row["profit_mean"], row["profit_mean_low"], row["expected_mean_low"]) == (10, None, None)
    assert row["expected_edge"] == pytest.approx(0.01235081)
    assert "the loss is certain" in " ".join(answer(few))
    assert f"About {row['sessions_needed']:,} sessions would do" in " ".join(answer(few))
    truth = intervals.exact_mean({"strategies": [entry], **rules})
    assert holds(only_row(entry, **rules, sessions=row["sessions_needed"]), truth)


def test_a_gap_that_luck_cannot_explain_is_reported_and_nothing_is_claimed(monkeypatch):
    def forgetful(terms, bet):
        return prices.Price(terms.paytable, terms.decks, bet, ())

    for module in ("stats.figures", "run.playing.stake_values"):
        monkeypatch.setattr(f"baccarat_lab.{module}.price_of", forgetful)
    result = run("flat", session={"rolling_rebate": "5%"}, sessions=5000)
    assert result.summary.select("expected_mean_low", "certain_loss").row(0) == (None, False)
    assert "something was not valued" in " ".join(answer(result))
    assert "loses" not in repr(result)


def test_runs_on_the_same_cards_are_compared_nearly_as_closely_as_within_one_run():
    entries = [{"strategy": "martingale", "unit": unit} for unit in (10, 11)]
    rules = {"table": FRESH | {"max_bet": 500}, "sessions": 2000}
    within = run(*entries, **rules).comparison.row(0, named=True)
    across = compare([run(entry, **rules) for entry in entries]).comparison.row(0, named=True)
    for column in ("expected_difference", "expected_difference_low", "expected_difference_high"):
        assert across[column] == pytest.approx(within[column], abs=1e-4)
    assert across["verdict"] == within["verdict"] == "worse"


def test_lifetime_ruin_is_for_the_whole_career_bankroll():
    rules = {"table": {"tie_pays": 12}, "sessions": 500}
    entry = {"strategy": "flat", "side": "tie"}
    small, large = (
        only_row(entry, **rules, config={"career": {"visits": 2, "bankroll": funds}})["lifetime_ruin"]
        for funds in (2000, 4000)
    )
    assert 0 < large < small < 0.01
    assert large == pytest.approx(small**2, abs=1e-8)


def test_a_martingale_on_dragon_7_has_that_bets_edge_and_loses_more():
    result = run(*({"strategy": name, "side": "dragon_7"} for name in ("flat", "martingale")), sessions=4000)
    assert result.summary["p_broke"][1] > 0.999
    assert result.summary["expected_edge"].to_list() == pytest.approx([0.0761, 0.0761], abs=0.002)
    assert result.comparison["verdict"][0] == "worse"


@pytest.mark.parametrize(("hands", "least_loss", "sessions"), [(80, 250, 200), (10, 100, 300), (80, 350, 5000)])
def test_an_interval_has_room_for_a_rebate_that_was_seldom_paid(hands, least_loss, sessions):
    session = {"hands": hands, "loss_rebate": 1, "rebate_from": least_loss}
    ((expected, _),) = intervals.coverage({"table": FRESH, "session": session, "strategies": ["flat"]}, (sessions,), 20)
    assert expected.held >= expected.shown - 1 >= 8
