"""Draw the profit over a sweep: a line for one swept setting, a heat map for more."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import LinearSegmentedColormap, Normalize

from .colours import BLUE, GREY, INK, RED, SKY
from .style import money_axis, short


def sweep(axes: Axes, cells: pl.DataFrame, settings: list[str], is_record: bool) -> None:
    """Draw what the cells are worth, or on recorded shoes what they made."""
    column, said = ("profit_mean", "mean profit") if is_record else ("expected_mean", "expected profit")
    cells = cells.with_columns(_mean=column, _low=f"{column}_low", _high=f"{column}_high")
    if len(settings) == 1:
        _line(axes, cells, settings[0], said)
    else:
        across, down, *others = sorted(settings, key=lambda name: -cells[name].n_unique())
        _heat_map(axes, cells, across, down, f"{said}, over other settings" if others else said)


def _line(axes: Axes, cells: pl.DataFrame, setting: str, said: str) -> None:
    numeric = cells[setting].dtype.is_numeric()
    cells = cells.sort(setting) if numeric else cells
    places = cells[setting].to_numpy() if numeric else np.arange(cells.height)
    low = cells["_low"].to_numpy()
    high = cells["_high"].to_numpy()
    if numeric:
        axes.fill_between(places, low, high, color=SKY, alpha=0.35, linewidth=0)
        money_axis(axes.xaxis)
    else:
        axes.vlines(places, low, high, color=SKY, alpha=0.6, rasterized=cells.height > 500)
        _name_ticks(axes.xaxis, cells[setting].to_list(), slanted=True)
    axes.plot(places, cells["_mean"], _line_style(cells.height, numeric), color=BLUE, markersize=4)
    axes.axhline(0, color=GREY, linewidth=0.8)
    axes.set(xlabel=short(setting), ylabel=said)
    money_axis(axes.yaxis)


def _line_style(points: int, is_joined: bool) -> str:
    if points <= 40:
        return "o-" if is_joined else "o"
    return "-" if is_joined else "."


def _heat_map(axes: Axes, cells: pl.DataFrame, across: str, down: str, said: str) -> None:
    columns = cells[across].unique(maintain_order=True).to_list()
    rows = cells[down].unique(maintain_order=True).to_list()
    column_of = {value: at for at, value in enumerate(columns)}
    row_of = {value: at for at, value in enumerate(rows)}
    grid = np.full((len(rows), len(columns)), np.nan)
    for column, row, mean in cells.group_by(across, down).agg(pl.col("_mean").mean()).iter_rows():
        grid[row_of[row], column_of[column]] = mean
    reach = float(np.nanmax(np.abs(grid))) or 1.0
    colours = LinearSegmentedColormap.from_list("profit", [RED, "#f7f7f7", BLUE])
    image = axes.imshow(
        grid, cmap=colours, norm=Normalize(-reach, reach), aspect="auto", origin="lower", interpolation="nearest"
    )
    if len(columns) <= 6 and len(rows) <= 10:
        for (row, column), mean in np.ndenumerate(grid):
            ink = "white" if abs(mean) > 0.75 * reach else INK
            axes.text(
                column, row, f"{mean:+,.{0 if reach >= 100 else 1}f}", ha="center", va="center", size=8, color=ink
            )
    _name_ticks(axes.xaxis, columns)
    _name_ticks(axes.yaxis, rows)
    axes.set(xlabel=short(across), ylabel=short(down, 30))
    axes.figure.colorbar(image, ax=axes, label=said)


def _name_ticks(axis: Axis, values: Sequence[object], slanted: bool = False) -> None:
    places = range(0, len(values), math.ceil(len(values) / 7))
    names = [f"{values[at]:g}" if isinstance(values[at], float) else short(str(values[at]), 16) for at in places]
    if slanted:
        axis.set_ticks(places, names, parse_math=False, rotation=30, ha="right")
    else:
        axis.set_ticks(places, names, parse_math=False)
