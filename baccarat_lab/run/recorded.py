"""Add what a backtest has on recorded shoes: the holdout, the samples of luck, each shoe and the running profit."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from functools import reduce

import numpy as np

from ..planning.plan import Plan
from ..stats.figures import Figures, Measured
from ..stats.record import HOLDOUT, RUNNING, SHOES, RunningRow, running_rows
from ..storage.folder import Store
from .by_shoe import write_shoes
from .control import Control
from .luck import MOST_SAMPLES, play_samples, samples_for
from .playing.batch import Batch
from .playing.job import Job
from .record_positions import RecordPositions
from .simulator import Simulator


def write_record(
    simulator: Simulator,
    plan: Plan,
    job: Job,
    cells: Sequence[Figures],
    drawn: list[int],
    store: Store,
    control: Control,
) -> None:
    """Write a record's files, and give each cell its luck and holdout. Only the `drawn` have a running profit."""
    assert plan.stretch is not None
    positions = RecordPositions(plan.stretch)
    marks = positions.marks
    with store.open(SHOES.file) as file:
        gains = write_shoes(simulator, job, plan.stretch, positions, file, control)
    count = samples_for(plan.stretch, len(cells))
    sampled: dict[int, np.ndarray] = {}
    if samples := play_samples(simulator, job, positions, range(1, count + 1), drawn, control):
        sampled = samples.gains
        for index, cell in enumerate(cells):
            cell.luck = samples.luck_of(index, cell.totals)

    if plan.holdout:
        later_job = _play_holdout(simulator, plan.on_holdout(), job, cells, control)
        later = RecordPositions(plan.holdout)
        marks = np.append(marks, positions.hands + later.marks)
        with store.open(HOLDOUT.file) as file:
            gains = np.hstack([gains, write_shoes(simulator, later_job, plan.holdout, later, file, control)])
        if sampled:
            numbers = range(MOST_SAMPLES + 1, MOST_SAMPLES + count + 1)  # so that no shoe is dealt twice
            only_drawn = replace(job, contenders=[job.contenders[index] for index in drawn])
            more = play_samples(simulator, only_drawn, later, numbers, range(len(drawn)), control)
            sampled = {one: np.hstack([sampled[one], more.gains[at]]) for at, one in enumerate(drawn)} if more else {}

    rows: list[RunningRow] = []
    for index in drawn:
        rows += running_rows(plan.cells[index].label, marks, positions.hands, gains[index], sampled.get(index))
    store.write(RUNNING.file, RUNNING.to_csv(rows))


def _play_holdout(simulator: Simulator, held: Plan, job: Job, cells: Sequence[Figures], control: Control) -> Job:
    """Play the holdout, and return the job that played it."""
    assert held.stretch is not None
    contenders = [replace(one, terms=cell.terms) for one, cell in zip(job.contenders, held.cells, strict=True)]
    later = replace(job, contenders=contenders, recording=held.stretch.recording, trajectories=0, checkpoints=())
    control.progress("Playing the holdout", 0, 1)
    with closing(simulator.play(later, Batch(held.stretch.rows, range(len(cells))), control)) as batches:
        totals = reduce(operator.add, (played.totals for played in batches))
    for figures, cell, own in zip(cells, held.cells, totals.by_cell(), strict=True):
        figures.holdout = Measured(cell, own, on_recorded_shoes=True)
    return later
