"""Play a sweep's best cell again, on shoes that had no part in choosing it."""

from __future__ import annotations

from dataclasses import replace

from ..planning.plan import Plan
from ..stats.figures import Figures
from .control import Control
from .evaluation import evaluate
from .playing.job import Job
from .simulator import Simulator


def retest(simulator: Simulator, plan: Plan, job: Job, index: int, control: Control) -> Figures:
    cell = plan.cells[index]
    seed = (plan.seed + 1) % 2**63
    command = job.trace_command and [*job.trace_command, "--seed", str(seed), "--strategy", cell.label]
    again = replace(job, seed=seed, contenders=[job.contenders[index]], trace_command=command, trajectories=0)
    again.checkpoints = job.checkpoints[-1:]  # its bands are never drawn
    (figures,) = evaluate(simulator, replace(plan, cells=[cell]), again, control, stage="Retesting the best cell")
    return figures
