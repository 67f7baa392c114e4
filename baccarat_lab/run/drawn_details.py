"""Write what is kept only of the cells that the report draws: their streaks, stakes, whole bands and worst session."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from ..engine.ledger import LOG_ROW
from ..planning.plan import Plan
from ..stats.drawn import most_drawn, spread_over
from ..stats.figures import Figures
from ..stats.sample import spreads_of
from ..stats.streaks import COUNTED_SESSIONS, STAKES, STREAKS, CellCounts, stakes_csv, streaks_csv
from ..storage.folder import Store
from ..storage.long_files import WORST, hands_csv
from .control import Control
from .playing.background import interruptibly
from .playing.batch import Batch
from .playing.job import Job
from .playing.one_session import last_hands
from .simulator import Simulator

WORST_HANDS = 1000  # the last of a longer session
LONGEST_WORST = 1_000_000  # hands; a longer worst session is not played again


def drawn_among(plan: Plan, cells: Sequence[Figures]) -> list[int]:
    means = [round(float(cell.expected.value), 8) for cell in cells]  # as the summary has them
    return spread_over(means, most_drawn(bool(plan.swept)))


def write_close_ups(
    simulator: Simulator, plan: Plan, job: Job, cells: Sequence[Figures], store: Store, control: Control
) -> None:
    drawn = drawn_among(plan, cells)
    counts = {plan.cells[index].label: cells[index].counts for index in drawn}
    counted = {label: own for label, own in counts.items() if own is not None}
    counted = counted or _count(simulator, plan, job, {index: cells[index] for index in drawn}, control)
    store.write(STREAKS.file, streaks_csv(counted))
    store.write(STAKES.file, stakes_csv(counted))
    worst = b"" if plan.is_preview else _worst_csv(job, {index: cells[index] for index in drawn}, control)
    store.write(WORST.file, WORST.header(plan.labels) + worst)


def _count(
    simulator: Simulator, plan: Plan, job: Job, drawn: dict[int, Figures], control: Control
) -> dict[str, CellCounts]:
    """Play the drawn cells again to count them, since which they are is known only once all have been played.

    That also gives them bands at every checkpoint, which a large sweep cannot afford for all its cells.
    """
    control.progress("Counting streaks", 0, 1)
    again = replace(job, contenders=[job.contenders[index] for index in drawn])
    first = Batch(plan.first_rows(COUNTED_SESSIONS), range(len(drawn)), sampled=len(drawn), counted=True)
    counts: dict[str, CellCounts] = defaultdict(CellCounts)
    samples = []
    for played in simulator.play(again, first, control):
        samples += [played.sample] if played.sample else []
        for column, own in sorted(played.counts.items()):
            counts[again.contenders[column].label].add(own)
    for cell, spread in zip(drawn.values(), spreads_of(samples, job.checkpoints), strict=True):
        cell.spread = replace(cell.spread, band=spread.band)
    return counts


def _worst_csv(job: Job, drawn: dict[int, Figures], control: Control) -> bytes:
    logs = [np.empty(0, LOG_ROW)]
    with control.stop_flag() as stop:
        for column, (index, cell) in enumerate(drawn.items()):
            if cell.totals.highest.hands <= LONGEST_WORST:
                play = partial(last_hands, job, index, cell.totals.worst_row, WORST_HANDS, stop)
                logs.append(interruptibly(job, play, stop.data, control.check))
                logs[-1]["column"] = column
    cells = [figures.cell for figures in drawn.values()]
    return hands_csv(np.concatenate(logs), [cell.label for cell in cells], [cell.terms for cell in cells])
