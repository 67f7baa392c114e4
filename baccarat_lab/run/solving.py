"""Solve the cells of a plan, and keep those whose figures hold on the real shoe."""

from __future__ import annotations

from dataclasses import replace

from ..dealing.lengths import shoe_lengths
from ..errors import Progress, StrategyError
from ..planning.cells import Cell
from ..planning.plan import Plan
from ..solver.sessions.detail import Refused
from ..solver.sessions.solve import solve
from ..stats.solved import Solved
from .playing.repeatability import check_twins
from .real_shoe_check import refusals_on_real_shoes


def solve_cells(plan: Plan, max_states: int | None, progress: Progress) -> tuple[list[Solved], dict[str, str]]:
    """Return the cells that were solved, and why each other one was refused, by its label."""
    solved = []
    refused = {}
    for cell in plan.cells:
        try:
            solved.append(_solve(plan, cell, max_states, progress))
        except Refused as refusal:
            refused[cell.label] = f"{cell.label} cannot be solved exactly: {refusal}. Use `lab backtest` for it."
        except StrategyError as fault:
            refused[cell.label] = str(fault)
    refused |= refusals_on_real_shoes(plan, [one for one in solved if not one.is_exact], progress)
    return [one for one in solved if one.cell.label not in refused], refused


def _solve(plan: Plan, cell: Cell, max_states: int | None, progress: Progress) -> Solved:
    def report(hand: int, hands: int, live_states: int) -> None:
        progress(f"{cell.label}: {live_states:,} states", hand, hands)

    starts = [entry.start for entry in cell.entry.chain]
    solution = solve(starts, cell.terms, shoe_lengths(cell.table.dealing), max_states, report)
    check_twins(replace(plan, cells=[cell]))
    return Solved(cell, solution)
