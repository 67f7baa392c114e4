"""The value of the coming hand, what a run's stakes were worth, and counts."""

import itertools
import math

import numpy as np
import pytest
from baccarat_lab.strategies.side_bets import Ox6, TigerPair
from game.test_side_bets import DrawsNothing
from helpers import run

import baccarat_lab
from baccarat_lab import Bet, Card, ConfigError, Strategy
from baccarat_lab.config.table import TableSettings
from baccarat_lab.engine.unseen import Unseen
from baccarat_lab.engine.valuer import Valuer
from baccarat_lab.game.cards import DECK
from baccarat_lab.game.coup import card_at, cards_dealt, pack
from baccarat_lab.game.enumeration import Shoe
from baccarat_lab.report.answer import answer
from baccarat_lab.solver.counting.tags import best_tags, correlation
from baccarat_lab.stats.risk import risk_of

pytestmark = pytest.mark.slow

JACOBSON = [0, 0, 0, 0, -1, -1, -1, -1, 2, 2]
RICH = {"bankroll": 10**6}


def test_expected_equals_counting_every_draw_of_the_unseen_cards():
    paytable = TableSettings(variant="super_6").paytable_with([Ox6, DrawsNothing, TigerPair])
    cards = np.random.default_rng(1).permutation(2 * DECK)[:81].tolist()
    unseen = Unseen(2, reshuffled=False)
    unseen.clear(cards.pop())
    removed = [Card(unseen.burn_card)]
    for at in range(0, 80, 5):
        unseen.shown.append(
            coup := pack(*(list(map(Card, side)) for side in (cards[at : at + 2], cards[at + 2 : at + 5])))
        )
        removed += [card_at(coup, place) for place in range(cards_dealt(coup))]
    shoe, valuer = Shoe(2, removed), Valuer(paytable, unseen)
    for bet in range(1, len(paytable.bets) + 1):
        assert valuer.expected(bet) == pytest.approx(-float(shoe.odds(bet, paytable).house_edge), abs=1e-13)
    assert unseen.read_ranks() == [8 - [card.rank for card in removed].count(rank) for rank in range(1, 14)]


class Valuing(Strategy):
    def bet(self, table):
        worth = table.expected(Bet.TIE) + table.expected(Ox6) + table.expected(Bet.PERFECT_PAIR)
        table.place(Bet.BANKER, 1 + worth * 2**50 % 97 + table.unseen_ranks[table.hand_number % 13])


def test_expected_is_the_same_number_compiled_and_interpreted():
    compiled, interpreted = (run(Valuing, session=RICH, sessions=5, interpret=flag) for flag in (False, True))
    assert compiled.summary.select("compiled", "sessions_replayed").row(0) == (True, 0)
    assert compiled.sessions.equals(interpreted.sessions)
    assert compiled.summary["expected_mean"][0] == interpreted.summary["expected_mean"][0]


def test_perfect_play_and_the_count_win_what_is_published():
    sides = {"dragon_7": (0.1151, 0.693), "player_pair": (0.0215, 0.1875), "tie": (0.0266, 0.075)}
    sides["banker"] = (0.002, 0.000622)
    perfect = [{"strategy": "perfect", "side": side, "unit": 1} for side in sides]
    result = run(*perfect, {"strategy": "count", "unit": 1}, session={"bankroll": 500}, sessions=10_000)
    for row, (share, units) in zip(result.summary.to_dicts(), [*sides.values(), (0.0916, 0.5967)], strict=True):
        margin = row["expected_mean_high"] - row["expected_mean"]
        assert row["expected_mean"] == pytest.approx(units, abs=1.5 * margin)
        assert margin < 0.15 * units
        assert row["share_bet"] == pytest.approx(share, rel=0.06)
    assert row["n0_hands"] == pytest.approx(73_000, rel=0.12)
    assert row["kelly_bankroll"] == pytest.approx(500, rel=0.12)
    assert row["lifetime_ruin"] == pytest.approx(0.141, abs=0.025)
    assert "has a real edge: it wins" in answer(result)[0]


def test_a_losing_side_bet_is_called_so_however_it_ran():
    entry = {"strategy": "flat", "side": "dragon_7", "unit": 1}
    result = run(entry, "flat", session={**RICH, "hands": 10}, sessions=100, seed=2, interpret=True)
    side, main = result.summary.to_dicts()
    assert side["expected_mean"] == pytest.approx(-0.76113, abs=0.04)
    assert (side["n0_hands"], main["expected_edge"]) == (None, pytest.approx(0.0106, abs=1e-4))
    assert answer(result)[0].startswith("Both systems lose money")


def test_risk_on_a_biased_coin():
    risk = risk_of(np.array([1.0] * 60 + [-1.0] * 40), mean=0.2, hands_a_session=1, bankroll=5)
    assert risk == pytest.approx((0.96 / 0.04, 5, (0.4 / 0.6) ** 5))


@pytest.mark.parametrize(
    ("bet", "effects"),
    [
        ("banker", [187.6, 440.4, 522.3, 649.2, 1157.2, -826.9, -1132.4, -827.2, -501.5, -231.4]),
        ("dragon_7", [8630.1, 4980.9, -8962.6, -10760.8, -26802.9, -26348, -32422, -35837.1, 53781.6, 47850.3]),
        ("lucky_6", [-6107.7, -3285.8, -3225.7, -11305.6, -3930.7, -2782.2, -53855.4, 39072.4, 35365.2, 28378.5]),
    ],
)
def test_effects_of_removal(bet, effects):
    found = baccarat_lab.count(bet, {"table": {"side_bets": {"lucky_6": {"pays": [12, 23]}}}})
    assert [effect * 1e7 for effect in found.effects] == pytest.approx(effects, abs=0.06)


def test_the_dragon_7_count_is_jacobsons():
    found = baccarat_lab.count(Bet.DRAGON_7)
    assert (found.tags, found.trigger) == (JACOBSON, 4)
    assert found.correlation == pytest.approx(0.964189, abs=1e-6)
    edges = dict(found.edges.select("true_count", "edge").rows())
    assert [edges[count] for count in range(4, 9)] == pytest.approx([0.0207, 0.0428, 0.0649, 0.0867, 0.1086], abs=0.001)
    assert found.by_true_count.from_trigger() == pytest.approx((0.0916, 0.597), rel=0.02)


@pytest.mark.parametrize("seed", range(3))
def test_the_best_tags_are_the_best_of_all(seed):
    effects = np.random.default_rng(seed).normal(size=10)
    every = np.array(list(itertools.product((-1, 0, 1), repeat=10)))
    balanced = every[(every.sum(axis=1) + 3 * every[:, 0] == 0) & every.any(axis=1)]
    scores = (balanced @ effects + 3 * balanced[:, 0] * effects[0]) / np.sqrt(
        (balanced**2).sum(axis=1) + 3 * balanced[:, 0] ** 2
    )
    assert math.isclose(correlation(best_tags(effects, 1), effects), correlation(balanced[scores.argmax()], effects))


def test_tags_may_be_a_dict_or_auto_and_a_list_from_the_ace_draws_a_note():
    ways = [JACOBSON, "auto", {8: 2, 9: 2, 4: -1, 5: -1, 6: -1, 7: -1}, [*JACOBSON[1:], 0]]
    entries = [{"strategy": "count", "tags": tags, "label": str(at)} for at, tags in enumerate(ways)]
    result = run(*entries, sessions=10, interpret=True)
    assert result.summary["bets"].rle_id().to_list() == [0, 0, 0, 1]
    (note,) = result.notes
    assert "if they start at the ace" in note
    assert str(JACOBSON) in note


def test_auto_tags_are_for_the_configs_table():
    table = {"side_bets": {"lucky_6": {"pays": [1, 54]}}}
    entries = [
        {"strategy": "count", "side": "lucky_6", "tags": tags, "label": str(at)}
        for at, tags in enumerate(
            ["auto", baccarat_lab.count("lucky_6", {"table": table}).tags, baccarat_lab.count("lucky_6").tags]
        )
    ]
    assert run(*entries, table=table, sessions=10, interpret=True).summary["bets"].rle_id().to_list() == [0, 0, 1]


def test_a_pair_bet_has_no_count():
    with pytest.raises(ConfigError, match="no count by points"):
        baccarat_lab.count(Bet.PLAYER_PAIR)
