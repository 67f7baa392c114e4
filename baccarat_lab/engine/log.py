"""A buffer of rows that play writes, and that is handed to Python whenever it is full."""

from __future__ import annotations

from functools import partial

import numpy as np

from ..codegen.dialect import Shared, part, unchecked
from .drain import Drain, Take

SKIPPED = -1
_HELD, _BEFORE_SESSION, _DRAINED = range(3)  # positions in `Log.counts`


@part
class Log:
    """A `Log` gives `take` each row exactly once, also when a session is abandoned and played again."""

    words: Shared
    counts: Shared

    def __init__(self, row: np.dtype, size: int, take: Take | None, failures: list[BaseException]) -> None:
        self.row = row
        self.size = size
        self.width = row.itemsize // 8
        self.words = np.empty(size * self.width, np.int64).data
        self.counts = np.zeros(3, np.int64).data
        empty = partial(_empty, np.asarray(self.words).view(row), self.counts, take) if take else None
        self.drain = Drain(empty, failures)

    @unchecked
    def open_session(self) -> None:
        self.counts[_BEFORE_SESSION] = self.counts[_DRAINED] + self.counts[_HELD]

    @unchecked
    def add_row(self) -> int:
        """Return where in `words` to write a new row, or SKIPPED for one that was drained before a replay."""
        if self.counts[_HELD] == self.size:
            self.drain.run()
        row = self.counts[_HELD]
        self.counts[_HELD] = row + 1
        return row * self.width if row >= 0 else SKIPPED

    def rewind(self) -> None:
        """Forget the unfinished session."""
        self.counts[_HELD] = self.counts[_BEFORE_SESSION] - self.counts[_DRAINED]

    def held(self) -> np.ndarray:
        """Return the rows that have not been drained."""
        return np.asarray(self.words).view(self.row)[: max(self.counts[_HELD], 0)]


def row_of_words(*names: str) -> np.dtype:
    return np.dtype([(name, np.int64) for name in names])


def _empty(rows: np.ndarray, counts: memoryview, take: Take) -> None:
    take(rows)
    counts[_DRAINED] += counts[_HELD]
    counts[_HELD] = 0
