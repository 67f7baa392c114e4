"""Play every session of every cell, and gather the figures of each."""

from __future__ import annotations

from collections import Counter, defaultdict
from contextlib import ExitStack, closing
from dataclasses import replace
from typing import IO

from ..planning.plan import Plan
from ..stats.careers import CAREERS
from ..stats.drawn import MOST_DRAWN
from ..stats.figures import Figures
from ..stats.sample import QUANTILE_SESSIONS, Sample, affordable, sample_groups, spreads_of
from ..stats.streaks import CellCounts
from ..stats.totals import Totals
from ..storage.folder import Store
from ..storage.long_files import SESSIONS, TRAJECTORIES
from .control import Control
from .playing.batch import Batch
from .playing.job import Job
from .playing.play import Replay
from .playing.replays import replay_notes
from .simulator import Simulator
from .valuing import check_values, size_edge, value_every_hand, with_card_readers_known

_FEW_BATCHES = 4


def evaluate(
    simulator: Simulator, plan: Plan, job: Job, control: Control, store: Store | None = None, stage: str = "Playing"
) -> list[Figures]:
    """Return each cell's figures. A `store` is sent the long files on the way, and then streaks are counted too."""
    job = with_card_readers_known(simulator, plan, job, control)
    checkpoints = affordable(job.checkpoints, len(plan.cells), plan.rows)
    is_counted = len(plan.cells) <= MOST_DRAWN and checkpoints == job.checkpoints  # or else the drawn play again
    job = replace(job, checkpoints=checkpoints, keeps_images=plan.rows > _FEW_BATCHES)
    first_group, *later_groups = sample_groups(len(plan.cells), plan.rows, job.checkpoints)
    whole = Batch(
        range(1, plan.rows + 1),
        range(len(plan.cells)),
        sampled=len(first_group),
        written=store is not None,
        valued=True,
        counted=store is not None and is_counted,
    )
    totals: Totals | None = None
    samples: list[Sample] = []
    counts: dict[int, CellCounts] = defaultdict(CellCounts)
    replays: Counter[Replay] = Counter()
    put_back: dict[str, str] = {}
    with ExitStack() as stack:
        files = _open_long_files(plan, store, stack) if store else {}
        control.progress(stage, 0, plan.rows)
        write = files[TRAJECTORIES.file].write if files else None
        for played in stack.enter_context(closing(simulator.play(job, whole, control, write))):
            for name, rows in played.rows.items():
                files[name].write(rows)
            totals = played.totals if totals is None else totals + played.totals
            if played.sample:
                samples.append(played.sample)
            for column, own in played.counts.items():
                counts[column].add(own)
            replays += played.noticed.replays
            for index, name in played.noticed.put_back.items():
                put_back.setdefault(plan.cells[index].entry.plugin.name, name)
            control.progress(stage, totals.rows, plan.rows)
    assert totals is not None
    by_cell = list(totals.by_cell())
    del totals, played  # in a large sweep, the figures need their memory
    if store:
        for strategy, name in put_back.items():
            put = f"{strategy} changes `{name}`. That is put back after each session, so all start alike."
            control.notes(f"{put} To load or work out something only once, use a function under functools.cache.")
        for note in replay_notes(job, replays, [own.sessions for own in by_cell]):
            control.notes(note)

    cells = [
        Figures(cell, own, plan.recorded is not None, one.program is not None, one.sampling, counts.get(index))
        for index, (cell, own, one) in enumerate(zip(plan.cells, by_cell, job.contenders, strict=True))
    ]
    value_every_hand(simulator, plan, job, cells, control)
    check_values(plan, cells, control)
    for group in (first_group, *later_groups):
        samples = samples or _sample_again(simulator, plan, job, group, control)
        for column, spread in enumerate(spreads_of(samples, job.checkpoints)):
            cells[group[column]].spread = spread
            size_edge(plan, cells[group[column]], samples, column)
        samples.clear()
    return cells


def _open_long_files(plan: Plan, store: Store, stack: ExitStack) -> dict[str, IO[bytes]]:
    files = {}
    for layout in (SESSIONS, TRAJECTORIES, CAREERS) if plan.has_careers else (SESSIONS, TRAJECTORIES):
        files[layout.file] = stack.enter_context(store.open(layout.file))
        files[layout.file].write(layout.header(plan.labels))
    return files


def _sample_again(simulator: Simulator, plan: Plan, job: Job, group: range, control: Control) -> list[Sample]:
    """Play again the first sessions of cells whose samples did not fit in memory with the others."""
    control.progress("Sampling", group.start, len(plan.cells))
    first = Batch(plan.first_rows(QUANTILE_SESSIONS), group, sampled=len(group))
    return [played.sample for played in simulator.play(job, first, control) if played.sample]
