"""Work out how a config's own strategies do at the question that its ceiling answers."""

from __future__ import annotations

import contextlib
from dataclasses import dataclass, replace
from typing import NamedTuple

import polars as pl

from ..engine.money import UNLIMITED
from ..errors import ignore
from ..planning.ceiling import Ceiling
from ..planning.cells import Cell
from ..solver.sessions.detail import Refused
from ..solver.sessions.solve import solve
from ..stats.solved import Solved
from .control import Control
from .evaluation import evaluate
from .playing.repeatability import check_twins
from .simulator import Simulator

MOST_HANDS = 10_000  # in place of no limit
_MOST_SOLVED_HANDS = 200
_MOST_STATES = 50_000


class StrategyFigure(NamedTuple):
    """A `StrategyFigure` is one strategy's result, to set beside the ceiling.

    `low` and `high` are the 95% interval of a simulation, and None for an exact figure.
    """

    strategy: str
    value: float
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class OptimumResult:
    """An `OptimumResult` is what `optimum` returns.

    Attributes:
        objective: What was maximised: "p_goal" or "profit_mean".
        value: The most that any system can reach of it.
        policy: The best bet and stake for each bankroll and number of hands left, as in policy.csv.
        strategies: The same figure for each of the config's own strategies.
        ceiling: The problem that was solved, with its `assumptions()`.
    """

    objective: str
    value: float
    policy: pl.DataFrame
    strategies: list[StrategyFigure]
    ceiling: Ceiling

    @property
    def summary(self) -> pl.DataFrame:
        """Return one row with the columns `objective` and `value`, as in optimum.csv."""
        return pl.DataFrame({"objective": [self.objective], "value": [self.value]})


def figures_beside(ceiling: Ceiling, control: Control) -> list[StrategyFigure]:
    """Return each strategy's figure on independent hands: solved if that is quick, and otherwise simulated."""
    if not ceiling.has_strategies:
        return []
    cells = []
    for cell in ceiling.plan.cells:
        if cell.session == ceiling.session:
            cells.append(_on_fresh_shoes(cell, ceiling.game.hands or MOST_HANDS))
        else:
            control.notes(f"{cell.stem} has session settings of its own, so it is not shown beside the ceiling.")
    check_twins(ceiling.plan)
    has_goal = ceiling.game.goal is not None
    found = {cell.label: _solved(cell, has_goal) for cell in cells}
    if left := [cell for cell in cells if found[cell.label] is None]:
        plan = replace(ceiling.plan, cells=left, trajectories=0)
        with Simulator() as simulator:
            for one in evaluate(simulator, plan, simulator.prepare(plan, control), control):
                mean = one.share_of_sessions("goal") if has_goal else one.expected.interval()
                found[one.cell.label] = StrategyFigure(one.cell.label, float(mean.value or 0), mean.low, mean.high)
    return [one for one in found.values() if one is not None]


def _on_fresh_shoes(cell: Cell, hands: int) -> Cell:
    terms = replace(cell.terms, reshuffled=True, hands=hands, shoes=UNLIMITED, career=None)
    return replace(cell, table=replace(cell.table, shuffle="every_hand"), terms=terms, career=None)


def _solved(cell: Cell, has_goal: bool) -> StrategyFigure | None:
    if cell.terms.hands > _MOST_SOLVED_HANDS:
        return None
    with contextlib.suppress(Refused):
        solved = Solved(cell, solve([entry.start for entry in cell.entry.chain], cell.terms, _MOST_STATES, ignore))
        return StrategyFigure(cell.label, solved.ended["goal"] if has_goal else solved.mean / 100)
    return None
