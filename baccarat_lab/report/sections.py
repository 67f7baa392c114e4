"""Choose the charts that a run gets, and the data for each."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import polars as pl
from matplotlib.axes import Axes

from ..config.keys import value_named
from ..stats.drawn import MOST_DRAWN, most_drawn, spread_over
from ..stats.finished import FinishedRun
from ..stats.matches import matches_of
from ..stats.record_rows import record_rows, shoes_of
from ..stats.sample import BAND_SESSIONS
from ..stats.summary_rows import SummaryRow
from ..storage.long_files import TRAJECTORIES
from . import charts, player_charts, record_charts
from .captions import BANDS, FINAL_BANKROLLS, LUCK_BAND, OWN_SCALE, STAKES, STREAKS
from .sweep_charts import sweep
from .wording import signed

_PATHS = 8  # single sessions, drawn over a band
_PATH_POINTS = 250
_PATH_ROWS = 1_000_000  # of trajectories.csv, that are searched for them


@dataclass
class Panel:
    title: str
    draw: Callable[[Axes], None]
    height: float = 3.0  # inches


@dataclass
class Section:
    name: str
    heading: str
    caption: str
    panels: list[Panel]
    opens: bool = False  # whether it comes before the tables


def picked(run: FinishedRun, most: int) -> list[SummaryRow]:
    return [run.rows[index] for index in spread_over([row.expected_mean for row in run.rows], most)]


def sections(run: FinishedRun, drop_dull: bool = True) -> list[Section]:
    """Return the sections that apply. With `drop_dull`, those on endings are left out where no session ends early."""
    run.check_files()
    rows = picked(run, most_drawn(bool(run.swept)))
    labels = [row.strategy for row in rows]
    bands = _by_name(run.bands.sort("hand", maintain_order=True), rows)
    sessions = _by_name(run.first_sessions(BAND_SESSIONS, labels), rows)
    ends_early = not drop_dull or any(row.ended["completed"] < 1 for row in rows)
    found = [
        *_record(run),
        _sweep(run),
        _careers(rows if run.config.career else []),
        _bankrolls(run, rows, bands),
        _final_bankrolls(rows, sessions),
        _endings(rows if ends_early else []),
        _still_playing(bands if ends_early else {}),
        _drawdowns(sessions),
        _streaks(_by_name(run.streaks, rows)),
        _stakes(_by_name(run.stakes, rows)),
        _worst_sessions(rows, _by_name(run.worst, rows)),
        _differences(run, [] if run.config.career else labels),
    ]
    return [section for section in found if section.panels]


def _record(run: FinishedRun) -> list[Section]:
    """Return the sections on recorded shoes. In a sweep, the best cell comes first."""
    drawn = set(run.running["strategy"])
    rows = [row for row in (run.best_first if run.swept else run.rows) if row.strategy in drawn]
    lines = _by_name(run.running.sort("hand"), rows)
    running = []
    each_shoe = []
    for one in record_rows(run, rows):
        label = one.row.name
        line = partial(record_charts.running_profit, line=lines[label])
        running.append(Panel(f"{label}: {signed(one.total)} in all", line, height=3.2))
        if one.shoes > 1 and (one.row.wagered or one.row.holdout_bets):
            bars = partial(record_charts.each_shoe, shoes=shoes_of(run, [one.row.strategy]), worst=one.worst_shoe)
            each_shoe.append(Panel(label, bars, height=2.6))
    caption = f"{LUCK_BAND} {OWN_SCALE}" if run.running["luck_low"].count() else OWN_SCALE
    in_shoes = "The profit of each shoe, in the order of the record."
    return [
        Section("running_profit", "The running profit", caption, running, opens=True),
        Section("shoes", "Each shoe", in_shoes, each_shoe),
    ]


def _sweep(run: FinishedRun) -> Section:
    caption = "The expected profit of a session, with the luck taken out."
    if run.config.recorded:
        caption = (
            "Mean profit a session. The best of many cells is usually the luckiest, so only a holdout can test it."
        )
    return Section("sweep", "The sweep", caption, list(_sweep_panels(run)))


def _sweep_panels(run: FinishedRun) -> Iterator[Panel]:
    """Yield a panel for each entry under `strategies`, whose cells follow each other in the summary."""
    first = 0
    for entry, count in zip(run.config.strategies[:MOST_DRAWN], run.config.sweeps.cells_by_entry, strict=False):
        cells = run.summary.slice(first, count)
        first += cells.height
        if varied := [name for name in run.swept if cells[name].n_unique() > 1]:
            label = value_named(entry, "label")
            title = label if isinstance(label, str) else "swept strategies"
            yield Panel(
                title, partial(sweep, cells=cells, settings=varied, is_record=bool(run.config.recorded)), height=3.3
            )


def _bankrolls(run: FinishedRun, rows: list[SummaryRow], bands: dict[str, pl.DataFrame]) -> Section:
    paths = run.first_rows(TRAJECTORIES, _PATH_ROWS, [row.strategy for row in rows]).filter(pl.col("session") <= _PATHS)
    caption = f"{BANDS} {OWN_SCALE}"
    if paths.height:
        caption += " Grey lines are single sessions."
    panels = [
        Panel(row.name, partial(charts.fan, band=bands[row.name], paths=_paths(paths, row.strategy))) for row in rows
    ]
    return Section("bankrolls", "How the bankroll moves", caption, panels)


def _paths(paths: pl.DataFrame, label: str) -> list[pl.DataFrame]:
    own = paths.filter(pl.col("strategy") == label).select("session", "hand", "bankroll")
    sessions = own.sort("session", "hand").partition_by("session")
    return [pl.concat([path.gather_every(math.ceil(path.height / _PATH_POINTS)), path.tail(1)]) for path in sessions]


def _final_bankrolls(rows: list[SummaryRow], sessions: dict[str, pl.DataFrame]) -> Section:
    panels = [
        Panel(row.name, partial(charts.final_bankrolls, sessions=sessions[row.name], p_profit=row.p_profit))
        for row in rows
    ]
    return Section("final_bankrolls", "Where sessions end up", FINAL_BANKROLLS, panels)


def _endings(rows: list[SummaryRow]) -> Section:
    caption = "Going broke is being ruined, or unable to cover the next bet."
    if rows and rows[0].players:
        caption = f"From here on a session is one visit, with that visit's bankroll. {caption}"
    panel = Panel("", partial(charts.endings, rows=rows), height=0.9 + 0.5 * len(rows))
    return Section("endings", "How sessions ended", caption, [panel] if rows else [])


def _still_playing(bands: dict[str, pl.DataFrame]) -> Section:
    caption = "The share of sessions that reach each hand. Shoes differ in length, so the last hands thin out too."
    panels = []
    for labels in _evenly(list(bands), len(charts.LINES)):
        draw = partial(charts.still_playing, bands={label: bands[label] for label in labels})
        panels.append(Panel("", draw, height=2.5 + 0.2 * len(labels)))
    return Section("still_playing", "Who is still playing", caption, panels)


def _drawdowns(sessions: dict[str, pl.DataFrame]) -> Section:
    caption = "Each session's largest fall. The box holds half the sessions, and the line nine in ten."
    panel = Panel("", partial(charts.drawdowns, sessions=sessions), height=0.8 + 0.5 * len(sessions))
    return Section("drawdowns", "Drawdowns", caption, [panel])


def _careers(rows: list[SummaryRow]) -> Section:
    caption = "Each player takes one bankroll through every visit. Winning most visits is not the same as ending ahead."
    panel = Panel("", partial(player_charts.careers, rows=rows), height=0.9 + 0.85 * len(rows))
    return Section("careers", "Careers", caption, [panel] if rows else [])


def _streaks(streaks: dict[str, pl.DataFrame]) -> Section:
    panels = [
        Panel(label, partial(player_charts.streaks, rows=own), height=2.5)
        for label, own in streaks.items()
        if own.height
    ]
    return Section("streaks", "Streaks", STREAKS, panels)


def _stakes(stakes: dict[str, pl.DataFrame]) -> Section:
    caption = f"{STAKES} A stake that never varies is left out."
    panels = [Panel(label, partial(player_charts.stakes, rows=own)) for label, own in stakes.items() if own.height > 1]
    return Section("stakes", "Stakes reached", caption, panels)


def _worst_sessions(rows: list[SummaryRow], hands: dict[str, pl.DataFrame]) -> Section:
    caption = (
        "The bankroll, and the Big Road of the last shoe: Banker is a red dot, Player a blue ring and a tie a green"
        " stroke. Of a long session, only the last hands are shown."
    )
    panels = [
        Panel(
            f"{row.name}: {signed(row.profit_min)} in session {row.worst_session}",
            partial(player_charts.worst_session, hands=hands[row.name]),
            height=3.3,
        )
        for row in rows
        if row.wagered and hands[row.name].height
    ]
    return Section("worst_session", "The worst session", caption, panels)


def _differences(run: FinishedRun, labels: list[str]) -> Section:
    caption = (
        "Each strategy against the baseline, session by session. The intervals are widened for the number of"
        " comparisons; one that crosses zero cannot tell them apart."
        " A strategy often loses less only because it bets less."
    )
    matches = [match for match in matches_of(run) if match.row.strategy in labels]
    panel = Panel("", partial(charts.differences, matches=matches), height=0.9 + 0.8 * len(matches))
    return Section("differences", "Paired differences", caption, [panel] if matches else [])


def _evenly(labels: list[str], most: int) -> list[list[str]]:
    """Split some labels into as few groups as can be, of about one size."""
    groups = math.ceil(len(labels) / most)
    return [labels[len(labels) * group // groups : len(labels) * (group + 1) // groups] for group in range(groups)]


def _by_name(frame: pl.DataFrame, rows: list[SummaryRow]) -> dict[str, pl.DataFrame]:
    return {row.name: frame.filter(pl.col("strategy") == row.strategy) for row in rows}
