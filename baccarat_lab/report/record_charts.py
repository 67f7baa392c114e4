"""The charts of a run on recorded shoes."""

from __future__ import annotations

import math

import polars as pl
from matplotlib.axes import Axes

from .charts import count_axis
from .colours import BLUE, GREY, INK, ORANGE, RED, SKY
from .style import money_axis
from .wording import signed

_MOST_BARS = 200


def running_profit(axes: Axes, line: pl.DataFrame) -> None:
    hands = line["hand"]
    axes.plot(hands, line["profit"], color=INK, linewidth=1.4, label="recorded", zorder=3)
    if not line["luck_low"].has_nulls():
        band = line["luck_low"], line["luck_high"]
        axes.fill_between(hands, *band, color=SKY, alpha=0.3, linewidth=0, label="luck, 95%", zorder=2)
        axes.plot(hands, line["luck_median"], color=BLUE, linewidth=1, linestyle="--", label="its median")
    axes.axhline(0, color=GREY, linewidth=0.8, linestyle=":")
    if line["holdout"].any():
        _mark_holdout(axes, hands.filter(~line["holdout"])[-1], hands[-1])
    axes.set(xlabel="hand of the record", ylabel="profit so far", xlim=(0, hands[-1]))
    axes.legend(loc="lower left", bbox_to_anchor=(-0.12, 1.01), ncols=3, borderpad=0, columnspacing=1, handlelength=1.5)
    count_axis(axes)
    money_axis(axes.yaxis)


def each_shoe(axes: Axes, shoes: pl.DataFrame, worst: int) -> None:
    """Draw a bar for each shoe. With many shoes, a bar reaches from the worst to the best of several."""
    size = math.ceil(shoes.height / _MOST_BARS)
    profit = pl.col("profit")
    groups = shoes.group_by(first=(pl.col("shoe") - 1) // size * size + 1)
    bars = groups.agg(low=profit.min().clip(upper_bound=0), high=profit.max().clip(lower_bound=0)).sort("first")
    for reach, colour in (("high", BLUE), ("low", RED)):
        own = bars.filter(pl.col(reach) != 0)
        axes.bar(own["first"] + (size - 1) / 2, own[reach], 0.8 * size, color=colour, linewidth=0, zorder=2)
    lowest = shoes["profit"][worst - 1]
    said = f"the worst: {signed(lowest)}, in shoe {worst:,}"
    axes.plot(worst, lowest, "^", color=INK, markersize=6, clip_on=False, zorder=3, label=said)
    axes.legend(loc="lower left", bbox_to_anchor=(-0.12, 1.01), borderpad=0, handlelength=1)
    axes.axhline(0, color=GREY, linewidth=0.8)
    if held := int(shoes["holdout"].sum()):
        _mark_holdout(axes, shoes.height - held + 0.5, shoes.height + 0.5)
    grouped = f" (a bar spans the worst to the best of {size:,})" if size > 1 else ""
    axes.set(xlabel=f"shoe{grouped}", ylabel="profit", xlim=(0.5, shoes.height + 0.5))
    count_axis(axes)
    money_axis(axes.yaxis, 4)


def _mark_holdout(axes: Axes, start: float, end: float) -> None:
    axes.axvspan(start, end, color=ORANGE, alpha=0.13, linewidth=0, zorder=0)
    axes.axvline(start, color=ORANGE, linewidth=1.2)
    axes.use_sticky_edges = False
    axes.margins(y=0.14)  # room for the word
    axes.text(0.99, 0.99, "holdout", transform=axes.transAxes, ha="right", va="top", color=GREY, size=9)
