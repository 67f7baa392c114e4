"""Print the summary of an exact solution."""

from __future__ import annotations

from pathlib import Path

from ...api.exact import ExactResult
from ...planning.plan import Plan
from ...planning.resolved import manifest_of
from ...report.exact import ExactRow, exact_figures, how_exact, left_out
from ...report.rules import rules_of
from ...stats.solved import DISTRIBUTION, EXACT
from ...storage.layout import record_of
from .. import terminal
from .listings import show_listing
from .shortlist import shortlist


def show(plan: Plan, solved: ExactResult, folder: Path) -> None:
    rows = [record_of(ExactRow, row) for row in solved.summary.iter_rows(named=True)]
    terminal.say(f"{plan.name}: {how_exact(rows)}", "bold")
    terminal.facts(rules_of(manifest_of(plan, [])).by_heading())
    show_listing(exact_figures(shortlist(rows)))
    terminal.say(f"\n{left_out(rows)}")
    terminal.say_unbroken(f"Results: {folder / EXACT.file} and {DISTRIBUTION.file}")
