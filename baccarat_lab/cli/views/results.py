"""The summary of a backtest."""

from __future__ import annotations

from ...report import listings
from ...report.answer import answer
from ...report.rules import rules_of
from ...report.wording import counted
from ...stats.figures import way_to_more
from ...stats.finished import REPORT, REPORT_FILE, FinishedRun
from .. import terminal
from .listings import show_listing
from .shortlist import MOST_ROWS, shortlist


def show(run: FinishedRun) -> None:
    sessions = counted(run.config.sessions, "player" if run.config.career else "session")
    hands = counted(sum(row.hands for row in run.rows), "hand")
    terminal.say(f"{run.name}: {sessions} each, {hands} in all, seed {run.config.seed}", "bold")
    terminal.facts(rules_of(run.config).by_heading())
    shown = shortlist(run.rows, run.best_first)
    show_listing(listings.profits(shown, way_to_more(bool(run.config.recorded))))
    if len(shown) < len(run.rows):
        terminal.say(f"These are the best {len(shown)} of {len(run.rows):,} cells; summary.csv has them all.")
    for listing in listings.details(run, shown):
        show_listing(listing)
    if 1 < run.comparison.height < MOST_ROWS and not run.swept:
        show_listing(listings.matches(run))
    terminal.say()
    terminal.say(" ".join(answer(run)), "bold")
    assert run.folder is not None
    terminal.say_unbroken(f"\nResults: {run.folder}")
    if REPORT_FILE.was_written_at(run.folder / REPORT):
        terminal.say_unbroken(f"Report:  {run.folder / REPORT}")
