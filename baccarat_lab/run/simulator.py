"""Hold the plugins, programs and workers, so that a second evaluation starts at once."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from functools import partial
from pathlib import Path
from typing import Self

import numpy as np

from ..config.source import Source
from ..engine.drain import Take
from ..engine.ledger import Ledger
from ..planning.plan import Plan, make_plan
from ..plugins.registry import Registry
from ..stats.sample import checkpoints_for
from .control import Control
from .playing.background import interruptibly
from .playing.batch import Batch, PlayedBatch, Write
from .playing.compiling import Programs
from .playing.job import Job
from .playing.play import play
from .workers.cluster import Scheduler
from .workers.dispatcher import Dispatcher

_LOG_ROWS = 8192  # few enough to stay in the processor's cache


class Simulator:
    """A `Simulator` plans, compiles and plays runs, for one thread at a time.

    Any thread may cancel its work, through that work's `Control`.

    One that `runs_often` optimises even a short run's program a little.
    """

    def __init__(
        self,
        workers: int | None = None,
        scheduler: Scheduler | None = None,
        interpret: bool = False,
        runs_often: bool = False,
    ) -> None:
        self._dispatcher = Dispatcher(workers, scheduler)
        self._interpret = interpret
        self._programs = Programs(runs_often)
        self._registry: Registry | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *fault: object) -> None:
        self.close()

    def close(self) -> None:
        self._dispatcher.close()

    def plan(self, source: Source, control: Control) -> Plan:
        return make_plan(source, control.notes, find_plugins=self.plugins)

    def prepare(self, plan: Plan, control: Control, times: int = 1) -> Job:
        """Return a job with a program for each cell that compiles, and passes the audit on this plan's own sessions.

        It will play that many `times` as much as the plan, which decides whether optimising pays.
        """
        self._dispatcher.connect(control.notes, control.check)
        job = Job.of(plan)
        job.checkpoints = checkpoints_for(job.longest())
        job.shows_logs = self._interpret
        if not self._interpret:
            self._programs.give_to(job, plan.rows * times, control.notes, control.progress, plan.is_preview)
        return job

    def play(
        self, job: Job, whole: Batch, control: Control, write: Write | None = None
    ) -> Generator[PlayedBatch, None, None]:
        """Play a job on the workers, and yield its batches in order. Close the generator to stop early."""
        with control.stop_flag() as stop:
            yield from self._dispatcher.play(job, whole, stop, control.notes, control.check, write)

    def tallies(
        self, job: Job, which: Sequence[int], sessions: range, control: Control, take: Take | None = None
    ) -> dict[str, np.ndarray]:
        """Return each statistic of a few sessions, by contender and session. They are played on this machine.

        `take` is handed the log of every hand, a part at a time.
        """
        until, rows = (sessions[-1], _LOG_ROWS) if take else (0, 1)
        with control.stop_flag() as stop:
            ledger = Ledger(sessions.start, len(sessions), len(which), stop, log_until=until, log_rows=rows, drain=take)
            interruptibly(job, partial(play, job, which, ledger), ledger.stop, control.check)
        if take and len(ledger.logged()):
            take(ledger.logged())
        return ledger.by_record()

    def plugins(self, paths: Sequence[Path]) -> Registry:
        if self._registry is None or not self._registry.is_current(paths):
            self._registry = Registry(paths)
        return self._registry
