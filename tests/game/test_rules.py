"""The drawing rules, the dealer and settlement."""

import math
from collections import Counter
from fractions import Fraction
from itertools import product

import numpy as np
import polars as pl
import pytest
from helpers import run
from scipy.stats import chisquare

import baccarat_lab
from baccarat_lab import Bet
from baccarat_lab.config.table import TableSettings
from baccarat_lab.dealing.seeded import DealtShoes
from baccarat_lab.engine.shoes import Dealing, burn_card_of, hands_in
from baccarat_lab.game import coup
from baccarat_lab.game.cards import parse_cards
from baccarat_lab.game.drawing import banker_draws, broken_rule, player_draws
from baccarat_lab.game.lines import LOST

# Rows are Banker's total 0 to 7, and columns Player's third card 0 to 9. D draws.
TABLEAU = ["DDDDDDDDDD"] * 3 + ["DDDDDDDD.D", "..DDDDDD..", "....DDDD..", "......DD..", ".........."]


def test_every_cell_of_the_drawing_table():
    for player, banker, third in product(range(10), repeat=3):
        natural = player >= 8 or banker >= 8
        assert player_draws(player, banker) == (not natural and player <= 5)
        expected = not natural and (TABLEAU[banker][third] == "D" if player <= 5 else banker <= 5)
        assert banker_draws(player, banker, third) == expected


def shoes(dealing, count, seed=0):
    source = DealtShoes(seed, dealing, 1000, range(1, count + 1))
    for session in range(1, count + 1):
        at = source.find(session, 1)
        header = source.words[at]
        yield burn_card_of(header), source.words[at + 1 : at + 1 + hands_in(header)].tolist()


def cards_of(word):
    return coup.player_cards(word) + coup.banker_cards(word)


@pytest.mark.parametrize(("decks", "cut_card"), [(1, 0), (1, 40), (8, 14), (12, 7), (12, 0), (6, 52)])
def test_a_shoe_follows_the_rules_from_burn_to_cut_card(decks, cut_card):
    for burn, hands in shoes(Dealing(decks, False, cut_card), 60):
        left, shown = 52 * decks - 1 - min(burn & 15, 10), Counter([burn])
        for at, word in enumerate(hands, 1):
            player, banker = coup.player_cards(word), coup.banker_cards(word)
            assert not broken_rule([card.points for card in player], [card.points for card in banker])
            assert word & coup.KEY == coup.pack(player, banker) & coup.KEY
            assert left >= 6
            was_last = left <= cut_card
            left -= len(player + banker)
            shown.update(player + banker)
            assert (at == len(hands)) == (was_last or left < 6)
        assert max(shown.values()) <= decks


@pytest.mark.parametrize("reshuffled", [False, True])
def test_the_shuffle_is_unbiased(reshuffled):
    dealt = [hands for _, hands in shoes(Dealing(1, reshuffled, 0), 8000)]
    for hand, place in product((0, 3, 6), range(4)):
        counts = Counter(coup.card_at(hands[hand], place) for hands in dealt)
        assert len(counts) == 52
        assert chisquare(list(counts.values())).pvalue > 1e-4
    assert all(len(set(cards_of(word))) == len(cards_of(word)) for hands in dealt[:200] for word in hands)
    ranks = Counter((coup.card_at(hands[1], 0).rank, coup.card_at(hands[1], 1).rank) for hands in dealt)
    expected = [8000 * 4 * (3 if first == second else 4) / (52 * 51) for first, second in ranks]
    assert chisquare(list(ranks.values()), expected).pvalue > 1e-4


@pytest.mark.parametrize(("cut_card", "mean"), [(14, 81.28), (16, 80.88)])
def test_hands_in_a_shoe(cut_card, mean):
    summary = run("flat", table={"cut_card": cut_card}, session={"bankroll": 1e6}, sessions=200_000).summary
    assert summary["hands"][0] / 200_000 == pytest.approx(mean, abs=0.02)


def test_the_first_cards_of_seed_0_never_change():
    hands = baccarat_lab.trace({"strategies": ["flat"]}).head(3)
    assert hands.select("player_cards", "banker_cards").rows() == [
        ("AH 7S", "4S QH"),
        ("TD KD", "9D KS"),
        ("6H 2C", "8S 3H"),
    ]


def test_neighbouring_seeds_share_no_shoes():
    openings = [tuple(hands[:3]) for seed in range(4) for _, hands in shoes(Dealing(8, False, 14), 300, seed)]
    assert len(set(openings)) == len(openings)


@pytest.mark.parametrize("shuffle", ["cut_card", "every_hand"])
def test_the_cards_do_not_depend_on_the_length_of_a_session(shuffle):
    def cards(hands):
        result = run("flat", table={"shuffle": shuffle}, session={"hands": hands}, config={"trajectories": "all"})
        return result.trajectories.filter(pl.col("hand") <= 3).select("player_cards", "banker_cards")

    assert cards(3).equals(cards(100))


@pytest.mark.parametrize("shuffle", ["cut_card", "every_hand"])
def test_winners_come_as_often_as_published(shuffle):
    winners = np.array([w & 3 for _, hands in shoes(Dealing(8, shuffle == "every_hand", 14), 8000) for w in hands])
    expected = np.array([2292252566437888, 2230518282592256, 475627426473216]) / 4998398275503360
    assert chisquare(np.bincount(winners)[1:], expected * len(winners)).pvalue > 1e-3


@pytest.mark.parametrize(
    ("rules", "bet", "stake", "player", "banker", "profit"),
    [
        ({}, "player", 1000, "9 K", "7 K", 1000),
        ({}, "player", 1000, "7 K", "9 K", -1000),
        ({}, "player", 1000, "7 K", "7 Q", 0),
        ({}, "banker", 1000, "7 K", "9 K", 950),
        ({}, "banker", 300, "7 K", "9 K", 285),
        ({}, "banker", 33, "7 K", "9 K", 31),
        ({}, "banker", 1000, "7 K", "7 Q", 0),
        ({}, "tie", 1000, "7 K", "7 Q", 9000),
        ({}, "tie", 1000, "7 K", "9 K", -1000),
        ({"tie_pays": 8}, "tie", 1000, "7 K", "7 Q", 8000),
        ({"tie_pays": 25 / 3}, "tie", 300, "7 K", "7 Q", 2500),
        ({"commission_step": 0.25}, "banker", 1200, "7 K", "9 K", 1125),
        ({"commission_step": 0.25}, "banker", 10, "7 K", "9 K", 0),
        ({"variant": "ez"}, "banker", 1000, "6 K", "2 K 5", 0),
        ({"variant": "ez"}, "banker", 1000, "6 K", "7 K", 1000),
        ({"variant": "super_6"}, "banker", 1001, "A K 2", "6 K", 500),
        ({}, "player_pair", 100, "KH KS 4D", "9H KS", 1100),
        ({}, "player_pair", 100, "KH QS", "9H KS", -100),
        ({}, "perfect_pair", 100, "9H KS", "4H 4H", 2500),
        ({}, "perfect_pair", 100, "9H KS", "4H 4D", -100),
        ({}, "lucky_6", 100, "A K 2", "6 K", 1200),
        ({}, "lucky_6", 100, "A K 2", "2 K 4", 2000),
        ({}, "player_dragon_bonus", 100, "A K 8", "K K K", 3000),
        ({}, "player_dragon_bonus", 100, "9 K", "K K", 100),
        ({}, "player_dragon_bonus", 100, "8 K", "8 Q", 0),
        ({}, "player_dragon_bonus", 100, "7 K", "6 Q", -100),
        ({}, "big", 101, "A K 2", "6 K", 54),
        ({}, "small", 101, "9 K", "6 K", 151),
    ],
)
def test_settlement_in_cents(rules, bet, stake, player, banker, profit):
    word = coup.pack(parse_cards(player), parse_cards(banker))
    assert TableSettings(**rules).paytable.settle(Bet(bet), stake, word) == profit


@pytest.mark.parametrize(
    "rules", [{}, {"commission": 0.0275, "tie_pays": 8.5}, {"commission_step": 0.25}, {"tie_pays": 7.333333}]
)
def test_every_stake_is_paid_as_fractions_say(rules):
    paytable = TableSettings(**rules).paytable
    in_a_word = [*range(1, 600), *range(paytable.in_a_word_up_to - 50, paytable.in_a_word_up_to + 1)]
    for line in range(LOST, len(paytable.whole)):
        edge = max(paytable.quick_up_to[line], 1000)
        stakes = [*in_a_word, *range(edge - 300, edge + 50), *np.random.default_rng(0).integers(1, edge, 300).tolist()]
        share = Fraction(paytable.share[line], paytable.per[line])
        owed = [
            max(stake * paytable.whole[line] - math.ceil(stake * share) * paytable.step[line], 0) for stake in stakes
        ]
        owed = [-stake for stake in stakes] if line == LOST else owed
        assert [paytable.pay(line, stake) for stake in stakes] == owed
        assert paytable.pay_each(line, np.array(in_a_word)).tolist() == owed[: len(in_a_word)]
