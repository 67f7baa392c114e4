"""Print the ceiling for every system at a table."""

from __future__ import annotations

from pathlib import Path

from ...api.optimum import CHART, OPTIMUM, POLICY
from ...report.ceiling import answer_of, listing_of
from ...report.wording import amount
from ...run.compare_to_ceiling import OptimumResult
from .. import terminal
from .listings import show_listing
from .shortlist import MOST_ROWS


def show(found: OptimumResult, folder: Path) -> None:
    ceiling = found.ceiling
    terminal.say(f"{ceiling.plan.name}: the ceiling for every system, from {amount(ceiling.session.bankroll)}", "bold")
    for assumption in ceiling.assumptions():
        terminal.say(f"- {assumption}")
    show_listing(listing_of(found, MOST_ROWS))
    terminal.say(f"\n{answer_of(found)}", "bold")
    terminal.say_unbroken(f"\nResults: {folder / OPTIMUM}, {POLICY} and {CHART}")
