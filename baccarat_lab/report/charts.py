"""Draw the charts. Each function draws on the axes that it is given."""

from __future__ import annotations

from itertools import cycle
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, PercentFormatter

from ..engine.endings import ENDINGS
from ..stats.claims import Verdict
from ..stats.matches import Match
from ..stats.summary_rows import SummaryRow
from .bars import bars_of
from .colours import BLUE, FAINT, GREEN, GREY, INK, ORANGE, RED, SKY, YELLOW
from .style import label_rows, money_axis, short
from .wording import amount, chance, percent


class _Fill(NamedTuple):
    colour: str
    ink: str  # for text on it


LINES = ((BLUE, "-"), (RED, "--"), (GREEN, "-."), (INK, ":"), (ORANGE, (0, (6, 1.5, 1, 1.5, 1, 1.5))))

# From the best ending to the worst. Neighbours differ in lightness as well as in hue.
_MILD_ENDINGS = {
    "goal": _Fill(BLUE, "white"),
    "completed": _Fill(FAINT, INK),
    "left": _Fill(SKY, INK),
    "table_limit": _Fill(YELLOW, INK),
}
_LOSING_ENDINGS = {
    "stop_loss": _Fill(ORANGE, INK),
    "short_bankroll": _Fill("#a8487f", "white"),
    "ruin": _Fill("#5c2400", "white"),
}
_SPARE_FILLS = (_Fill(GREEN, "white"), _Fill("#e7b8d2", INK), _Fill(GREY, "white"), _Fill("#a6e3cf", INK))
_OTHER_ENDINGS = [reason for reason in ENDINGS if reason not in _MILD_ENDINGS | _LOSING_ENDINGS]
_FILLS = _MILD_ENDINGS | dict(zip(_OTHER_ENDINGS, cycle(_SPARE_FILLS))) | _LOSING_ENDINGS

_VERDICTS = {
    Verdict.BETTER: (BLUE, ">"),
    Verdict.WORSE: (RED, "<"),
    Verdict.LOSES_LESS: (INK, ">"),
    Verdict.LOSES_MORE: (RED, "<"),
    Verdict.CANNOT_TELL: (GREY, "o"),
    Verdict.NEVER_BET: (GREY, "o"),
}


def fan(axes: Axes, band: pl.DataFrame, paths: list[pl.DataFrame]) -> None:
    hands = band["hand"]
    opening = band["bankroll_mean"][0]
    axes.fill_between(hands, band["bankroll_p05"], band["bankroll_p95"], color=SKY, alpha=0.22, linewidth=0)
    axes.fill_between(hands, band["bankroll_p25"], band["bankroll_p75"], color=SKY, alpha=0.5, linewidth=0)
    for path in paths:
        axes.plot([0, *path["hand"]], [opening, *path["bankroll"]], color=GREY, linewidth=0.6, alpha=0.55)
    axes.axhline(opening, color=GREY, linewidth=0.8, linestyle=":")
    axes.plot(hands, band["bankroll_median"], color=BLUE, linewidth=2, label="median")
    axes.plot(hands, band["bankroll_mean"], color=RED, linewidth=1.6, linestyle="--", label="mean")
    axes.set(xlabel="hand", ylabel="bankroll", xlim=(0, max(hands[-1], 1)))
    axes.legend(loc="lower left", bbox_to_anchor=(0, 0.99), ncols=2, borderpad=0)
    count_axis(axes)
    money_axis(axes.yaxis)


def final_bankrolls(axes: Axes, sessions: pl.DataFrame, p_profit: float) -> None:
    found = bars_of(sessions, p_profit)
    for group in found.groups:
        colour, hatch = (BLUE, "") if group.is_ahead else (RED, "////")
        look: Any = {"color": colour, "hatch": hatch, "edgecolor": "white", "linewidth": 0, "label": group.said}
        axes.bar(group.middles, group.shares, found.width * 0.92, **look)
    axes.axvline(found.opening, color=INK, linewidth=0.8, linestyle=":")
    axes.legend(loc="lower left", bbox_to_anchor=(-0.12, 1.01), borderpad=0, labelspacing=0.2, handlelength=1.2)
    axes.set(xlabel="final bankroll", ylabel="share of sessions")
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    money_axis(axes.xaxis, 4)


def endings(axes: Axes, rows: list[SummaryRow]) -> None:
    left = np.zeros(len(rows))
    legend = []
    for reason, fill in _FILLS.items():
        shares = np.array([row.ended[reason] for row in rows])
        if shares.any():
            axes.barh(range(len(rows)), shares, 0.42, left, color=fill.colour)
            legend.append(Patch(label=ENDINGS[reason], color=fill.colour))
        for at in np.flatnonzero(shares >= 0.09).tolist():  # those with room for a figure
            middle = left[at] + shares[at] / 2
            axes.text(middle, at, percent(shares[at], 0), ha="center", va="center", color=fill.ink, size=9)
        left += shares
    label_rows(axes, [row.name for row in rows], [f"broke {chance(row.p_broke, row.units)}" for row in rows])
    axes.set(xlim=(0, 1), xticks=[])
    axes.spines["bottom"].set_visible(False)
    axes.legend(handles=legend, loc="upper left", bbox_to_anchor=(0, 0), ncols=2, borderpad=0, columnspacing=1)


def still_playing(axes: Axes, bands: dict[str, pl.DataFrame]) -> None:
    drawn = []
    for band, (colour, dashes) in zip(bands.values(), LINES, strict=False):
        drawn += axes.plot(
            [*band["hand"], band["hand"][-1]], [*band["playing"], 0], color=colour, linestyle=dashes, linewidth=1.8
        )
    legend = axes.legend(
        drawn, ["strategy"] * len(drawn), loc="lower left", bbox_to_anchor=(-0.12, 1), borderpad=0, handlelength=3
    )
    for text, label in zip(legend.get_texts(), bands, strict=True):
        text.set_text(short(label, 42))  # matplotlib would hide a label that starts with an underscore
    axes.set(xlabel="hand", ylabel="still playing", ylim=(0, 1.03), xlim=(0, None))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y")
    count_axis(axes)


def drawdowns(axes: Axes, sessions: dict[str, pl.DataFrame]) -> None:
    shares = [0.05, 0.25, 0.5, 0.75, 0.95]
    levels = np.array([np.quantile(rows["max_drawdown"].to_numpy(), shares) for rows in sessions.values()])
    p05, p25, median, p75, p95 = levels.T
    places = range(len(levels))
    axes.hlines(places, p05, p95, color=BLUE, linewidth=1.2)
    axes.barh(places, p75 - p25, 0.3, p25, color=SKY, zorder=2)
    axes.plot(median, places, "|", color=INK, markersize=11, markeredgewidth=2)
    label_rows(axes, list(sessions), [f"median {amount(level)}" for level in median])
    axes.set(xlabel="largest fall from a peak", xlim=(0, None))
    axes.grid(axis="x")
    money_axis(axes.xaxis, 4)


def differences(axes: Axes, matches: list[Match]) -> None:
    for at, match in enumerate(matches):
        row = match.row
        colour, marker = _VERDICTS[match.verdict]
        if row.expected_difference_low is not None and row.expected_difference_high is not None:
            axes.hlines(at, row.expected_difference_low, row.expected_difference_high, color=colour, linewidth=2)
        axes.plot(match.difference, at, marker, color=colour, markersize=7)
    axes.axvline(0, color=INK, linewidth=0.8)
    notes = [f"{match.verdict}\nbets {amount(match.strategy.wagered_mean)}" for match in matches]
    label_rows(axes, [match.strategy.name for match in matches], notes)
    baseline = matches[0].baseline
    axes.set_xlabel(
        f"expected profit, less that of {short(baseline.name, 20)},\nwhich bets {amount(baseline.wagered_mean)}"
    )
    axes.grid(axis="x")
    money_axis(axes.xaxis, 4)


def count_axis(axes: Axes) -> None:
    money_axis(axes.xaxis)
    gaps = 5 if axes.get_xlim()[1] < 1_000_000 else 3  # longer numbers would touch
    axes.xaxis.set_major_locator(MaxNLocator(gaps, steps=[1, 2, 5, 10], integer=True))
