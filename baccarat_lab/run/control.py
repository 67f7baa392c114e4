"""Let a caller follow one piece of work, and cancel it."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from ..errors import Cancelled, Notes, Notify, Progress, ignore


class Control:
    """A `Control` carries the notes, progress and cancellation of some work.

    `cancel` may be called from any thread, also before the work starts. The work then raises Cancelled.
    """

    def __init__(self, notify: Notify = ignore, progress: Progress = ignore) -> None:
        self.notes = Notes(notify)
        self._progress = progress
        self._is_cancelled = False
        self._lock = threading.Lock()
        self._flags: dict[int, np.ndarray] = {}

    def cancel(self) -> None:
        with self._lock:
            self._is_cancelled = True
            for flag in self._flags.values():
                flag[0] = 1

    def check(self) -> None:
        if self._is_cancelled:
            raise Cancelled("The run was cancelled.")

    def progress(self, stage: str, done: int, total: int) -> None:
        self._progress(stage, done, total)
        self.check()

    @contextmanager
    def stop_flag(self) -> Iterator[np.ndarray]:
        """Return a word that `cancel` sets, for a ledger: the session loop looks at it before each shoe."""
        flag = np.zeros(1, np.int64)
        with self._lock:
            self.check()
            self._flags[id(flag)] = flag
        try:
            yield flag
            self.check()
        finally:
            with self._lock:
                del self._flags[id(flag)]
