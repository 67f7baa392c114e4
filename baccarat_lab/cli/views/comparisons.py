"""Print finished runs side by side."""

from __future__ import annotations

from ...api.compare import Comparison
from ...report.answer import answer_for
from ...report.listings import against_the_baseline
from ...report.outlooks import table_of
from ...report.pairing import SAME_SETTINGS, how_paired
from ...report.wording import NONE
from ...stats.across_runs import ACROSS_RUNS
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
        for sentence in how_paired([match.row for match in compared.matches], compared.runs):
            terminal.say(sentence)
    if compared.settings.height:
        terminal.say("\nSettings that differ", "bold")
        values = compared.settings.fill_null(NONE).iter_rows()
        terminal.table(["Setting", *compared.runs], values, left=range(compared.settings.width))
    elif len(compared.runs) > 1:
        terminal.say(f"\n{SAME_SETTINGS}")
