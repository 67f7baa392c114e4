"""Describe a run's charts as ECharts options. No user's text goes into one, and no colour carries meaning alone."""

from __future__ import annotations

from collections.abc import Callable, Iterable

import polars as pl

from ...report import captions
from ...report.bars import Bars, bars_of
from ...report.colours import BLUE, FAINT, GREY, INK, ORANGE, RED, SKY
from ...stats.finished import FinishedRun
from ...stats.sample import BAND_SESSIONS
from ...stats.summary_rows import SummaryRow
from .news import Charts, Options

MOST_SYSTEMS = 6
_SHARE = "share of sessions, %"
_HATCHED = {"symbol": "rect", "dashArrayX": [1, 0], "dashArrayY": [2, 3], "rotation": -0.8, "color": "white"}


def charts_of(run: FinishedRun, rows: list[SummaryRow]) -> dict[str, Charts]:
    rows = rows[:MOST_SYSTEMS]
    labels = [row.strategy for row in rows]

    def each(caption: str, frame: pl.DataFrame, draw: Callable[[pl.DataFrame], Options]) -> Charts:
        own = {row.name: frame.filter(pl.col("strategy") == row.strategy) for row in rows}
        return Charts(caption, {name: draw(part) for name, part in own.items() if part.height})

    def histogram(sessions: pl.DataFrame) -> Options:
        return _histogram(bars_of(sessions, rows[labels.index(sessions["strategy"][0])].p_profit))

    bands = run.bands.filter(pl.col("strategy").is_in(labels)).sort("hand")
    found = {
        "Running profit": each(captions.LUCK_BAND, run.running.sort("hand"), _running_profit),
        "Where sessions end": each(captions.FINAL_BANKROLLS, run.first_sessions(BAND_SESSIONS, labels), histogram),
        "Bankroll": each(captions.BANDS, bands, _fan),
        "Streaks": each(captions.STREAKS, run.streaks.sort("length"), _streaks),
        "Stakes": each(captions.STAKES, run.stakes.sort("stake"), _stakes),
    }
    return {name: charts for name, charts in found.items() if charts.by_label}


def _chart(across: str, up: str, series: list[Options], **x_axis: object) -> Options:
    axis = {"type": "value", "nameTextStyle": {"color": GREY}, "axisLabel": {"color": GREY, "hideOverlap": True}}
    plain = {"splitLine": {"show": False}, "axisLine": {"onZero": False}}
    named = [one["name"] for one in series if "name" in one]
    legend = {"data": named, "top": 2, "left": 0, "padding": 0, "itemGap": 8, "itemHeight": 10, "itemWidth": 22}
    has_bars = series[0]["type"] == "bar"
    legend |= {"orient": "vertical", "itemGap": 4, "itemWidth": 12} if has_bars else {"itemStyle": {"opacity": 0}}
    return {
        "animation": False,
        "aria": {"enabled": True},
        "textStyle": {"fontFamily": "system-ui, sans-serif"},
        "grid": {"left": 52, "right": 18, "top": 46 if has_bars else 34, "bottom": 44},
        "legend": legend | {"textStyle": {"color": INK, "fontSize": 10.5}},
        "tooltip": {"trigger": "axis", "confine": True},
        "xAxis": axis | plain | {"name": across, "nameLocation": "middle", "nameGap": 26, "splitNumber": 3} | x_axis,
        "yAxis": axis
        | {"name": up, "scale": up != _SHARE, "splitLine": {"lineStyle": {"color": FAINT}}, "splitNumber": 4}
        | {"nameLocation": "middle", "nameGap": 40, "axisLine": {"show": False}, "axisTick": {"show": False}},
        "series": series,
    }


def _points(across: Iterable[float], up: Iterable[float]) -> list[list[float]]:
    return [[round(float(x), 2), round(float(y), 2)] for x, y in zip(across, up, strict=True)]


def _line(name: str, across: Iterable[float], up: Iterable[float], colour: str, dashes: str = "solid") -> Options:
    look = {"showSymbol": False, "symbol": "none", "color": colour, "lineStyle": {"type": dashes, "width": 2}}
    return {"type": "line", "name": name, "data": _points(across, up), "z": 5} | look


def _band(across: pl.Series, low: pl.Series, high: pl.Series, opacity: float) -> Options:
    """Draw a band as one outline: along the top, and back along the bottom."""
    outline = _points(across, high) + _points(across.reverse(), low.reverse())
    draw = (
        "(_, api) => ({type: 'polygon', silent: true,"
        f" shape: {{points: {outline}.map(api.coord)}}, style: {{fill: '{SKY}', opacity: {opacity}}}}})"
    )
    corners = [[across[0], low.min(), high.max()]]
    encode = {"x": 0, "y": [1, 2]}
    return {"type": "custom", ":renderItem": draw, "data": corners, "encode": encode, "tooltip": {"show": False}}


def _fan(band: pl.DataFrame) -> Options:
    hands = band["hand"]
    series = [
        _band(hands, band["bankroll_p05"], band["bankroll_p95"], 0.22),
        _band(hands, band["bankroll_p25"], band["bankroll_p75"], 0.5),
        _line("median", hands, band["bankroll_median"], BLUE),
        _line("mean", hands, band["bankroll_mean"], RED, "dashed"),
    ]
    return _chart("hand", "bankroll", series, max=hands[-1])


def _histogram(bars: Bars) -> Options:
    series: list[Options] = [
        {
            "type": "bar",
            "name": group.said,
            "data": _points(group.middles, 100 * group.shares),
            "barGap": "-100%",
            "barWidth": "90%",
            "barMaxWidth": 24,
            "itemStyle": {"color": BLUE} if group.is_ahead else {"color": RED, "decal": _HATCHED},
        }
        for group in bars.groups
    ]
    start = {"symbol": "none", "silent": True, "label": {"show": False}, "data": [{"xAxis": bars.opening}]}
    series[0]["markLine"] = start | {"lineStyle": {"color": INK, "type": "dotted"}}
    return _chart("final bankroll", _SHARE, series, scale=True)


def _streaks(rows: pl.DataFrame) -> Options:
    series = []
    for kind, colour, dashes in (("losing", RED, "solid"), ("winning", BLUE, "dashed")):
        own = rows.filter(pl.col("kind") == kind)
        series.append(_line(kind, own["length"], 100 * own["p_session"], colour, dashes))
    return _chart("bets in a row, at least", _SHARE, series, minInterval=1)


def _stakes(rows: pl.DataFrame) -> Options:
    line = _line("sessions", [0, *rows["stake"]], [100, *(100 * rows["p_session"])], BLUE) | {"step": "start"}
    return _chart("stake, at least", _SHARE, [line])


def _running_profit(line: pl.DataFrame) -> Options:
    hands = line["hand"]
    recorded = _line("recorded", hands, line["profit"], INK)
    series = [recorded]
    if not line["luck_low"].has_nulls():
        series.append(_band(hands, line["luck_low"], line["luck_high"], 0.3))
        series.append(_line("luck's median", hands, line["luck_median"], BLUE, "dashed"))
    if line["holdout"].any():
        stretch = [{"name": "holdout", "xAxis": hands.filter(~line["holdout"])[-1]}, {"xAxis": hands[-1]}]
        recorded["markArea"] = {"silent": True, "itemStyle": {"color": ORANGE, "opacity": 0.15}, "data": [stretch]}
        recorded["markArea"]["label"] = {"color": INK, "opacity": 1}
    return _chart("hand of the record", "profit so far", series, max=hands[-1])
