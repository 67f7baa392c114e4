"""Settings mean what a player would take them to mean, and near misses get advice that fits."""

import pytest
from helpers import run, write

from baccarat_lab import ConfigError, DataError, read_recorded


@pytest.mark.parametrize(
    ("bet", "side_bets", "largest"),
    [
        ("dragon_7", {}, 500),
        ("ox_6", {}, 500),
        ("big", {"big": {"min_bet": 5}}, 500),
        ("big", {"big": {"max_bet": 640}}, 640),
    ],
)
def test_the_tables_maximum_holds_for_a_side_bet_with_none_of_its_own(bet, side_bets, largest):
    table = {"min_bet": 10, "max_bet": 500, "side_bets": side_bets}
    result = run({"strategy": "martingale", "side": bet}, table=table, session={"bankroll": 10**6})
    assert result.summary["max_stake"][0] == largest


@pytest.mark.parametrize("typed", ["no_commission", "No Commission", "commission-free"])
def test_no_commission_is_either_of_two_games(typed):
    with pytest.raises(ConfigError, match="`ez`, where .* 7 pushes, or `super_6`, where .* half"):
        run("flat", table={"variant": typed})


def test_a_class_that_no_hook_returns_is_named_with_a_hook_that_works():
    source = (
        "from baccarat_lab import Bet, Strategy, hookimpl\nclass MySystem(Strategy):\n    def bet(self, table): ...\n"
    )
    write("strategies/idea.py", source)
    for name in ("idea", "my_system"):
        with pytest.raises(ConfigError, match="idea.py has the class MySystem, but no hook") as caught:
            run(name)
    write("strategies/idea.py", source + str(caught.value).partition("\n\n")[2])
    assert run("my_system", interpret=True).summary.height == 1


def test_a_label_changes_no_verdict():
    answers = [
        repr(run({"strategy": "flat", "label": label}, sessions=30, seed=3)) for label in ("no loss rebate", "x")
    ]
    assert answers[0].partition("\n")[0].replace("no loss rebate", "x") == answers[1].partition("\n")[0]


def test_automatic_tags_are_those_of_each_swept_table():
    entry = {"strategy": "count", "side": "lucky_6", "tags": "auto", "trigger": 1}
    pays = [[12, 20], [1, 100]]
    swept = run(entry, table={"side_bets": {"lucky_6": {"pays": {"sweep": pays}}}}, sessions=20).summary["wagered"]
    alone = [
        run(entry, table={"side_bets": {"lucky_6": {"pays": one}}}, sessions=20).summary["wagered"][0] for one in pays
    ]
    assert swept.to_list() == alone
    assert alone[0] != alone[1]


def test_a_code_for_a_winner_is_given_once():
    with pytest.raises(DataError, match="given twice"):
        read_recorded(write("a.txt", "X Y X"), codes={"x": "banker", "X": "player", "Y": "player"})
