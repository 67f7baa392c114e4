"""Describe the charts of a count and of a best policy."""

from __future__ import annotations

import math

import numpy as np
import polars as pl

from .colours import BLUE, GREEN, GREY, INK, ORANGE, RED, SKY
from .vega_lite import (
    DASHED,
    SOLID,
    Spec,
    chart,
    count_axis,
    guide,
    keyed,
    layer,
    mark,
    money_axis,
    number,
    share_axis,
    short,
)

_WIDTH = 520
_MOST_COLUMNS = 100
_MOST_BANDS = 60
_COLOURS = (RED, BLUE, GREEN, ORANGE, SKY, INK)
_SHAPES = ("circle", "square", "triangle-up", "diamond", "triangle-down", "cross")


def edges_by_count(name: str, edges: pl.DataFrame, trigger: int | None) -> Spec:
    count = pl.col("true_count")
    bars = layer(
        mark("rect"),
        x=count_axis("start", "true count, rounded down", zero=False, padding=8),
        x2={"field": "end"},
        y=share_axis("edge", "the player's edge"),
        y2={"datum": 0},
        fill={"condition": {"test": "datum.edge > 0", "value": BLUE}, "value": RED},
    )
    layers = [bars, guide(GREY, SOLID, y=0)]
    if trigger is not None:
        said = mark("text", text=f"bet from {trigger}", align="right", baseline="top", y=4, dx=-6)
        layers += [guide(INK, DASHED, x=trigger - 0.5), layer(said, [{"at": trigger - 0.5}], x=number("at"))]
    rows = edges.select("edge", start=count - 0.4, end=count + 0.4).to_dicts()
    return chart(rows, layers, height=300) | {
        "width": _WIDTH,
        "title": f"{short(name)}: the player's edge by true count",
    }


def best_bets(policy: pl.DataFrame, has_goal: bool) -> Spec:
    """Return the best play on the first hand. Without a goal, only bankrolls near those at which it bets are shown."""
    hands = policy["hands_left"].first()
    rows = policy if hands is None else policy.filter(pl.col("hands_left") == hands)
    betting = rows.filter(pl.col("bet").is_not_null())
    if betting.height and not has_goal:
        low, high = betting["bankroll"][0], betting["bankroll"][-1]
        rows = rows.filter(pl.col("bankroll").is_between(low - (high - low) / 5, high + (high - low) / 5))
    points = rows.select("bankroll", "stake", "value", bet=pl.col("bet").fill_null("stop")).to_dicts()
    names = sorted(set(betting["bet"]))
    colours = {name: _COLOURS[at % len(_COLOURS)] for at, name in enumerate(names)}
    shapes = {name: _SHAPES[at % len(_SHAPES)] for at, name in enumerate(names)}
    if rows["bet"].has_nulls():
        colours["stop"], shapes["stop"] = GREY, "M-0.2,-1h0.4v2h-0.4z"
    stakes = layer(
        mark("point", filled=True, size=22, opacity=1),
        y=money_axis("stake", "stake", zero=True),
        color=keyed("bet", colours, symbolSize=70),
        shape=keyed("bet", shapes),
    )
    worth = share_axis("value", "chance of the goal") if has_goal else money_axis("value", "mean profit")
    across = money_axis("bankroll", "bankroll", nice=False, padding=8)
    parts = [chart(points, [stakes], x=across), chart(points, [layer(mark("line", color=INK), y=worth)], 140, x=across)]
    left = "" if hands is None else f", with up to {hands!s} hands left"
    return {"title": f"The best bet by bankroll{left}", "vconcat": [part | {"width": _WIDTH} for part in parts]}


def best_bets_of_a_bonus(policy: pl.DataFrame, top: float) -> Spec:
    """Return a map of the best bet, by wagering left and by bankroll up to `top`. Giving up is left blank."""
    levels = policy["wagering_left"].unique().sort()
    shown = levels.gather_every(math.ceil(len(levels) / _MOST_COLUMNS))
    height = top / _MOST_BANDS
    columns = pl.DataFrame({"wagering_left": shown, "less": shown.shift(fill_value=0)})
    bands = pl.DataFrame({"low": np.arange(_MOST_BANDS) * height}).with_columns(bankroll=pl.col("low"))
    cells = columns.join(bands, how="cross").sort("bankroll")
    cells = cells.join_asof(policy.sort("bankroll"), on="bankroll", by="wagering_left", check_sortedness=False)
    rows = cells.drop_nulls("bet").select("wagering_left", "less", "low", "bet", "stake", high=pl.col("low") + height)
    colours = {name: _COLOURS[at % len(_COLOURS)] for at, name in enumerate(sorted(set(rows["bet"])))}
    stakes = layer(
        mark("rect"),
        x=money_axis("wagering_left", "wagering left", nice=False, reverse=True),
        x2={"field": "less"},
        y=money_axis("low", "bankroll", nice=False),
        y2={"field": "high"},
        color=keyed("bet", colours),
        opacity=number("stake", "stake", scale={"range": [0.1, 1], "zero": True}, legend={"orient": "right"}),
    )
    return chart(rows.to_dicts(), [stakes], height=320) | {"width": _WIDTH, "title": "The best bet by bankroll"}
