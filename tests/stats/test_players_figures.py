"""A player's figures and careers, each worked out again from the trajectories."""

from collections import Counter
from itertools import groupby
from statistics import median

import numpy as np
import polars as pl
import pytest
from helpers import ROOT, run
from scipy import stats

from baccarat_lab import Bet, Strategy, compare, load
from baccarat_lab.stats import streaks as counting

RULES = {"table": {"min_bet": 10, "max_bet": 300}, "session": {"bankroll": 400, "shoes": 1}}
WIN_CHANCE = {"banker": 0.458597422632763, "player": 0.446246609343597, "tie": 0.095155968023640}
SESSIONS = 400


class Replayed(Strategy):
    """Compiled code gives up half way through about a third of its sessions."""

    def bet(self, table):
        big = 3 ** (60 * (table.hand_number == 40 and table.random() < 0.3)) % 2
        table.place(Bet.TIE if table.hand_number % 3 else Bet.PLAYER, 10 * big + table.hand_number % 4)


@pytest.fixture(scope="module")
def result():
    entries = "martingale", {"strategy": "paroli", "side": "streak"}, Replayed
    return run(*entries, **RULES, sessions=SESSIONS, config={"trajectories": "all"})


def streaks_in(profits):
    return [("winning" if won else "losing", len(list(run))) for won, run in groupby(p > 0 for p in profits if p)]


@pytest.mark.parametrize("at", range(3))
def test_hits_streaks_and_stakes(result, at):
    row = result.summary.to_dicts()[at]
    hands, sessions = (frame.filter(strategy=row["strategy"]) for frame in (result.trajectories, result.sessions))
    by_session = hands.group_by("session", maintain_order=True).agg("profit", top=pl.col("stake").max())
    streaks = [streaks_in(profits) for profits in by_session["profit"].to_list()]
    wins, losses = (
        np.array([sum(n for k, n in own if k == kind) for own in streaks]) for kind in ("winning", "losing")
    )
    longest = [max((n for kind, n in own if kind == "losing"), default=0) for own in streaks]
    assert sessions.select("wins", "losses", "longest_losing_streak").rows() == list(
        zip(wins, losses, longest, strict=True)
    )

    rate = wins.sum() / (wins + losses).sum()
    margin = stats.t.ppf(0.975, SESSIONS - 1) * stats.sem(wins - rate * (wins + losses)) / (wins + losses).mean()
    bets = Counter(hands["bet"].drop_nulls())
    decided = sum(count * (1 if bet == "tie" else 1 - WIN_CHANCE["tie"]) for bet, count in bets.items())
    expected = {
        "wins": wins.sum(),
        "losses": losses.sum(),
        "hit_rate": rate,
        "hit_rate_low": rate - margin,
        "hit_rate_high": rate + margin,
        "hit_rate_expected": sum(count * WIN_CHANCE[bet] for bet, count in bets.items()) / decided,
        "longest_losing_streak": max(longest),
        "longest_losing_streak_median": median(longest),
        "p_lose_half": (sessions["final_bankroll"] <= 200).mean(),
        "worst_session": sessions["session"][sessions["profit"].arg_min()],
        "best_session": sessions["session"][sessions["profit"].arg_max()],
    }
    assert {name: row[name] for name in expected} == pytest.approx(expected, abs=1e-7)
    assert result.worst.filter(strategy=row["strategy"]).equals(hands.filter(session=row["worst_session"]))

    counts = Counter(streak for own in streaks for streak in own)
    met = {(kind, n): sum(any(k == kind and m >= n for k, m in own) for own in streaks) for kind, n in counts}
    found = result.streaks.filter(strategy=row["strategy"]).drop("strategy").rows()
    assert sorted(found) == sorted((*streak, count, met[streak] / SESSIONS) for streak, count in counts.items())

    staked = Counter(hands.filter(pl.col("stake") > 0)["stake"])
    if len(staked) <= counting.MOST_STAKES:
        reached = [(stake, staked[stake], (by_session["top"] >= stake).mean()) for stake in sorted(staked)]
        assert result.stakes.filter(strategy=row["strategy"]).drop("strategy").rows() == reached
    assert (row["sessions_replayed"] > 50) == (at == 2)


def test_very_many_stakes_are_grouped_alike_in_any_batches(monkeypatch):
    whole = run("percentage", config={"trajectories": "all"})
    cents = (whole.trajectories["stake"] * 100).round().cast(pl.Int64)
    grouped = Counter(int(str(stake)[:2].ljust(len(str(stake)), "0")) / 100 for stake in cents)
    assert dict(whole.stakes.select("stake", "bets").rows()) == grouped
    monkeypatch.setattr("baccarat_lab.run.playing.sizing.MOST_ROWS", 1)
    assert run("percentage").stakes.equals(whole.stakes)


def test_a_large_sweep_counts_the_cells_that_are_drawn_and_several_bets_have_no_expected_rate():
    swept = run({"strategy": "flat", "unit": {"sweep": range(1, 21)}}, sessions=30)
    assert 11 <= swept.streaks["strategy"].n_unique() == swept.stakes["strategy"].n_unique() <= 12
    alone = run({"strategy": "flat", "unit": 1}, sessions=30)
    assert swept.streaks.filter(strategy="flat(unit=1)").equals(alone.streaks)
    assert (
        run({"strategy": "count", "main_bet": 1}, interpret=True, sessions=20).summary["hit_rate_expected"][0] is None
    )


def test_best_by_picks_the_cell_that_is_retested():
    entry = {"strategy": "martingale", "factor": {"sweep": [3, 1, 2]}}
    for best_by, best in (("-p_broke", 1), ("p_broke", 0), ("max_drawdown_mean", 0)):
        summary = run(entry, config={"best_by": best_by}).summary
        assert summary["retest_profit_mean"].is_not_null().arg_true().to_list() == [best]
    assert summary["retest_best_by"][0] == run(entry, seed=1).summary["max_drawdown_mean"][0]


CAREER = {"career": {"visits": 6, "bankroll": 550}, "trajectories": "all"}


@pytest.fixture(scope="module")
def careers():
    return run("flat", "martingale", **RULES, sessions=300, config=CAREER)


def test_a_career_is_one_bankroll_over_the_cards_of_consecutive_sessions(careers):
    single = run("martingale", **RULES, sessions=1800).sessions
    visits = careers.sessions.filter(strategy="martingale")
    for player in careers.careers.filter(strategy="martingale").to_dicts():
        own = visits.filter((pl.col("session") - 1) // 6 + 1 == player["player"]).to_dicts()
        left = 550
        for at, visit in enumerate(own, 1):
            assert visit["session"] == (player["player"] - 1) * 6 + at
            assert visit["final_bankroll"] - visit["profit"] == pytest.approx(min(400, left))
            if left >= 400:
                assert visit["profit"] == single["profit"][visit["session"] - 1]
            left = round(left + visit["profit"], 2)
        assert len(own) == 6 or left < 10
        won = sum(visit["profit"] > 0 for visit in own)
        assert list(player.values())[2:] == pytest.approx([len(own), won, left - 550, left, left < 10])


def test_a_careers_intervals_are_over_players(careers):
    t = stats.t.ppf(0.975, 299)
    residuals = []
    for row in careers.summary.to_dicts():
        players = careers.careers.filter(strategy=row["strategy"])
        profit, visits = players["profit"].to_numpy(), players["visits"].to_numpy()
        mean = profit.sum() / visits.sum()
        residuals.append((profit - mean * visits) / visits.mean())
        wilson = stats.binomtest(int(players["broke"].sum()), 300).proportion_ci(method="wilson")
        expected = {
            "sessions": visits.sum(),
            "players": 300,
            "profit_mean_high": mean + t * stats.sem(residuals[-1]),
            "p_profit": players["winning_visits"].sum() / visits.sum(),
            "career_profit_mean": profit.mean(),
            "career_profit_mean_low": profit.mean() - t * stats.sem(profit),
            "p_career_profit": (profit > 0).mean(),
            "p_career_broke_high": wilson.high,
            "profit_median": careers.sessions.filter(strategy=row["strategy"])["profit"].median(),
        }
        assert {name: row[name] for name in expected} == pytest.approx(expected, abs=0.0051, rel=0)
    compared = careers.comparison.to_dicts()[0]
    assert compared["difference_high"] - compared["difference"] == pytest.approx(
        t * stats.sem(residuals[1] - residuals[0])
    )


def test_swept_visits_equal_the_same_careers_alone_and_open_again():
    swept = run("martingale", **RULES, config={"career": {"visits": {"sweep": [2, 5]}}, "trajectories": 3}, out="swept")
    for visits in (2, 5):
        alone = run("martingale", **RULES, config={"career": {"visits": visits}, "trajectories": 3})
        for name in ("sessions", "careers", "trajectories"):
            own = getattr(swept, name).filter(strategy=f"martingale(visits={visits})")
            assert own.drop("strategy").equals(getattr(alone, name).drop("strategy"))
    load("swept").check_files()
    assert not compare("swept", "swept").comparison["paired"].any()


def test_careers_on_recorded_shoes_end_with_the_record():
    recorded = {"recorded": str(ROOT / "configs/shoes/generated.txt")}
    single = run("flat", config=recorded)
    result = run("flat", config=recorded | {"career": {"visits": 7, "bankroll": 10**6}})
    assert result.sessions.equals(single.sessions)
    assert result.careers["visits"].to_list() == [7, 7, 7, 7, 2]
    assert result.summary["luck_low"][0] == single.summary["luck_low"][0]
