"""Cuts a run into batches, hands them to workers, and gives the results back in order."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING

from ..errors import Notify
from .batch import LOG_ROWS, Batch, Played, log_rows
from .job import POOL_WORDS, Job
from .packing import Unsendable
from .pools import Here, Pool, Processes, Threads, cores

if TYPE_CHECKING:
    from .cluster import Cluster

MOST_ROWS = 150_000  # of sessions.csv, in one batch
CELL_SECONDS = 0.001  # a batch gives each cell at least this long, or starting them would be most of the work
WORTH_PROCESSES = 4.0  # seconds of interpreted play


class Runner:
    """Batches are sized by how long earlier ones took. No result depends on their size."""

    def __init__(self, job: Job, workers: int | None, cluster: Cluster | None, notify: Notify) -> None:
        self.job, self.notify = job, notify
        self.longest = job.longest()
        self.pool: Pool = cluster or Here(job)
        self.may_spread = False
        if cluster:
            cluster.start(job)
        elif job.is_compiled:
            self.pool = Threads(job, workers or cores())
        elif workers is None:
            self.may_spread = cores() > 1
        elif workers > 1:
            self._use_processes(workers)

    def close(self) -> None:
        self.pool.close()

    def run(self, whole: Batch, write: Callable[[bytes], object] | None = None) -> Iterator[Played]:
        """`write` takes the trajectories of a session too long to hold, before that session is yielded."""
        waiting: deque[Callable[[], Played]] = deque()
        first, end, contenders = whole.sessions.start, whole.sessions.stop, len(whole.contenders)
        size = max(1, (1_000_000 if self.job.is_compiled else 20_000) // (self.longest * contenders))
        while first < end or waiting:
            while first < end and len(waiting) < self.pool.width:
                batch = self._next(whole, first, size)
                if log_rows(self.job, batch) > LOG_ROWS:
                    waiting.append(partial(self._stream, batch, write))
                else:
                    waiting.append(self.pool.submit(batch))
                first = batch.sessions.stop
            played = waiting.popleft()()
            count = len(played.batch.sessions)
            each = max(played.seconds, 1e-6) / count
            size = max(
                1, min(int(max(self.pool.batch_seconds, contenders * CELL_SECONDS) / each), 8 * max(size, count))
            )
            if contenders > 1:  # so that the dealt shoes of a batch fit the pool
                words = int(max(played.totals.sums["hands"])) / count * 1.1 + 110
                size = max(1, min(size, int(POOL_WORDS / words)))
            if self.may_spread and played.batch.sessions.start > 1 and each * (end - first) > WORTH_PROCESSES:
                self._use_processes(cores())
            yield played

    def _stream(self, batch: Batch, write: Callable[[bytes], object] | None) -> Played:
        """On this machine and in its turn, but on a thread, since compiled code cannot take Ctrl-C."""
        with closing(Threads(self.job, 1, write)) as thread:
            return thread.submit(batch)()

    def _next(self, whole: Batch, first: int, size: int) -> Batch:
        contenders = len(whole.contenders)
        size = min(size, max(1, MOST_ROWS // contenders))
        if whole.written and first <= self.job.trajectories:
            fits = max(1, LOG_ROWS // (self.longest * contenders))
            if self.job.trajectories - first >= fits or self.longest * contenders > LOG_ROWS:
                size = min(size, fits)
        return Batch(
            range(first, min(first + size, whole.sessions.stop)), whole.contenders, whole.sampled, whole.written
        )

    def _use_processes(self, workers: int) -> None:
        self.may_spread = False
        try:
            self.pool = Processes(self.job, workers)
        except Unsendable as fault:
            self.notify(f"Using one core, because {fault}.")
