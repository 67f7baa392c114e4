"""Set figures that were solved on independent hands beside a quick simulation of the real shoe."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace

import numpy as np

from ..engine.endings import END_REASONS
from ..errors import Progress, StrategyError, ignore
from ..planning.plan import Plan
from ..stats.solved import Solved
from .control import Control
from .playing.batch import Batch
from .playing.job import Job
from .simulator import Simulator

_SEED = 0xC4EC  # never the config's, so that no refusal depends on that
_MOST_SESSIONS = 200_000
_COMPILED_HANDS = 8_000_000  # for each cell
_INTERPRETED_HANDS = 200_000
_MANY_CELLS = 8  # more than these share the hands of so many
_SURPRISE = 16  # luck alone passes the bound with a chance under 2 / e**16, or one in four million
_SLACK = 0.01  # of one session's standard deviation, so half a point on an even chance
_ADVICE = "Use `lab backtest` for it, or add --set table.shuffle=every_hand to solve a game that is always reshuffled."


def refusals_on_real_shoes(plan: Plan, solved: Sequence[Solved], progress: Progress) -> dict[str, str]:
    """Return a refusal, by label, for each solution that the simulation clearly contradicts."""
    if not solved:
        return {}
    control = Control(ignore, progress)
    # So few sessions keep the program unoptimised, which is quicker in all.
    plan = replace(plan, cells=[one.cell for one in solved], seed=_SEED, sessions=1000, trajectories=0)
    refused = {}
    with Simulator(workers=1) as simulator:
        job = replace(simulator.prepare(plan, control), is_muted=True, trace_command=None)
        for done, (one, contender) in enumerate(zip(solved, job.contenders, strict=True)):
            control.progress("Checking on real shoes", done, len(solved))
            hands = _COMPILED_HANDS if contender.program else _INTERPRETED_HANDS
            sessions = min(
                math.ceil(hands * min(_MANY_CELLS / len(solved), 1) / max(one.solution.hands, 1)), _MOST_SESSIONS
            )
            try:
                profits, endings = _play(simulator, replace(job, contenders=[contender]), sessions, control)
            except StrategyError as fault:
                refused[contender.label] = str(fault)
                continue
            if gap := next(_gaps(one, profits, endings), None):
                cause = "since the solver takes hands as independent of each other and of the shoe's length"
                refused[contender.label] = f"{contender.label} cannot be solved on this shoe: {gap}, {cause}. {_ADVICE}"
    return refused


def _play(simulator: Simulator, job: Job, sessions: int, control: Control) -> tuple[np.ndarray, np.ndarray]:
    """Return the profit and the end reason of each session."""
    whole = Batch(range(1, sessions + 1), range(1), kept=("profit", "end_reason"))
    with closing(simulator.play(job, whole, control)) as batches:
        kept = [played.kept for played in batches]
    profits, endings = (np.concatenate([part[name].ravel() for part in kept]) for name in whole.kept)
    return profits, endings


def _gaps(solved: Solved, profits: np.ndarray, endings: np.ndarray) -> Iterator[str]:
    """Describe each figure in which the solution and the sessions are clearly apart."""
    events = {"ended ahead": (solved.p_profit, profits > 0)}
    events |= {f"ended as `{why}`": (solved.ended[why], endings == code) for code, why in enumerate(END_REASONS, 1)}
    for said, (chance, happened) in events.items():
        if _is_apart(np.array([0, 1]), np.array([max(1 - chance, 0), chance]), happened):
            yield f"{happened.mean():.1%} of simulated sessions {said}, against {chance:.1%} worked out"
    if _is_apart(solved.profits, solved.chances, profits):
        yield f"simulated sessions made {profits.mean() / 100:+,.2f}, against {solved.mean / 100:+,.2f} worked out"
    if _is_apart((solved.profits - solved.mean) ** 2, solved.chances, (profits - solved.mean) ** 2):
        yield f"simulated profits spread by {profits.std() / 100:,.2f}, against {solved.std / 100:,.2f} worked out"


def _is_apart(values: np.ndarray, chances: np.ndarray, sample: np.ndarray) -> bool:
    """Return whether a sample's mean is too far from a distribution's.

    Luck is allowed for by Bernstein's bound, which holds for rare large results too.
    """
    mean = float(values @ chances)
    spread = math.sqrt((values - mean) ** 2 @ chances)
    reach = max(float(np.abs(values - mean).max()), 1)
    luck = spread * math.sqrt(2 * _SURPRISE / len(sample)) + 2 * reach * _SURPRISE / (3 * len(sample))
    return bool(abs(sample.mean() - mean) > luck + _SLACK * spread)
