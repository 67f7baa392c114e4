"""Print the summary of an exact solution."""

from __future__ import annotations

from pathlib import Path

from ...api.exact import ExactResult
from ...planning.plan import Plan
from ...planning.resolved import manifest_of
from ...report.exact import ExactRow, exact_answer, exact_figures, method_of, solved_terms
from ...stats.solved import DISTRIBUTION, EXACT
from ...storage.layout import record_of
from .. import terminal
from .listings import show_listing
from .shortlist import show_fitted


def show(plan: Plan, solved: ExactResult, folder: Path) -> None:
    rows = [record_of(ExactRow, row) for row in solved.summary.iter_rows(named=True)]

    def show_rows(most: int) -> None:
        terminal.say(exact_answer(rows), "bold")
        show_listing(exact_figures(rows, most))
        terminal.say(f"\n{method_of(rows)}")
        terminal.say(terms)
        terminal.say_unbroken(f"Results: {folder / EXACT.file} and {DISTRIBUTION.file}")

    terms = solved_terms(manifest_of(plan, []))
    show_fitted(show_rows, len(rows))
