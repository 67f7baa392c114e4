"""Cut a run into batches, sized by how long earlier ones took. No result depends on their size."""

from __future__ import annotations

from dataclasses import replace

from . import batch as batches
from .batch import Batch, PlayedBatch
from .job import POOL_WORDS, Job

MOST_ROWS = 150_000  # of sessions.csv, in one batch
_USUAL_ROWS = 30_000  # more would show in the memory; only a large sweep needs them
_CELL_SECONDS = 0.001  # a batch gives each cell at least this long, or starting them would be most of the work
_FIRST_COMPILED_HANDS = 1_000_000
_FIRST_INTERPRETED_HANDS = 20_000
_FIRST_HANDS_OF_A_CELL = 5_000  # compiled; with fewer, starting the cells of a large sweep is most of the work
_MOST_FIRST_ROWS = 2_500  # so that the workers share the first sessions, whose stakes are valued
_MOST_GROWTH = 8
# A long run takes longer batches, since each costs some milliseconds of Python.
_SHARE_OF_THE_REST = 0.05
_MOST_SECONDS = 1.0
_LONGER_UP_TO_ROWS = 15_000  # a longer batch than that is not worth its memory


class BatchSizer:
    """A `BatchSizer` takes batches off the front of `whole`."""

    def __init__(self, job: Job, whole: Batch) -> None:
        self._job = job
        self._whole = whole
        self._cells = len(whole.contenders)
        self._most_hands = job.longest() * self._cells  # in one session of every cell
        self._next = whole.sessions.start
        compiled_hands = max(_FIRST_COMPILED_HANDS, self._cells * _FIRST_HANDS_OF_A_CELL)
        first_hands = compiled_hands if job.is_compiled else _FIRST_INTERPRETED_HANDS
        self._size = max(1, min(first_hands // self._most_hands, _MOST_FIRST_ROWS))

    @property
    def sessions_left(self) -> int:
        return self._whole.sessions.stop - self._next

    def cut(self) -> Batch:
        size = min(self._size, max(1, MOST_ROWS // self._cells), self.sessions_left)
        to_log = self._job.trajectories - self._next + 1 if self._whole.written else 0
        if to_log * self._most_hands > batches.LOG_ROWS:
            size = min(size, max(1, batches.LOG_ROWS // self._most_hands))
        size = max(size - size % self._job.rows_each, self._job.rows_each)
        sessions = range(self._next, self._next + size)
        self._next = sessions.stop
        return replace(self._whole, sessions=sessions)

    def learn(self, played: PlayedBatch, seconds_wanted: float) -> None:
        count = len(played.batch.sessions)
        seconds = played.seconds_a_session
        in_time = min(seconds_wanted / seconds, _USUAL_ROWS / self._cells)
        worth_starting = self._cells * _CELL_SECONDS / seconds
        in_a_long_run = min(
            self.sessions_left * _SHARE_OF_THE_REST, _MOST_SECONDS / seconds, _LONGER_UP_TO_ROWS / self._cells
        )
        size = min(int(max(in_time, worth_starting, in_a_long_run)), _MOST_GROWTH * max(self._size, count))
        if self._cells > 1:  # so that the dealt shoes of a batch fit the pool
            words_a_session = int(max(played.totals.sums["hands"])) / count * 1.1 + 110
            size = min(size, int(POOL_WORDS / words_a_session))
        self._size = max(1, size)
