"""What a player reads first."""

from html import unescape

import pytest
from helpers import ROOT, lab, run

from baccarat_lab import load
from baccarat_lab.cli import terminal
from baccarat_lab.cli.views import results
from baccarat_lab.config.labels import shortened
from baccarat_lab.report.answer import answer
from baccarat_lab.report.wording import chance

LIMITS = {"min_bet": 10, "max_bet": 1000}


def test_the_main_example_is_what_the_readme_shows_and_reads_the_same_everywhere():
    printed = lab("backtest", ROOT / "configs" / "martingale.yaml", COLUMNS="100").stdout
    lines = [line.rstrip() for line in printed.replace("\\", "/").splitlines()]
    assert len(lines) <= 16
    assert "\n".join(lines) in (ROOT / "README.md").read_text(encoding="utf-8")
    result = load("results/martingale")
    compared = lab("compare", result.folder, COLUMNS="100").stdout
    page = (result.folder / "report.html").read_text(encoding="utf-8")
    for shown in (compared, repr(result), unescape(result._repr_html_()), unescape(page)):
        assert all(words in shown for words in (*lines[:2], "-25.01 ± 0.19", "under 0.04%"))
        assert "Theory" not in shown and "N0" not in shown


@pytest.mark.parametrize("seed", range(3))
def test_the_best_does_not_change_with_the_seed(seed):
    result = run({"strategy": "flat", "side": "player"}, "chop", "flat", "before_last", sessions=2000, seed=seed)
    assert answer(result)[0].startswith("All 4 systems lose money: flat loses least")
    assert "and flat(side=player) most" in answer(result)[0]


def test_a_goal_leads_and_the_best_loser_has_its_reason():
    session = {"stop_win": 50, "hands": 500}
    goal, money, why = answer(run("flat", "martingale", "paroli", table=LIMITS, session=session, sessions=3000))
    assert goal.startswith("martingale reaches the goal most often")
    assert "martingale loses least" in money
    assert "martingale loses least because it bets least" in why


def test_a_career_leads():
    rules = {"table": LIMITS, "session": {"bankroll": 500, "stop_win": 500}, "config": {"career": {"visits": 30}}}
    result = run("flat", "martingale", **rules, sessions=1000)
    flat, martingale = result.summary.to_dicts()
    assert martingale["expected_mean"] < flat["expected_mean"]
    assert answer(result)[0].startswith(
        f"Both systems lose money: martingale {-martingale['career_expected_mean']:.2f} over"
    )
    assert "loses more" not in repr(result)


def test_a_long_list_shows_its_ends_in_30_lines(capsys):
    result = run({"strategy": "flat", "unit": {"sweep": list(range(1, 61))}}, session={"bankroll": 1e5}, out="out")
    results.show(result, details=False)
    printed = capsys.readouterr().out
    shown = printed.count("\nflat(unit=")
    assert len(printed.splitlines()) <= 30
    assert "\nflat(unit=1) " in printed and "\nflat(unit=60) " in printed
    assert any(f"summary.csv has {60 - count} more" in printed for count in (shown, shown - 1))


def test_names_that_wrap_leave_fewer_than_four_rows(capsys, monkeypatch):
    monkeypatch.setattr(terminal.out, "_width", 80)
    cells = {"strategy": "martingale", "factor": {"sweep": [1.5, 3]}, "unit": {"sweep": [1, 10]}}
    swept = {"table": {"max_bet": {"sweep": [100, 1000]}, "min_bet": 5}, "session": {"stop_win": {"sweep": [50, 200]}}}
    results.show(run(cells, sessions=100, out="out", **swept), details=False)
    printed = capsys.readouterr().out
    assert len(printed.splitlines()) <= 30
    assert printed.count("\nmartingale(") >= 2


def test_the_chart_and_the_table_have_one_share_that_ends_ahead():
    result = run("martingale", table=LIMITS, sessions=30_000, seed=1)
    first = (result.sessions["profit"][:10_000] > 0).mean()
    assert f"{first:.1%}" != f"{result.summary['p_profit'][0]:.1%}"
    assert f"{result.summary['p_profit'][0]:.1%} end ahead" in result.html()


@pytest.mark.parametrize(
    ("share", "tries", "shown"),
    [(0, 10_000, "under 0.04%"), (1, 10_000, "over 99.96%"), (0, 100, "under 4%"), (2e-5, 50_000, "0.002%")],
)
def test_a_chance_is_never_shown_as_zero(share, tries, shown):
    assert chance(share, tries) == shown


LONG = "progression(side=player, steps=[1, 2, 4, 8], after={W: first, L: up}, unit=%d)"


@pytest.mark.parametrize(
    ("labels", "shown"),
    [
        (["flat", LONG % 5], ["flat", "progression"]),
        ([LONG % 5, LONG % 7], ["progression(unit=5)", "progression(unit=7)"]),
        (["progression", LONG % 5], ["progression", "progression(unit=5)"]),
        (["flat(unit=5)", "my own very long label (with a bracket, and a=b)"], None),
        (["a" * 400 + "z"], ["a" * 35 + "..." + "a" * 31 + "z"]),
    ],
)
def test_a_long_default_label_is_shown_short(labels, shown):
    assert shortened(labels, ["flat", "progression"]) == (shown or labels)


def test_a_rough_figure_that_is_far_worse_is_not_called_level_with_the_best():
    deep = {"strategy": "martingale", "label": "deep", "session": {"bankroll": 1e6}}
    said = answer(run({"strategy": "flat", "side": "tie", "unit": 50}, "flat", deep, sessions=300))
    assert "flat loses least" in said[0]
    assert said[-1].startswith("For deep the loss is certain")


def test_no_loss_is_shown_as_nothing_or_as_more_than_the_bankroll():
    tiny = run({"strategy": "flat", "unit": 0.1}, table={"min_bet": 0.1, "commission": 0.1}, session={"hands": 1})
    assert "loses money: 0.0034 a session" in repr(tiny)
    reckless = run({"strategy": "percentage", "share": 0.5}, session={"hands": 500}, sessions=2000)
    assert reckless.summary["expected_mean"][0] < -1000
    assert "roughly 1,000 a session" in repr(reckless) and "roughly -1,000" in repr(reckless)
