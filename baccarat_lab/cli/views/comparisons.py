"""Finished runs, side by side."""

from __future__ import annotations

from itertools import groupby

from ...api.compare import Comparison
from ...report.listings import MATCH_HEADERS, match_line, starred_if_warned, what_the_baseline_bets
from ...report.wording import NONE, THEORY, counted, percent, signed, span
from ...stats.across_runs import ACROSS_RUNS
from ...stats.comparison import ComparisonRow
from ...stats.evidence import Match
from ...stats.figures import way_to_more
from ...stats.summary_rows import SummaryRow
from .. import terminal


def show_csv(compared: Comparison) -> None:
    terminal.write_csv(ACROSS_RUNS.to_csv([match.row for match in compared.matches]))


def show(compared: Comparison) -> None:
    lines = [_line(name, row) for name, run in compared.runs.items() for row in run.rows]
    terminal.table(["Run", "Strategy", "Mean\nprofit", "95% interval", "Theory", "Go\nbroke"], lines, left=(0, 1))
    terminal.say(THEORY, "dim")
    warned = [run for run in compared.runs.values() if any(row.warning for row in run.rows)]
    if fix := ", or ".join(dict.fromkeys(way_to_more(bool(run.config.recorded)) for run in warned)):
        terminal.say(f"* Warning: too few sessions for this interval to be trusted. {fix.capitalize()}.", "yellow")
    if compared.matches:
        _show_matches(compared.matches)
        careers = any(run.config.career for run in compared.runs.values())
        _say_how_paired([match.row for match in compared.matches], careers)
    if compared.settings.height:
        terminal.say("\nSettings that differ", "bold")
        values = compared.settings.fill_null(NONE).iter_rows()
        terminal.table(["Setting", *compared.runs], values, left=range(compared.settings.width))
    elif len(compared.runs) > 1:
        terminal.say("\nThe runs have the same settings.")


def _line(run: str, row: SummaryRow) -> list[str]:
    interval = starred_if_warned(span(row.profit_mean_low, row.profit_mean_high), row)
    return [run, row.strategy, signed(row.profit_mean), interval, signed(row.theoretical_mean), percent(row.p_broke)]


def _show_matches(matches: list[Match]) -> None:
    first = matches[0].row
    terminal.say(f"\nAgainst {first.baseline} of {first.baseline_run}", "bold")
    for run, of_run in groupby(matches, key=lambda match: match.row.run):
        terminal.table([f"Of {run}", *MATCH_HEADERS], map(match_line, of_run))
        terminal.say()
    terminal.say(what_the_baseline_bets(matches))
    terminal.say()


def _say_how_paired(rows: list[ComparisonRow], careers: bool) -> None:
    for run, of_run in groupby(rows, key=lambda row: row.run):
        ways = list(dict.fromkeys(_how_paired(row, careers) for row in of_run))
        which = run if len(ways) == 1 else f"{run} (some cells)"
        for way in ways:
            terminal.say(f"{which}: {way}.")


def _how_paired(row: ComparisonRow, careers: bool) -> str:
    if row.paired:
        return f"paired over {counted(row.sessions, 'session')}, on the same cards"
    return "unpaired, as careers always are here" if careers else "unpaired, since the cards were different"
