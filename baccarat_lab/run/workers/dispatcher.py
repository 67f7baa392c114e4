"""Choose the workers for each job, keep them for the next, and give their batches back in order."""

from __future__ import annotations

from collections import deque
from collections.abc import Generator
from contextlib import closing
from functools import partial

import numpy as np

from ...errors import ConfigError, Notify
from ..playing.background import Meanwhile
from ..playing.batch import Batch, PlayedBatch, Write, outgrows_log
from ..playing.job import Job
from ..playing.sizing import BatchSizer
from .cluster import Cluster, Scheduler
from .machine import cores
from .packing import Packer, Unsendable
from .pools import Here, Pending, Pool, Threads
from .processes import Processes

MOST_WORKERS = 512
WORTH_PROCESSES = 4.0  # seconds of interpreted play


class Dispatcher:
    """A `Dispatcher` hands batches to workers.

    With no number of `workers`, it uses every core, but starts processes only for a job that is worth them.
    """

    def __init__(self, workers: int | None, scheduler: Scheduler | None) -> None:
        if workers is not None and not 1 <= workers <= MOST_WORKERS:
            fix = f"Give a number from 1 to {MOST_WORKERS}."
            raise ConfigError(f"--workers {workers} is out of range.", fix, about="--workers")
        self._count = workers or cores()
        self._count_was_given = workers is not None
        self._scheduler = scheduler
        self._packer = Packer()
        self._threads: Threads | None = None
        self._processes: Processes | None = None
        self._cluster: Cluster | None = None

    def connect(self, notify: Notify, meanwhile: Meanwhile) -> None:
        """Connect to the scheduler, if there is one and it is not connected yet."""
        if self._cluster:
            self._cluster.notify = notify
        elif self._scheduler:
            self._cluster = Cluster(self._scheduler, notify, meanwhile)

    def play(
        self, job: Job, whole: Batch, stop: np.ndarray, notify: Notify, meanwhile: Meanwhile, write: Write | None
    ) -> Generator[PlayedBatch, None, None]:
        """Yield a job's batches in order.

        `write` takes the trajectories of a session too long to hold, before that session is yielded.
        """
        try:
            self.connect(notify, meanwhile)
            yield from self._play(job, whole, stop, notify, meanwhile, write)
        except BaseException:
            stop[0] = 1
            self._abandon()
            raise

    def close(self) -> None:
        self._abandon()
        if self._cluster:
            self._cluster.close()
        self._cluster = None

    def _play(
        self, job: Job, whole: Batch, stop: np.ndarray, notify: Notify, meanwhile: Meanwhile, write: Write | None
    ) -> Generator[PlayedBatch, None, None]:
        pool = self._first_pool(job, notify)
        may_spread = isinstance(pool, Here) and self._count > 1 and not self._count_was_given
        sizer = BatchSizer(job, whole)
        in_flight: deque[Pending] = deque()
        while sizer.sessions_left or in_flight:
            while sizer.sessions_left and len(in_flight) < pool.width:
                batch = sizer.cut()
                if outgrows_log(job, batch):
                    in_flight.append(partial(_stream, job, batch, stop, write))
                else:
                    in_flight.append(pool.submit(job, batch, stop))
            played = in_flight.popleft()(meanwhile)
            meanwhile()  # a batch that was stopped early must not pass for a whole one
            sizer.learn(played, pool.batch_seconds)
            is_warm = played.batch.sessions.start > 1
            if may_spread and is_warm and played.seconds_a_session * sizer.sessions_left > WORTH_PROCESSES:
                may_spread = False
                pool = self._processes_for(job, notify)
            yield played

    def _first_pool(self, job: Job, notify: Notify) -> Pool:
        if self._cluster:
            return self._cluster
        if job.is_compiled:
            self._threads = self._threads or Threads(self._count)
            return self._threads
        if self._count > 1 and (self._count_was_given or self._processes):
            return self._processes_for(job, notify)
        return Here()

    def _processes_for(self, job: Job, notify: Notify) -> Pool:
        try:
            self._packer.pack(job)
        except Unsendable as fault:
            notify(f"Using one core, because {fault}.")
            return Here()
        self._processes = self._processes or Processes(self._count, self._packer)
        return self._processes

    def _abandon(self) -> None:
        """Drop the workers, since any that are still busy are of no use to the next job."""
        for pool in (self._processes, self._threads):
            if pool:
                pool.close()
        self._processes = None
        self._threads = None
        if self._cluster:
            self._cluster.abandon()


def _stream(job: Job, batch: Batch, stop: np.ndarray, write: Write | None, meanwhile: Meanwhile) -> PlayedBatch:
    """Play a batch on this machine when its turn comes. It is on a thread, since compiled code cannot take Ctrl-C."""
    with closing(Threads(1)) as thread:
        try:
            return thread.submit(job, batch, stop, write)(meanwhile)
        except BaseException:
            stop[0] = 1
            raise
