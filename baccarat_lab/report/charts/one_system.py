"""Describe the charts that show one system's sessions."""

from __future__ import annotations

import polars as pl

from ...game.bets import Bet
from ...game.roads import ROWS, big_road
from ..wording import amount, percent
from .bars import bars_of
from .colours import BLUE, FAINT, GREEN, GREY, INK, RED, SKY
from .vega_lite import (
    DASHED,
    MONEY,
    SHARE,
    SOLID,
    Spec,
    chart,
    count_axis,
    guide,
    keyed,
    layer,
    mark,
    money_axis,
    named_lines,
    number,
    share_axis,
    values_on_hover,
    words,
    zoomable,
)

_MOST_BARS = 12
_LEAST_COLUMNS = 24  # of a Big Road
_MOST_COLUMNS = 48
_NARROWEST = 340  # pixels, of a chart on a phone
_TITLE_ONLY = {"labels": False, "ticks": False, "domain": False}
_BAND_TITLES = {
    "p95": "95% are under",
    "p75": "75% are under",
    "median": "median",
    "mean": "mean",
    "p25": "25% are under",
    "p05": "5% are under",
}


def bankrolls(band: pl.DataFrame, paths: list[pl.DataFrame]) -> Spec:
    rows = band.select("hand", **{name: pl.col(f"bankroll_{name}").round(2) for name in _BAND_TITLES}).to_dicts()
    opening = rows[0]["mean"]
    sessions = [
        {"session": session, "hand": [0, *path["hand"]], "bankroll": [opening, *path["bankroll"]]}
        for session, path in enumerate(paths)
    ]
    thin = mark("line", color=GREY, strokeWidth=0.7, opacity=0.55, clip=True)
    single = layer(thin, sessions, y=number("bankroll"), detail=words("session"))
    tooltip = [number("hand", format=",d"), *(number(*titled, format=MONEY) for titled in _BAND_TITLES.items())]
    layers = [
        layer(mark("area", color=SKY, opacity=0.22, clip=True), y=money_axis("p05", "bankroll"), y2={"field": "p95"}),
        zoomable(layer(mark("area", color=SKY, opacity=0.5, clip=True), y=number("p25"), y2={"field": "p75"})),
        *([single | {"transform": [{"flatten": ["hand", "bankroll"]}]}] if paths else []),
        guide(y=opening),
        named_lines({"median": ("median", BLUE, SOLID), "mean": ("mean", RED, DASHED)}),
        values_on_hover("hand", tooltip),
    ]
    return chart(rows, layers, x=count_axis("hand", "hand"))


def final_bankrolls(sessions: pl.DataFrame, p_profit: float) -> Spec:
    found = bars_of(sessions, p_profit)
    half = found.width / 2
    rows = [
        {"from": round(middle - half, 2), "to": round(middle + half, 2), "share": share, "group": group.said}
        for group in found.groups
        for middle, share in zip(group.middles.tolist(), group.shares.tolist(), strict=True)
    ]
    colours = {group.said: BLUE if group.is_ahead else RED for group in found.groups}
    bars = layer(
        mark("rect", x2Offset=-1),
        x=money_axis("from", "final bankroll", nice=False, padding=8),
        x2={"field": "to"},
        y=share_axis("share", "share of sessions"),
        y2={"datum": 0},
        color=keyed("group", colours, direction="vertical", symbolType="square"),
        tooltip=[
            number("from", "over", format=MONEY),
            number("to", "up to", format=MONEY),
            number("share", "sessions", format=SHARE),
        ],
    )
    return chart(rows, [bars, guide(INK, x=found.opening)], height=205)


def streaks(counts: pl.DataFrame) -> Spec:
    kinds = {kind: pl.col("p_session").filter(pl.col("kind") == kind).max() for kind in ("losing", "winning")}
    # A length has a row only if a streak ended there.
    rows = counts.group_by("length").agg(**kinds).sort("length").fill_null(strategy="backward").fill_null(0).to_dicts()
    lines = named_lines({"losing": ("losing", RED, SOLID), "winning": ("winning", BLUE, DASHED)})
    tooltip = [number("length", "in a row, at least"), *(number(kind, format=SHARE) for kind in kinds)]
    return chart(
        rows,
        [lines, values_on_hover("length", tooltip)],
        height=180,
        x=count_axis("length", "bets in a row, at least", zero=True),
        y=share_axis("value", "share of sessions", domain=[0, 1.02]),
    )


def stakes(counts: pl.DataFrame) -> Spec:
    """Return a bar for each of a few stakes, or a line through many."""
    rows = counts.sort("stake").select("stake", share="p_session").to_dicts()
    tooltip = [number("stake", "stake, at least", format=MONEY), number("share", "sessions", format=SHARE)]
    if len(rows) <= _MOST_BARS:
        rows = [row | {"name": amount(row["stake"]).removesuffix(".00"), "said": percent(row["share"])} for row in rows]
        return chart(
            rows,
            [
                layer(mark("bar", color=SKY), tooltip=tooltip),
                layer(mark("text", align="left", dx=4), text=words("said")),
            ],
            height=24 * len(rows),
            x=number("share", "share of sessions", scale={"domain": [0, 1.2]}, axis=_TITLE_ONLY),
            y=words("name", title="stake, at least", sort=[row["name"] for row in reversed(rows)]),
        )
    across = money_axis("stake", "stake, at least", nice=False)
    if rows[-1]["stake"] > 30 * rows[0]["stake"]:
        across["scale"] = {"type": "log", "nice": False}
        across["axis"] = {"format": ",.12~g", "values": [10.0**power for power in range(-2, 16)]}
    line = layer(
        mark("line", color=BLUE, interpolate="step-before"),
        y=share_axis("share", "share of sessions", domain=[0, 1.02]),
    )
    return chart(rows, [line, values_on_hover("stake", tooltip)], height=200, x=across)


def session_path(hands: pl.DataFrame) -> Spec:
    """Return the bankroll over one session's hands."""
    before = round(hands["bankroll"][0] - hands["profit"][0], 2)
    rows = [{"hand": hands["hand"][0] - 1, "bankroll": before, "profit": 0}]
    rows += hands.select("hand", "bankroll", "profit").to_dicts()
    tooltip = [number("hand", format=",d"), number("profit", format=f"+{MONEY}"), number("bankroll", format=MONEY)]
    line = layer(mark("line", color=INK, strokeWidth=1.5, clip=True), y=money_axis("bankroll", "bankroll"))
    opening = [guide(y=before)] if hands["hand"][0] == 1 else []  # of a long session, only the last hands are kept
    layers = [zoomable(line), *opening, values_on_hover("hand", tooltip)]
    return chart(rows, layers, height=140, x=count_axis("hand", "hand", zero=False))


def road(winners: list[Bet]) -> Spec:
    """Return the Big Road, or its last columns."""
    entries, _ = big_road(winners)
    end = max([_LEAST_COLUMNS, *(column + 1 for column, _ in entries)])
    first = max(end - _MOST_COLUMNS, 0)
    rows = [
        {"column": column + 0.5, "row": row + 0.5, "winner": str(entry.side), "ties": entry.ties}
        for (column, row), entry in entries.items()
        if column >= first
    ]
    lines_only = {**_TITLE_ONLY, "title": None, "grid": True, "gridColor": FAINT, "tickCount": _MOST_COLUMNS + 1}
    size = (0.8 * min(15, _NARROWEST / (end - first))) ** 2
    beads = layer(
        mark("point", size=size, opacity=1, strokeWidth=1.3),
        stroke=keyed("winner", {"banker": RED, "player": BLUE}) | {"legend": None},
        fill=keyed("winner", {"banker": RED, "player": "white"}) | {"legend": None},
        tooltip=[words("winner"), number("ties", "ties after it")],
    )
    ties = layer(mark("point", shape="stroke", angle=315, size=size, stroke=GREEN, strokeWidth=2, opacity=1))
    return chart(
        rows,
        [beads, ties | {"transform": [{"filter": "datum.ties > 0"}]}],
        height=ROWS * min(15, 420 // (end - first)),
        x=number(
            "column",
            scale={"domain": [first, end], "nice": False},
            axis=lines_only | {"values": list(range(first, end + 1))},
        ),
        y=number("row", scale={"domain": [ROWS, 0]}, axis=lines_only | {"values": list(range(ROWS + 1))}),
    )
