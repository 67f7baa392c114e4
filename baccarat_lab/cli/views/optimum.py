"""Print the ceiling for every system at a table."""

from __future__ import annotations

from pathlib import Path

from ...api.optimum import CHART, OPTIMUM, POLICY
from ...report.ceiling import answer_of, listing_of
from ...run.compare_to_ceiling import OptimumResult
from .. import terminal
from .listings import show_listing
from .shortlist import show_fitted


def show(found: OptimumResult, folder: Path) -> None:
    def show_rows(most: int) -> None:
        terminal.say(answer_of(found), "bold")
        show_listing(listing_of(found, most))
        terminal.say()
        for assumption in found.ceiling.assumptions():
            terminal.say(assumption)
        terminal.say_unbroken(f"Results: {folder / OPTIMUM}, {POLICY} and {CHART}")

    show_fitted(show_rows, len(found.strategies))
