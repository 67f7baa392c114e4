"""Plays the first sessions again, with each stake multiplied by its bet's exact value on that hand."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace

import numpy as np

from ..engine.rule import Support
from ..engine.terms import PARTS_OF_A_CENT, Valuing
from ..planning.plan import Plan
from ..stats.claims import Claim, Evidence, claim_of
from ..stats.figures import Figures
from ..stats.intervals import Estimate
from ..stats.risk import VALUED_SESSIONS, risk_of
from .control import Control
from .playing.batch import Batch
from .playing.play import SessionFailed
from .simulator import Simulator

_KEPT = ("expected", "rebate", "profit", "end_reason")
_CELLS_AT_ONCE = 50


def value_stakes(simulator: Simulator, plan: Plan, cells: Sequence[Figures], control: Control) -> None:
    """Sets `expected` where there is no theoretical mean, and `risk` where the edge is real."""
    if plan.recorded and plan.recorded.without_cards:
        return
    betting = [one for one in cells if one.totals.sum.wagered]
    for one in list(betting):
        for key in one.cell.terms.keys_of_rules("valuer", Support.REFUSES)[:1]:
            control.notes(f"{one.cell.stem} has no expected_mean: the luck cannot be taken out under `{key}`.")
            betting.remove(one)
    wanted = [one for one in betting if one.theoretical_mean is None or _has_real_edge(one, len(cells))]
    for first in range(0, len(wanted), _CELLS_AT_ONCE):
        control.progress("Valuing the stakes", first, len(wanted))
        _value(simulator, plan, wanted[first : first + _CELLS_AT_ONCE], len(cells), control)


def _value(simulator: Simulator, plan: Plan, cells: list[Figures], tried: int, control: Control) -> None:
    try:
        kept = _play(simulator, plan, cells, control)
    except SessionFailed as fault:
        if len(cells) == 1:
            cause, *_ = fault.problem.split(". ")
            control.notes(f"{cells[0].cell.stem} has no expected_mean: {cause.rstrip('.')}.")
        else:
            for one in cells:
                _value(simulator, plan, [one], tried, control)
        return
    for at, one in enumerate(cells):
        played = kept["end_reason"][at] != 0
        if one.theoretical_mean is None:
            worth = (kept["expected"][at] / PARTS_OF_A_CENT + kept["rebate"][at]) / 100
            one.expected = _mean_of(worth * played, played, plan.rows_each)
        if _has_real_edge(one, tried) and (one.expected is None or one.expected.value > 0):
            mean = float(one.expected.value if one.expected else one.theoretical_mean or one.profit.value)
            hands = one.totals.sum.hands / one.totals.sessions
            one.risk = risk_of(kept["profit"][at][played] / 100, mean, hands, one.cell.session.bankroll)


def _play(simulator: Simulator, plan: Plan, cells: list[Figures], control: Control) -> dict[str, np.ndarray]:
    places = plan.first_rows(VALUED_SESSIONS)
    valued = [replace(one.cell, terms=replace(one.cell.terms, valuing=Valuing())) for one in cells]
    short = replace(plan, cells=valued, sessions=len(places) // plan.rows_each, trajectories=0)
    job = replace(simulator.prepare(short, control), is_muted=True)
    with closing(simulator.play(job, Batch(places, range(len(cells)), kept=_KEPT), control)) as batches:
        kept = [played.kept for played in batches]
    return {name: np.concatenate([batch[name] for batch in kept], axis=1) for name in _KEPT}


def _mean_of(worth: np.ndarray, played: np.ndarray, rows_each: int) -> Estimate:
    """A player's visits are not independent, so the error is from the spread between players."""
    mean = float(worth.sum() / played.sum())
    by_player = (worth - mean * played).reshape(-1, rows_each).sum(axis=1)
    count = len(by_player)
    error = float(by_player.std(ddof=1) * count**0.5 / played.sum()) if count > 1 else None
    return Estimate(mean, error, count - 1)


def _has_real_edge(one: Figures, tried: int) -> bool:
    worth = None if one.theoretical_mean is None else float(one.theoretical_mean)
    wagered = float(one.mean_per_session(one.totals.sum.wagered))
    evidence = Evidence(one.cell.label, wagered, one.profit, bool(one.warning), worth, True, tried, False, one.expected)
    return claim_of(evidence) is Claim.REAL_EDGE
