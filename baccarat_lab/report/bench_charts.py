"""The charts of a count and of a best policy."""

from __future__ import annotations

import polars as pl
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from .colours import BLUE, GREEN, GREY, INK, ORANGE, RED, SKY
from .fonts import families_for
from .style import money_axis, short, styled, to_svg

_SIZE = 6.4, 4
_LOOKS = ((RED, "o"), (BLUE, "s"), (GREEN, "^"), (ORANGE, "D"), (SKY, "v"), (INK, "x"))


def edges_svg(name: str, edges: pl.DataFrame, trigger: int | None) -> str:
    with styled(families_for(frozenset(name))):
        figure = Figure(_SIZE, layout="constrained")
        axes = figure.subplots()
        axes.bar(edges["true_count"], edges["edge"], color=[BLUE if edge > 0 else RED for edge in edges["edge"]])
        axes.axhline(0, color=GREY, linewidth=0.8)
        if trigger is not None:
            axes.axvline(trigger - 0.5, color=INK, linewidth=1, linestyle="--", label=f"bet from {trigger}")
            axes.legend(loc="upper left")
        axes.set(title=f"{short(name)}: the player's edge by true count", xlabel="true count, rounded down")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(axis="y")
        return to_svg(figure, standalone=True)


def policy_svg(policy: pl.DataFrame, has_goal: bool) -> str:
    """Draw the best play on the first hand. Without a goal, only bankrolls near those at which it bets are shown."""
    hands = policy["hands_left"].first()
    rows = policy if hands is None else policy.filter(pl.col("hands_left") == hands)
    betting = rows.filter(pl.col("bet").is_not_null())
    if betting.height and not has_goal:
        low, high = betting["bankroll"][0], betting["bankroll"][-1]
        rows = rows.filter(pl.col("bankroll").is_between(low - (high - low) / 5, high + (high - low) / 5))
    names = sorted(set(betting["bet"]))
    with styled(families_for(frozenset("".join(names)))):
        figure = Figure((_SIZE[0], 5.4), layout="constrained")
        stakes, values = figure.subplots(2, sharex=True, height_ratios=(3, 2))
        for at, name in enumerate(names):
            own = betting.filter(pl.col("bet") == name)
            colour, marker = _LOOKS[at % len(_LOOKS)]
            stakes.plot(own["bankroll"], own["stake"], marker, color=colour, markersize=3, label=short(name))
        if (stopping := rows.filter(pl.col("bet").is_null())).height:
            stakes.plot(stopping["bankroll"], stopping["stake"], "|", color=GREY, markersize=5, label="stop")
        left = "" if hands is None else f", with up to {hands!s} hands left"
        stakes.set_title(f"The best bet by bankroll{left}", pad=24)
        stakes.set_ylabel("stake")
        stakes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=5, borderpad=0, handletextpad=0, markerscale=1.6)
        values.plot(rows["bankroll"], rows["value"], color=INK, linewidth=1.2)
        values.set(xlabel="bankroll", ylabel="chance of the goal" if has_goal else "mean profit")
        for axis in (values.xaxis, stakes.yaxis, values.yaxis):
            money_axis(axis)
        if has_goal:
            values.yaxis.set_major_formatter(PercentFormatter(1))
        for axes in (stakes, values):
            axes.grid(axis="y")
        return to_svg(figure, standalone=True)
