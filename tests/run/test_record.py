"""A run on recorded shoes: each shoe's result, the running profit and its band, and the holdout."""

import random
from itertools import accumulate
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from helpers import quietly, run, write

from baccarat_lab import LabError, ResultsError, backtest, compare, load, trace
from baccarat_lab.cli.views import results
from baccarat_lab.dealing.samples import samples_like
from baccarat_lab.dealing.seeded import DealtShoes
from baccarat_lab.engine.shoes import Dealing, hands_in
from baccarat_lab.game import coup
from baccarat_lab.report.answer import answer
from baccarat_lab.run import by_shoe, luck, simulator
from baccarat_lab.run import record_positions as course
from baccarat_lab.run.playing import compiling
from baccarat_lab.stats.claims import Holdout, holdout_shows
from baccarat_lab.stats.intervals import Interval

_RNG = random.Random(14)
SHOES = ["".join(_RNG.choices("BBBBPPPPT", k=_RNG.randint(5, 12))) for _ in range(10)]
ON_PLAYER = {"strategy": "flat", "side": "player", "unit": 1}
EITHER_SIDE = {"strategy": "flat", "side": {"sweep": ["banker", "player"]}}
PAYS = {"P": 1, "B": -1, "T": 0}


@pytest.fixture(autouse=True)
def few_samples_in_small_parts(monkeypatch):
    monkeypatch.setattr(luck, "_HANDS_IN_ALL", 1)
    monkeypatch.setattr(luck, "_HANDS_AT_ONCE", 1000)
    monkeypatch.setattr(simulator, "_LOG_ROWS", 37)
    monkeypatch.setattr(by_shoe, "MOST_ROWS", 4)


def play(shoes, *strategies, holdout=None, config=None, interpret=True, **options):
    recorded = {"path": str(write("a.txt", "\n".join(shoes))), "holdout": holdout}
    return run(*strategies, config={"recorded": recorded, **(config or {})}, interpret=interpret, **options)


def said(result):
    return " ".join(answer(result))


def doubling_on_player(shoes):
    """Bets, wins, profit and the largest stake of each shoe of one session."""
    stake = 1
    for shoe in shoes:
        stakes = []
        for winner in shoe:
            stakes.append(stake)
            stake = {"P": 1, "B": 2 * stake, "T": stake}[winner]
        yield len(shoe), shoe.count("P"), sum(PAYS[one] * at for one, at in zip(shoe, stakes, strict=True)), max(stakes)


@pytest.mark.parametrize("interpret", [True, False])
def test_each_shoe_s_result(interpret):
    entry = {"strategy": "martingale", "side": "player", "unit": 1}
    result = play(SHOES, entry, session={"shoes": 3, "bankroll": 1e6}, interpret=interpret)
    expected = [row for at in range(0, 10, 3) for row in doubling_on_player(SHOES[at : at + 3])]
    assert result.shoes.columns == ["strategy", "session", "shoe", "bets", "wins", "profit", "max_stake"]
    assert result.shoes.drop("strategy").rows() == [(at // 3 + 1, at + 1, *row) for at, row in enumerate(expected)]
    assert result.summary["profit_total"][0] == sum(row[2] for row in expected)


def test_shoes_that_are_left_early_or_never_reached_and_rebates():
    session = {"shoes": 3, "stop_loss": 3, "loss_rebate": 0.5, "each_shoe": {"to_hand": 2}}
    result = play(["BBPP", "BPP", "PP", "PBP"], ON_PLAYER, session=session)
    assert result.shoes.select("bets", "profit").rows() == [(2, -2), (1, -1), (0, 1.5), (2, 0)]
    assert result.running["profit"].to_list() == [0, -1, -2, -2, -2, -3, -3, -3, -3, -1.5, -0.5, -1.5, -1.5]


def test_a_win_that_commission_takes_whole_is_still_a_win():
    result = play(["BTB"], {"strategy": "flat", "unit": 1}, table={"commission_step": 1})
    assert result.shoes.select("bets", "wins", "profit").rows() == [(3, 2, 0)]


@pytest.mark.parametrize("dealing", [Dealing(8, False, 14), Dealing(1, False, 6), Dealing(6, True, 14)])
def test_a_sample_is_the_first_hands_of_whole_seeded_shoes(dealing):
    lengths = np.array([2, 70, 0, 200, 1])
    sampled = samples_like(lengths, 5, dealing, range(3, 5))
    expected = []
    for number in (3, 4):
        shoes = DealtShoes(5, dealing, dealing.most_hands, range(number, number + 1))
        headers = (shoes.find(number, shoe) for shoe in range(1, 100))
        for length in lengths:
            hands = []
            while len(hands) < length:
                at = next(headers)
                hands += shoes.words[at + 1 : at + 1 + hands_in(shoes.words[at])]
            expected += hands[:length]
    assert sampled.lengths.tolist() == [*lengths, *lengths]
    found = np.delete(sampled.words, sampled.starts)
    assert np.array_equal(coup.sides_of(found), coup.sides_of(np.array(expected)))


@pytest.mark.parametrize("many_sessions", [100, 1])
def test_the_running_profit_and_its_band(many_sessions, monkeypatch):
    monkeypatch.setattr(course, "_MANY_SESSIONS", many_sessions)
    result = play(SHOES, ON_PLAYER, holdout=0.3, session={"shoes": 2})
    running = result.running
    profits = [0, *accumulate(PAYS[winner] for winner in "".join(SHOES))]
    assert running.height == (len(profits) if many_sessions > 1 else 7)
    assert running["profit"].to_list() == [profits[hand] for hand in running["hand"]]
    judged = running.filter(~pl.col("holdout")).row(-1, named=True)
    assert judged["hand"] == len("".join(SHOES[:7]))
    assert judged["luck_low"] == pytest.approx(4 * result.summary["luck_low"][0], abs=0.01)
    parts = []
    for shoes, first in ((SHOES[:7], 1), (SHOES[7:], 1000)):
        dealt = samples_like(np.array(list(map(len, shoes))), 0, Dealing(8, False, 14), range(first, first + 39))
        winners = coup.winners_of(np.delete(dealt.words, dealt.starts))
        parts.append(np.array([0, -1, 1, 0])[winners].reshape(39, -1))
    band = np.quantile(np.hstack(parts).cumsum(axis=1), [0.025, 0.5, 0.975], axis=0).T[running["hand"][1:] - 1]
    assert running.select("luck_low", "luck_median", "luck_high").to_numpy()[1:] == pytest.approx(band, abs=0.006)


@pytest.mark.parametrize("rules", [{}, {"session": {"shoes": 2}, "config": {"career": {"visits": 3}}}])
def test_a_holdout_is_as_if_the_file_were_cut_in_two(rules):
    first, last = (play(part, "martingale", "flat", **rules) for part in (SHOES[:7], SHOES[7:]))
    whole = play(SHOES, "martingale", "flat", holdout="30%", **rules)
    assert whole.summary[:, : first.summary.width].equals(first.summary)
    assert whole.sessions.equals(first.sessions)
    assert whole.shoes.equals(first.shoes)
    for name in ("profit_mean", "profit_mean_low", "sessions", "profit_total", "warning"):
        assert whole.summary[f"holdout_{name}"].to_list() == last.summary[name].to_list()
    assert whole.holdout.drop("session").equals(last.shoes.drop("session").with_columns(pl.col("shoe") + 7))
    session = whole.holdout["session"][-1]
    hands = quietly(trace, whole.manifest | {"run": None}, session, strategy="flat")
    assert "".join(hands["winner"].str.head(1)).upper() == SHOES[-1]


def test_a_sweep_s_best_cell_is_chosen_without_the_holdout(capsys):
    shoes = ["PPPB", "PPPP", "B" * 20, "B" * 21]
    words = said(play(shoes, EITHER_SIDE))
    assert "flat(side=banker) made" in words
    assert "no retest" in words and "--set recorded.holdout=30%" in words
    result = play(shoes, EITHER_SIDE, set=["recorded.holdout=50%"], out="out")
    assert "flat(side=player) made +60.00 in all" in said(result)
    assert "There it made -410.00" in said(result) and "did not hold up" in said(result)
    results.show(result, details=True)
    printed = " ".join(capsys.readouterr().out.split())
    assert "flat(side=player) -350.00 2 of 4 -210.00 4" in printed
    assert "too few sessions" in printed
    assert "more sessions" not in printed + Path("out/summary.csv").read_text()
    lowest = play(shoes, EITHER_SIDE, holdout=0.5, config={"best_by": "-profit_total"})
    assert "flat(side=banker) has the lowest profit_total" in said(lowest)


@pytest.mark.parametrize(
    ("mean", "holdout", "bets", "shown"),
    [
        (5, Interval(4, 1, 7), 9, Holdout.HELD_UP),
        (5, Interval(4), 9, Holdout.UNPROVEN),
        (5, Interval(4, -1, 9), 9, Holdout.UNPROVEN),
        (5, Interval(0, -1, 1), 9, Holdout.DID_NOT_HOLD),
        (-5, Interval(4, 1, 7), 9, Holdout.AHEAD_ONLY_THERE),
        (-5, Interval(-4, -7, -1), 9, Holdout.AHEAD_ON_NEITHER),
        (5, Interval(0, 0, 0), 0, Holdout.NEVER_BET),
    ],
)
def test_what_a_holdout_shows(mean, holdout, bets, shown):
    assert holdout_shows(mean, holdout, bets) is shown


@pytest.mark.parametrize(("later", "shown"), [("B", "The profit held up"), ("P", "did not hold up")])
def test_a_record_that_favours_a_bet_shows_in_the_holdout_and_not_in_what_the_bet_is_worth(later, shown):
    result = play(["B", "BBB"] * 12 + [later, later * 3] * 12, "flat", holdout=0.5)
    assert shown in said(result)
    assert "loses money in the long run, on fair cards" in said(result)
    assert result.summary["expected_edge"][0] == pytest.approx(0.01057906, abs=1e-8)


@pytest.mark.parametrize(
    ("shoes", "holdout", "best_by", "message"),
    [
        (SHOES, 30, None, "Did you mean 30%"),
        (SHOES, "100%", None, "out of range"),
        (SHOES[:1], 0.3, None, "one shoe"),
        (SHOES, 0.3, "holdout_profit_mean", "cannot also choose"),
    ],
)
def test_a_holdout_that_cannot_be(shoes, holdout, best_by, message):
    with pytest.raises(LabError, match=message):
        play(shoes, EITHER_SIDE, holdout=holdout, config={"best_by": best_by})


def test_the_folder_alone_gives_the_report_and_its_damage_is_named():
    first = play(SHOES, ON_PLAYER | {"label": "=<b>"}, holdout="30%", out="out")
    assert quietly(backtest, "out/run.yaml", interpret=True).summary.equals(first.summary)
    play(SHOES, ON_PLAYER, out="whole")
    Path("a.txt").unlink()
    assert "recorded.holdout" in compare("out", "whole").settings["setting"]
    page = load("out").html()
    profits = [sum(map(PAYS.get, shoe)) for shoe in SHOES]
    assert page.index("<table") < page.index("The running profit") < page.index('"text":"holdout"')
    assert f"=&lt;b&gt;: {sum(profits):+.2f} in all" in page
    assert f"the worst: {min(profits):+.2f}, in shoe {profits.index(min(profits)) + 1}" in page
    for file in map(Path, ("out/shoes.csv", "out/holdout.csv", "out/running.csv")):
        whole = file.read_text()
        file.write_text("".join(whole.splitlines(True)[:-1]))
        with pytest.raises(ResultsError, match=f"{file.name} has been edited"):
            load("out").html()
        file.unlink()
        with pytest.raises(ResultsError, match=f"{file.name} is missing"):
            load("out").html()
        file.write_text(whole)
    pl.read_csv("whole/summary.csv").drop("profit_total").write_csv("whole/summary.csv")  # as an older folder is
    Path("whole/shoes.csv").unlink()
    assert "The running profit" not in load("whole").html()


def test_a_player_s_own_shoes_csv_is_never_replaced():
    own = write("out/shoes.csv", "BPBP\n")
    with pytest.raises(ResultsError, match="is an input of this run"):
        run("flat", config={"recorded": str(own)}, out="out", interpret=True)
    assert run("flat", sessions=2, out="out", interpret=True).shoes.is_empty()
    assert own.read_text() == "BPBP\n"
    play(SHOES, "flat", holdout=0.3, out="other")
    play(SHOES, "flat", out="other")
    assert not Path("other/holdout.csv").exists()


@pytest.mark.usefixtures("empty_cache")
def test_the_samples_count_toward_whether_a_run_is_worth_optimising(monkeypatch):
    efforts = []

    def refuse(program, effort):
        efforts.append(effort)
        raise compiling.Unsupported("only its effort is wanted")

    monkeypatch.setattr(compiling, "_built", refuse)
    monkeypatch.setattr(compiling, "WORTH_FULL_EFFORT", 1000)
    for shoes in (SHOES[:1], SHOES):
        play(shoes, "flat", interpret=False)
    assert efforts == [compiling.Effort.NONE, compiling.Effort.FULL]
