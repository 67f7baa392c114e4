"""Print a backtest: the answer, one table, the terms and the files."""

from __future__ import annotations

from functools import partial

from ...report import listings
from ...report.answer import answer
from ...report.outlooks import main_table, shortlist
from ...report.rules import rules_of, terms_in_a_line
from ...stats.finished import REPORT, REPORT_FILE, FinishedRun
from .. import terminal
from .listings import show_listing
from .shortlist import BEST_AND_WORST, most_that_fit

MOST_LINES = 30
_FEWEST_ROWS = 4  # while a sentence can still be left out instead
_FEWEST_SENTENCES = 2
_MOST_DETAILED = 100  # systems


def show(run: FinishedRun, details: bool) -> None:
    assert run.folder is not None
    has_report = REPORT_FILE.was_written_at(run.folder / REPORT)
    show_with = partial(_show, run, f"Results{f' and {REPORT}' if has_report else ''}: {run.folder}")
    sentences = answer(run)
    if details:
        show_with(sentences, _MOST_DETAILED, details=True)
        return
    room = MOST_LINES - terminal.count_lines(lambda: _show_notes(run))
    most = most_that_fit(partial(show_with, sentences), min(len(run.rows), MOST_LINES), _FEWEST_ROWS, room)
    while terminal.count_lines(partial(show_with, sentences, most)) > MOST_LINES:
        if len(sentences) <= _FEWEST_SENTENCES:
            most = most_that_fit(partial(show_with, sentences), most, BEST_AND_WORST, MOST_LINES)
            break
        sentences = [*sentences[:-2], "--details prints the rest of the answer."]
    show_with(sentences, most)


def _show_notes(run: FinishedRun) -> None:
    """Print the notes as they stand above the answer, to measure them."""
    for note in run.notes:
        terminal.say(f"Note: {note}")


def _show(run: FinishedRun, files: str, sentences: list[str], most: int, details: bool = False) -> None:
    for sentence in sentences:
        terminal.say(sentence, "bold")
    show_listing(main_table(run, most))
    if details:
        _show_details(run, most)
    terminal.say()
    terminal.say(terms_in_a_line(run.config))
    terminal.say_unbroken(files)


def _show_details(run: FinishedRun, most: int) -> None:
    for listing in listings.all_details(run, shortlist(run, most)):
        show_listing(listing)
    terminal.say()
    terminal.facts(rules_of(run.config).by_heading())
