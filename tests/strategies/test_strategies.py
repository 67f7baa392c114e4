"""The bundled strategies, chains and roads, on results worked by hand."""

import functools
import random
from itertools import groupby

import pytest
from helpers import run

from baccarat_lab import Bet, ConfigError, Road, Strategy
from baccarat_lab.game.roads import RoadEntry, big_road
from baccarat_lab.plugins.registry import Registry
from baccarat_lab.strategies import Martingale
from baccarat_lab.testing import check, play, why_interpreted

NAMES = sorted(set(Registry().found) - {"policy"})  # which needs a file; see bench/test_optimum.py


def letters(played):
    return "".join(bet.name[0] if bet else "." for bet in played.bets)


@pytest.mark.parametrize(
    ("name", "stakes", "profit"),
    [
        ("flat", "1 1 1 1 1 1 1 1 1 1 1", 2),
        ("martingale", "1 2 4 4 8 1 2 1 1 1 1", 6),
        ("grand_martingale", "1 3 7 7 15 1 3 1 1 1 1", 10),
        ("paroli", "1 1 1 1 1 2 1 2 4 1 2", 6),
        ("dalembert", "1 2 3 3 4 3 4 3 2 1 1", 6),
        ("fibonacci", "1 1 2 2 3 1 2 1 1 1 1", 4),
        ("labouchere", "4 5 6 6 7 7 9 8 4 4 2", 12),
        ("oscars_grind", "1 1 1 1 1 2 2 3 1 1 1", 4),
        ("ladder", "1 1 1 1 1 3 1 3 2 6 1", 8),
    ],
)
@pytest.mark.parametrize("results", ["BBTBPBPPPPP", "BB|TBPBP|PPPP"])
def test_staking_systems_carry_over_ties_and_shoes(name, stakes, profit, results):
    played = play({"strategy": name, "unit": 1, "side": "player"}, results)
    assert (played.stakes, played.profit) == ([int(stake) for stake in stakes.split()], profit)


@pytest.mark.parametrize(
    ("entry", "results", "stakes"),
    [
        ({"strategy": "martingale", "unit": 1, "factor": 3, "max_losses": 3}, "PPTPPB", [1, 3, 9, 9, 1, 3]),
        ({"strategy": "ladder", "unit": 1, "steps": [1, 2, 5], "climb_on": "Loss"}, "PPPPBP", [1, 2, 5, 1, 2, 1]),
        ({"strategy": "percentage", "share": "10%", "side": "player"}, "PT|BP", [100, 110, 110, 99]),
        ({"strategy": "martingale", "unit": 0.01}, "PBPTB", [0.01, 0.02, 0.01, 0.02, 0.02]),
        ({"strategy": "paroli", "unit": 0.01}, "BBP", [0.01, 0.02, 0.04]),  # commission takes the whole first win
    ],
)
def test_parameters(entry, results, stakes):
    assert play(entry, results, session={"bankroll": 1000}).stakes == stakes


@pytest.mark.parametrize(
    ("entry", "results", "bets"),
    [
        ("follow_the_shoe", "TBTPP|BP", "..BBP.B"),
        ("chop", "TBTPP|BP", "..PPB.P"),
        ("before_last", "BTPPB|BPB", "...BP..B"),
        ("streak", "BBTBBPP|PPPB", "....BB....P"),
        ({"strategy": "streak", "length": 2, "against": True}, "PPTB|BB", "..BB.."),
        ("pattern", "BBPTPB|PPB", "...BBP..P"),
        ({"strategy": "pattern", "rules": {"P": "banker", "bbp": "tie"}}, "PBBPB", ".B..T"),
        ("wait_for_losses", "PPTPPBP|PPPB", "....BB....B"),
        ({"strategy": "wait_for_losses", "losses": 2, "side": "follow_the_shoe"}, "BPBPPB|BPB", "...BP...."),
        ("follow_the_road", "BBPBTBPPB|BPB", "....BBPBB..."),
    ],
)
def test_picking_a_side(entry, results, bets):
    assert letters(play(entry, results)) == bets


def test_coin_flip_takes_each_side_half_the_time():
    bets = play("coin_flip", "BT|P" * 700).bets
    assert bets.count(Bet.BANKER) / len(bets) == pytest.approx(0.5, abs=0.04)


def test_count_bets_when_the_true_count_reaches_the_trigger():
    hands = run({"strategy": "count", "main_bet": 5, "trigger": 2}, table={"decks": 1}, sessions=20).trajectories
    tags, checked = dict.fromkeys("4567", -1) | dict.fromkeys("89", 2), set()
    for shoe in hands.partition_by("session"):
        running, unseen = 0, 51
        for hand in shoe.to_dicts():
            # The burn card is shown too, and adds -1, 0 or 2.
            sure = {52 * (running + burn) / unseen >= 2 for burn in (-1, 0, 2)}
            if len(sure) == 1:
                assert hand["bet"] == ("banker+dragon_7" if sure.pop() else None)
                checked.add(hand["bet"])
            cards = f"{hand['player_cards']} {hand['banker_cards']}".split()
            running, unseen = running + sum(tags.get(card[0], 0) for card in cards), unseen - len(cards)
    assert len(checked) == 2


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.slow
def test_every_strategy_keeps_the_contract(name):
    check(name, must_compile=True)


@pytest.mark.slow
@pytest.mark.parametrize("inner", NAMES)
def test_every_strategy_compiles_on_both_sides_of_a_chain(inner):
    found = Registry().found
    outers = [name for name in NAMES if hasattr(found[name][0].cls, "side")]
    assert why_interpreted({"strategy": outers[NAMES.index(inner) % len(outers)], "side": inner}) is None


def test_a_chain_stakes_on_the_inner_side_and_sits_out_with_it():
    played = play({"strategy": "martingale", "unit": 1, "side": "follow_the_shoe"}, "BPBT|PBB")
    assert (letters(played), played.stakes) == (".BPB.PB", [0, 1, 2, 4, 0, 4, 8])


def test_a_chain_of_three_keeps_the_contract():
    check({"strategy": Martingale, "side": {"strategy": "wait_for_losses", "losses": 1, "side": "coin_flip"}})


class Alternate(Strategy):
    _asked = 0
    _paper = 0.0

    def bet(self, table):
        self._asked += 1
        table.place(Bet.PLAYER if self._asked % 2 else Bet.BANKER, 1000)
        if self._paper <= -3000:
            table.leave()

    def observe(self, hand):
        self._paper += hand.profit


def test_restart_resets_only_the_outer_and_the_inner_bets_on_paper():
    entry = {"strategy": "martingale", "side": Alternate}
    played = play(entry, "BPBP", table={"max_bet": 20}, session={"when_over_max": "restart"})
    assert (letters(played), played.stakes, played.end_reason) == ("PBP", [10, 20, 10], "left")


@pytest.mark.parametrize("inner", ["martingale", {"strategy": "chop", "unit": 5}])
def test_staking_on_the_inside_draws_a_warning(inner):
    assert "staking system outside" in run({"strategy": "flat", "side": inner}, interpret=True, sessions=3).notes[0]
    assert not run({"strategy": "flat", "side": "chop"}, interpret=True, sessions=3).notes


def test_a_labouchere_line_may_grow_without_end():
    options = {"table": {"max_bet": 10}, "session": {"bankroll": 1e9, "hands": 30_000}, "sessions": 2}
    entry = {"strategy": "labouchere", "side": "tie", "unit": 0.01}
    assert run(entry, **options).trajectories.equals(run(entry, **options, interpret=True).trajectories)
    assert play({**entry, "unit": 1}, "B" * 5000).stakes[-1] == 5003


@pytest.mark.parametrize("name", ["martingale", "grand_martingale", "fibonacci"])
def test_a_progression_survives_outgrowing_a_float(name):
    assert play(name, "P" * 2000, table={"max_bet": 50}).stakes[-1] == 50


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"strategy": "labouchere", "line": []}, "line: it has 0 entries"),
        ({"strategy": "ladder", "steps": []}, "steps: it has 0 entries"),
        ({"strategy": "pattern", "rules": {"BXP": "banker"}}, "letters B and P"),
        ({"strategy": "chop", "side": "streak"}, "chop has no `side`"),
        ({"strategy": "count", "tags": [1, 2]}, "exactly 10"),
        ({"strategy": "flat", "side": "bankr"}, "Did you mean 'banker'"),
    ],
)
def test_bad_parameters(entry, message):
    with pytest.raises(ConfigError, match=message):
        play(entry, "B")


def roads_after(results):
    seen = {}

    note = functools.lru_cache(0)(seen.__setitem__)  # what a cached function changes is not put back

    class Reader(Strategy):
        def bet(self, table):
            for road in Road:
                marks = "".join(mark.name[0] for mark in table.road(road))
                note(road, (marks, [table.next_mark(road, side) for side in (Bet.BANKER, Bet.PLAYER)]))

    play(Reader, results + "T")
    return seen


def road_by_definition(decisions, gap):
    runs, marks = [len(list(run)) for _, run in groupby(decisions)], ""
    for column, length in enumerate(runs):
        for row in range(length):
            if row == 0 and column > gap:
                marks += "R" if runs[column - 1] == runs[column - 1 - gap] else "B"
            elif row > 0 and column >= gap:
                marks += "B" if runs[column - gap] == row else "R"
    return marks


def test_the_derived_roads_of_a_known_shoe():
    assert [marks for marks, _ in roads_after("PPP|BBTPBBPTPB").values()] == ["BBBRR", "RRBB", "RR"]


@pytest.mark.parametrize("seed", range(10))
def test_roads_and_next_marks_follow_the_definition(seed):
    results = "".join(random.Random(seed).choices("BBPPT", k=1 + 5 * seed))
    decisions = results.replace("T", "")
    for road, (marks, next_marks) in roads_after(results).items():
        assert marks == road_by_definition(decisions, road)
        added = [road_by_definition(decisions + side, road)[len(marks) :] for side in "BP"]
        assert [mark.name[0] if mark else "" for mark in next_marks] == added


def test_the_big_road_turns_right_at_the_bottom_and_under_a_tail():
    winners = [Bet({"B": 1, "P": 2, "T": 3}[letter]) for letter in "T" + "B" * 8 + "TT" + "P" * 6]
    cells, opening_ties = big_road(winners)
    assert (opening_ties, cells[2, 5]) == (1, RoadEntry(Bet.BANKER, ties=2))
    assert [place for place, entry in cells.items() if entry.side is Bet.PLAYER][-2:] == [(1, 4), (2, 4)]
