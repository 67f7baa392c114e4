"""Print finished runs side by side."""

from __future__ import annotations

from itertools import groupby

from ...api.compare import Comparison
from ...report.answer import answer_for
from ...report.listings import against_the_baseline
from ...report.outlooks import table_of
from ...report.wording import NONE, counted
from ...stats.across_runs import ACROSS_RUNS
from ...stats.comparison import ComparisonRow
from .. import terminal
from .listings import show_listing


def show_csv(compared: Comparison) -> None:
    terminal.write_csv(ACROSS_RUNS.to_csv([match.row for match in compared.matches]))


def show(compared: Comparison) -> None:
    for sentence in answer_for(compared.rows, compared.matches):
        terminal.say(sentence, "bold")
    show_listing(table_of(compared.rows))
    if compared.matches:
        show_listing(against_the_baseline(compared.matches))
        _say_how_paired([match.row for match in compared.matches], compared)
    if compared.settings.height:
        terminal.say("\nSettings that differ", "bold")
        values = compared.settings.fill_null(NONE).iter_rows()
        terminal.table(["Setting", *compared.runs], values, left=range(compared.settings.width))
    elif len(compared.runs) > 1:
        terminal.say("\nThe runs have the same settings.")


def _say_how_paired(rows: list[ComparisonRow], compared: Comparison) -> None:
    for run, of_run in groupby(rows, key=lambda row: row.run):
        careers = any(compared.runs[name].config.career for name in (run, rows[0].baseline_run))
        ways = list(dict.fromkeys(_how_paired(row, careers) for row in of_run))
        which = run if len(ways) == 1 else f"{run} (some cells)"
        for way in ways:
            terminal.say(f"{which}: {way}.")


def _how_paired(row: ComparisonRow, careers: bool) -> str:
    if row.paired:
        return f"paired over {counted(row.sessions, 'session')}, on the same cards"
    return "unpaired, as a run with careers always is" if careers else "unpaired, since the cards were different"
