"""Find each strategy's worst or best session, by playing them all."""

from __future__ import annotations

from dataclasses import replace

from ..planning.plan import Plan
from .control import Control
from .evaluation import evaluate
from .simulator import Simulator

EXTREMES = ("worst", "best")


def extreme_sessions(plan: Plan, which: str, control: Control) -> dict[str, int]:
    """Return the number of each strategy's worst or best session, by label. Of equal sessions, the first is taken."""
    plan = replace(plan, trajectories=0)
    with Simulator() as simulator:
        cells = evaluate(simulator, plan, simulator.prepare(plan, control), control)
    rows = [one.totals.worst_row if which == "worst" else one.totals.best_row for one in cells]
    return {cell.label: cell.terms.session_at(row) for cell, row in zip(plan.cells, rows, strict=True)}
