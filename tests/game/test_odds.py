"""Exact odds, against published figures and a second method."""

from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest
from helpers import ROOT, quietly, run

from baccarat_lab import Bet, ConfigError, LabWarning, backtest, odds
from baccarat_lab.config.table import TableSettings
from baccarat_lab.game import coup
from baccarat_lab.game.cards import DECK, parse_cards
from baccarat_lab.game.drawing import banker_draws, player_draws
from baccarat_lab.game.enumeration import Shoe, full_shoe

# Published edges for eight decks, in percent and to the decimals printed.
EDGES = {
    "banker": "1.0579",
    "player": "1.2351",
    "tie": "4.8440",
    "player_pair": "10.36",
    "banker_pair": "10.36",
    "either_pair": "13.71",
    "perfect_pair": "13.03",
    "dragon_7": "7.6113",
    "panda_8": "10.1876",
    "lucky_6": "16.68",
    "big_tiger": "15.2533",
    "small_tiger": "14.33",
    "player_dragon_bonus": "2.6517",
    "banker_dragon_bonus": "9.3731",
    "big": "4.35",
    "small": "5.28",
}
OTHER_RULES = [
    ({"variant": "ez"}, "banker", "1.0183"),
    ({"variant": "super_6"}, "banker", "1.4581"),
    ({"tie_pays": "8:1"}, "tie", "14.3596"),
    ({"side_bets": {"lucky_6": {"pays": [12, 23]}}}, "lucky_6", "11.70"),
]


def row(frame, bet):
    return frame.filter(bet=bet).to_dicts()[0]


@pytest.mark.parametrize(
    ("decks", "counts"),
    [
        (8, [2292252566437888, 2230518282592256, 475627426473216]),
        (6, [403095751234560, 392220492728832, 83552962932288]),
    ],
)
def test_published_counts_of_ordered_draws(decks, counts):
    shoe = full_shoe(decks)
    assert [sum(ways for key, ways in shoe.ways.items() if key & 3 == side) for side in (1, 2, 3)] == counts
    assert shoe.draws == sum(counts)


@pytest.mark.parametrize(("table", "bet", "edge"), [({}, *item) for item in EDGES.items()] + OTHER_RULES)
def test_published_edges(table, bet, edge):
    found = row(odds({"table": table}), bet)
    assert f"{100 * found['house_edge']:.{len(edge.split('.')[1])}f}" == edge
    assert found["win"] + found["push"] + found["lose"] == pytest.approx(1)


def test_standard_deviations():
    assert [round(std, 4) for std in odds()["std"][:2]] == [0.9274, 0.9512]


def test_a_nearly_empty_shoe_against_dealing_every_order():
    left = parse_cards("KH KH QS 4D 4C 7S 2H")
    shoe, paytable = Shoe(2, list((Counter(DECK * 2) - Counter(left)).elements())), TableSettings().paytable
    words = Counter()
    for cards in permutations(left, 6):
        player, banker, rest = [cards[0], cards[2]], [cards[1], cards[3]], list(cards[4:])
        totals = [sum(card.points for card in side) % 10 for side in (player, banker)]
        player += [rest.pop(0)] if player_draws(*totals) else []
        banker += [rest[0]] * banker_draws(*totals, player[-1].points)
        words[coup.pack(player, banker)] += 1
    for bet in Bet:
        total = sum(times * paytable.settle(bet, 100, word) for word, times in words.items())
        assert shoe.odds(bet, paytable).house_edge == Fraction(-total, 100 * words.total()), bet


def test_removed_cards_without_suits_average_over_the_suits_and_say_so():
    with pytest.warns(LabWarning, match="Suits matter"):
        unknown = row(odds(decks=2, removed="KH,K"), "perfect_pair")["win"]
    same, other = (row(odds(decks=2, removed=["KH", card]), "perfect_pair")["win"] for card in ("KH", "KS"))
    assert unknown == pytest.approx((same + 6 * other) / 7)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"decks": 1, "removed": "4,4,4,4,4"}, "too many 4"),
        ({"decks": 1, "removed": "4H 4H"}, "too many 4H"),
        ({"decks": 1, "removed": [repr(card) for card in DECK[:47]]}, "fewer than six"),
        ({"removed": "4,X"}, "'X' is not a card"),
        ({"decks": 13}, "at most 12"),
        ({"config": {"table": {"side_bets": {"lucky_6": {"pays": [12]}}}}}, "takes 2 payout"),
    ],
)
def test_impossible_shoes_and_pay_tables(options, message):
    with pytest.raises(ConfigError, match=message):
        odds(**options)


@pytest.mark.slow
def test_every_bet_simulates_to_its_exact_edge():
    entries = [{"strategy": "flat", "side": str(bet), "unit": 1} for bet in Bet]
    summary = run(
        *entries, table={"shuffle": "every_hand"}, session={"bankroll": 1e6, "shoes": 20}, sessions=4000
    ).summary
    for found, exact in zip(summary.to_dicts(), odds().head(len(Bet)).to_dicts(), strict=True):
        assert found["house_edge"] == pytest.approx(exact["house_edge"], abs=4 * exact["std"] / found["hands"] ** 0.5)
        assert found["theoretical_mean"] == pytest.approx(-1600 * exact["house_edge"])


@pytest.mark.slow
def test_the_published_dragon_7_count():
    result = quietly(backtest, ROOT / "configs" / "dragon_7_count.yaml")
    found = result.summary.to_dicts()[0]
    assert found["share_bet"] == pytest.approx(0.0916, abs=0.0005)
    assert found["house_edge_low"] < -0.0803 < found["house_edge_high"]
    assert found["profit_mean_low"] < 0.597 < found["profit_mean_high"]
    assert (found["theoretical_mean"], found["warning"]) == (None, None)
    assert "real edge" in repr(result)
