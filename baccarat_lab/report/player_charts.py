"""The charts of a player's own figures: streaks, stakes, the worst session and careers."""

from __future__ import annotations

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.patches import Circle
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter, PercentFormatter

from ..game.bets import Bet
from ..game.roads import ROWS, big_road
from ..stats.summary_rows import SummaryRow
from .colours import BLUE, FAINT, GREEN, GREY, INK, RED, SKY
from .style import label_rows, money_axis
from .wording import amount, chance, percent

_MOST_BARS = 12
_LEAST_COLUMNS = 24  # of a Big Road
_MOST_COLUMNS = 60


def streaks(axes: Axes, rows: pl.DataFrame) -> None:
    for kind, colour, dashes in (("losing", RED, "-"), ("winning", BLUE, "--")):
        own = rows.filter(pl.col("kind") == kind).sort("length")
        axes.plot(own["length"], own["p_session"], color=colour, linestyle=dashes, marker=".", label=kind)
    axes.legend(loc="upper right")
    axes.set(xlabel="bets in a row, at least", ylabel="share of sessions", ylim=(0, 1.03), xlim=(0, None))
    axes.xaxis.set_major_locator(MaxNLocator(8, steps=[1, 2, 5, 10], integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y")


def stakes(axes: Axes, rows: pl.DataFrame) -> None:
    """A bar for each of a few stakes, or a line through many."""
    rows = rows.sort("stake")
    if rows.height <= _MOST_BARS:
        bars = axes.barh(range(rows.height), rows["p_session"], 0.7, color=SKY)
        axes.bar_label(bars, [percent(share) for share in rows["p_session"]], padding=3, size=9)
        axes.set_yticks(range(rows.height), [amount(stake).removesuffix(".00") for stake in rows["stake"]])
        axes.set(xlabel="share of sessions", ylabel="stake, at least", xlim=(0, 1.2), xticks=[])
        axes.spines["bottom"].set_visible(False)
        return
    axes.step(rows["stake"], rows["p_session"], where="pre", color=BLUE)
    if rows["stake"][-1] > 30 * rows["stake"][0]:
        axes.set_xscale("log")
        axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.9g}"))
        axes.xaxis.set_minor_formatter(NullFormatter())
    else:
        money_axis(axes.xaxis, 4)
    axes.set(xlabel="stake, at least", ylabel="share of sessions", ylim=(0, 1.03))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y")


def worst_session(axes: Axes, hands: pl.DataFrame) -> None:
    """The bankroll, over the Big Road of the last shoe."""
    axes.set_axis_off()
    money = axes.inset_axes((0, 0.5, 1, 0.5))
    before = hands["bankroll"][0] - hands["profit"][0]
    money.plot([hands["hand"][0] - 1, *hands["hand"]], [before, *hands["bankroll"]], color=INK, linewidth=1.4)
    money.axhline(before, color=GREY, linewidth=0.8, linestyle=":")
    money.set(xlabel="hand", ylabel="bankroll")
    money.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], integer=True))
    money_axis(money.yaxis, 4)
    last_shoe = hands.filter(pl.col("shoe") == hands["shoe"][-1])
    _big_road(axes.inset_axes((0, 0, 1, 0.3)), [Bet(winner) for winner in last_shoe["winner"]])


def _big_road(axes: Axes, winners: list[Bet]) -> None:
    entries, _ = big_road(winners)
    end = max([_LEAST_COLUMNS, *(column + 1 for column, _ in entries)])
    first = max(end - _MOST_COLUMNS, 0)
    axes.vlines(np.arange(first, end + 1) - 0.5, -0.5, ROWS - 0.5, color=FAINT, linewidth=0.6)
    axes.hlines(np.arange(ROWS + 1) - 0.5, first - 0.5, end - 0.5, color=FAINT, linewidth=0.6)
    for (column, row), entry in entries.items():
        if column < first:
            continue
        is_banker = entry.side is Bet.BANKER
        axes.add_artist(Circle((column, row), 0.34, color=RED if is_banker else BLUE, fill=is_banker, linewidth=1))
        if entry.ties:
            axes.plot([column - 0.4, column + 0.4], [row + 0.4, row - 0.4], color=GREEN, linewidth=1.3)
    axes.set(xlim=(first - 0.6, end - 0.4), ylim=(ROWS - 0.4, -0.6), aspect="equal")
    axes.set_axis_off()


def careers(axes: Axes, rows: list[SummaryRow]) -> None:
    places = np.arange(len(rows))
    winning = [row.p_profit for row in rows]
    ahead = [row.p_career_profit or 0.0 for row in rows]
    for shift, shares, colour, said in ((-0.1, winning, SKY, "visits that win"), (0.14, ahead, BLUE, "players ahead")):
        bars = axes.barh(places + shift, shares, 0.22, color=colour, label=said)
        axes.bar_label(bars, [percent(share) for share in shares], padding=3, size=9)
    label_rows(axes, [row.name for row in rows], [f"broke {chance(row.p_career_broke, row.units)}" for row in rows])
    axes.set(xlim=(0, 1.15), xticks=[])
    axes.spines["bottom"].set_visible(False)
    axes.legend(loc="upper left", bbox_to_anchor=(0, 0), ncols=2, borderpad=0)
