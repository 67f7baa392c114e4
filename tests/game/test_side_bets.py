"""Side bets as plugins: their odds against published figures and direct counting, and their play."""

import math
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import polars as pl
import pytest
from baccarat_lab.strategies.side_bets import Ox6, TigerPair
from helpers import csvs, lab, quietly, run, write

from baccarat_lab import Bet, ConfigError, LabWarning, SideBet, Strategy, StrategyError, backtest, exact, odds
from baccarat_lab.game.cards import parse_cards
from baccarat_lab.game.coup import pack
from baccarat_lab.game.plugin_bets import DealtHand
from baccarat_lab.testing import check

pytestmark = pytest.mark.slow

DRAWS = math.perm(416, 6)
PLUGIN = """from baccarat_lab import Bet, SideBet, hookimpl

class Mine(SideBet):
    name = {name!r}
    pays = [25, 2.5]

    def tier(self, hand):
        first, second = hand.player_cards[:2]
        return {rule}

@hookimpl
def lab_bets():
    return [Mine]
"""
MAJESTIC = "first.suit == second.suit and (1 if {first.rank, second.rank} == {12, 13} else 2)"


def bet_plugin(rule, name="mine"):
    return write(f"strategies/{name}.py", PLUGIN.format(name=name, rule=rule))


def test_the_bundled_bets_have_their_published_odds():
    edges = dict(odds().select("bet", "house_edge").rows())
    expected = {"ox_6": 0.10337563, "egalite_7": 0.06389877, "lucky_7": 0.1829609, "tiger_pair": 0.16121722}
    assert {name: edges[name] for name in expected} == pytest.approx(expected, abs=5e-9)
    tiers = odds(tiers=True)
    assert tiers.columns == ["bet", "tier", "pays", "ways", "chance"]
    ways = {(bet, tier): ways for bet, tier, _, ways, _ in tiers.rows()}
    assert [ways["ox_6", 1], ways["egalite_7", 1]] == [109_309_407_541_248, 101_717_538_899_968]
    assert [ways["lucky_7", 1], ways["lucky_7", 2]] == [271_646_313_590_784, 136_397_665_880_064]
    assert set(tiers.group_by("bet").agg(pl.col("ways").sum())["ways"]) == {DRAWS}


def test_a_rule_on_suits_is_exact_also_with_cards_removed():
    bet_plugin(MAJESTIC)
    assert odds().filter(bet="mine")["house_edge"].item() == pytest.approx(0.06459685, abs=5e-9)
    royal, suited, _ = odds(decks=1, removed="KH,2S", tiers=True).filter(bet="mine")["ways"]
    assert Fraction(royal, math.perm(48, 4)) == 3 * 2
    assert Fraction(royal + suited, math.perm(48, 4)) == 2 * 12 * 11 + 2 * 13 * 12


class Pairs(SideBet):
    pays = [5]

    def tier(self, hand):
        return any(cards[0].rank == cards[1].rank for cards in (hand.player_cards, hand.banker_cards))


class HeartsWin(SideBet):
    pays = [7]

    def tier(self, hand):
        return (
            SideBet.PUSH if hand.winner is Bet.TIE else hand.winner is Bet.BANKER and hand.banker_cards[1].suit == "H"
        )


class DrawsNothing(SideBet):
    pays = [6]

    def tier(self, hand):
        return len(hand.banker_cards) == 3 and hand.banker_cards[2].points == 0


def test_rules_on_cards_agree_with_other_ways_to_count():
    found = odds({"table": {"side_bets": dict.fromkeys([Pairs, HeartsWin])}}, decks=2)
    win = dict(found.select("bet", "win").rows())
    assert win["pairs"] == pytest.approx(win["either_pair"], rel=1e-12)
    assert win["hearts_win"] == pytest.approx(win["banker"] / 4, rel=1e-12)


class Spread(Strategy):
    def bet(self, table):
        for bet in (Ox6, TigerPair, HeartsWin, DrawsNothing):
            table.place(bet, 1)


def test_each_hand_is_paid_by_the_rule_compiled_and_in_workers():
    result = run(Spread, sessions=20)
    assert result.summary.select("compiled", "sessions_replayed").row(0) == (True, 0)
    assert set(result.trajectories["bet"]) == {"draws_nothing+hearts_win+ox_6+tiger_pair"}
    for player, banker, profit in result.trajectories.select("player_cards", "banker_cards", "profit").rows():
        hand = DealtHand()._fill(pack(parse_cards(player), parse_cards(banker)))
        assert profit == sum([-1, *bet.pays, 0][bet().tier(hand)] for bet in (Ox6, TigerPair, HeartsWin, DrawsNothing))
    assert "reads suits" in result.notes[0]


def test_a_plugin_works_by_name_in_chains_sweeps_and_run_yaml():
    path = Path(bet_plugin("first.points == 9")).rename("elsewhere.py")
    strategies = [
        {"strategy": "martingale", "side": {"strategy": "flat", "side": {"sweep": ["mine", "Ox 6"]}}},
        {"strategy": "flat", "side": "mine", "unit": 50},
    ]
    config = {"plugins": [str(path)], "table": {"side_bets": {"mine": {"pays": [11, 1], "max_bet": 20}}}}
    first = run(*strategies, config=config | {"trajectories": 3}, sessions=3, out="first", interpret=True)
    assert first.summary["max_stake"][2] == 20
    assert set(first.trajectories.filter(strategy=first.summary["strategy"][2])["profit"]) == {-20, 220}
    assert set(first.trajectories["bet"].drop_nulls()) == {"mine", "ox_6"}
    quietly(backtest, "first/run.yaml", out="again", report=False, workers=2, interpret=True)
    assert csvs("first") == csvs("again")
    check({"strategy": "martingale", "side": {"strategy": "flat", "side": Ox6}}, must_compile=True, sessions=2)


def test_exact_solves_a_bet_on_totals_and_refuses_one_on_cards():
    strategies = [{"strategy": "flat", "side": side, "unit": 1} for side in ("ox_6", "tiger_pair")]
    solved = quietly(exact, {"strategies": strategies, "session": {"hands": 3}})
    assert solved.summary["profit_mean"].item() == pytest.approx(-3 * 0.10337563)
    assert "tiger_pair" in next(iter(solved.refused.values()))


def test_recorded_cards_settle_a_rule_only_if_they_show_what_it_reads():
    write("hands.csv", "winner,player_cards,banker_cards\nP,4 4,K K\nB,2 5,9 Q\n")
    options = {"config": {"recorded": "hands.csv"}, "sessions": None}
    assert run({"strategy": "flat", "side": "tiger_pair", "unit": 1}, **options).summary["profit_total"][0] == 19
    with pytest.raises(StrategyError, match="hearts_win cannot be settled.*lack a rank or a suit"):
        run({"strategy": "flat", "side": HeartsWin}, **options)


def test_a_rule_on_the_winner_needs_no_cards_and_one_that_never_wins_draws_a_note():
    write(
        "strategies/mine.py",
        PLUGIN.format(name="mine", rule="hand.winner == 'tie'").replace("hand.player_cards[:2]", "1, 2"),
    )
    write("shoe.txt", "BPT")
    result = run({"strategy": "flat", "side": "mine"}, config={"recorded": "shoe.txt"}, sessions=None, interpret=True)
    assert result.summary["profit_total"][0] == -30
    assert "can never win" in result.notes[0]


def test_the_suit_of_a_third_card_has_no_odds_and_is_still_played():
    bet_plugin("hand.player_cards[-1].suit == 'H'")
    with pytest.warns(LabWarning, match="mine has no exact odds"):
        assert "mine" not in odds()["bet"]
    assert run({"strategy": "flat", "side": "mine"}, interpret=True, sessions=9).summary["hit_rate"][0] > 0.2


@pytest.mark.parametrize(
    ("rule", "name", "said"),
    [
        ("1 // (hand.player_total - 3)", "mine", r"mine.py, line 9: ZeroDivisionError"),
        ("1 // (first.rank - 3) > 0", "mine", r"mine.py, line 9: ZeroDivisionError"),
        ("3", "mine", r"tier 3, which it has no pay for \(.*mine.py, line 7\)"),
        ("first.rank", "mine", r"no pay for \(.*mine.py, line 7\)"),
        ("None", "mine", "tier None"),
        ("__import__('random').random() < 0.5", "mine", "mine.py, line 3: .*different tiers for one hand"),
        ("1", "dragon_7", r"dragon_7.py, line 3: .*name of the built-in"),
    ],
)
def test_a_faulty_bet_is_named_with_its_line(rule, name, said):
    bet_plugin(rule, name)
    with pytest.raises(StrategyError, match=said):
        run({"strategy": "flat", "side": name}, interpret=True)
    with pytest.raises(StrategyError, match=said):
        odds()


def test_two_bets_of_one_name_are_an_error_and_one_like_a_bundled_bet_a_note():
    bet_plugin("1", "ox_6")
    assert "not the bundled one" in run({"strategy": "flat", "side": "ox_6"}, interpret=True, sessions=1).notes[0]
    write("strategies/other.py", PLUGIN.format(name="ox_6", rule="2"))
    with pytest.raises(StrategyError, match="ox_6.py, line 3: .*name of another, at .*other.py, line 3"):
        run({"strategy": "flat", "side": "ox_6"})
    with pytest.raises(ConfigError, match="Did you mean 'tiger_pair'"):
        run({"strategy": "flat", "side": "tigre_pair"})


def test_new_writes_a_bet_that_runs():
    lab("new", "--bet", "my_bet")
    lab("backtest", "configs/my_bet.yaml", "--no-report", "--sessions", 100)
    done = subprocess.run([sys.executable, "-m", "pytest", "tests"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
