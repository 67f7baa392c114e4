"""Define what every kind of worker offers, and the two kinds that stay in this process."""

from __future__ import annotations

import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple, Protocol

import numpy as np

from ..playing.background import Meanwhile, interruptibly, settle, wait_for
from ..playing.batch import Batch, PlayedBatch, Write, play_batch
from ..playing.job import Job

Pending = Callable[[Meanwhile], PlayedBatch]  # waits for a batch


class Pool(Protocol):
    width: int  # how many batches to keep in flight
    batch_seconds: float

    def submit(self, job: Job, batch: Batch, stop: np.ndarray) -> Pending:
        """Start a batch. Setting `stop` ends it early, where it is played in this process."""

    def close(self) -> None:
        """Abandon whatever is in flight."""


class Here:
    """`Here` plays without workers, so a debugger or Ctrl-C stops an interpreted strategy where it is."""

    width = 1
    batch_seconds = 0.2

    def submit(self, job: Job, batch: Batch, stop: np.ndarray) -> Pending:
        return partial(interruptibly, job, partial(play_batch, job, batch, stop), stop.data)

    def close(self) -> None:
        pass


class _Task(NamedTuple):
    play: Callable[[int], PlayedBatch]  # given the number of the thread
    future: Future[PlayedBatch]


class Threads:
    """`Threads` runs compiled play, which needs no GIL.

    They are daemons, so code that never returns cannot hold up the exit.
    """

    batch_seconds = 0.25

    def __init__(self, count: int) -> None:
        self.width = 2 * count
        self._is_closed = False
        self._tasks: queue.SimpleQueue[_Task | None] = queue.SimpleQueue()
        self._threads = [threading.Thread(target=self._work, args=(number,), daemon=True) for number in range(count)]
        for thread in self._threads:
            thread.start()

    def submit(self, job: Job, batch: Batch, stop: np.ndarray, write: Write | None = None) -> Pending:
        return partial(wait_for, self.start(lambda _: play_batch(job, batch, stop, write)))

    def start(self, play: Callable[[int], PlayedBatch]) -> Future[PlayedBatch]:
        task = _Task(play, Future())
        self._tasks.put(task)
        return task.future

    def close(self) -> None:
        self._is_closed = True
        for _ in self._threads:
            self._tasks.put(None)
        for thread in self._threads:
            thread.join(1 / len(self._threads))

    def _work(self, number: int) -> None:
        while (task := self._tasks.get()) and not self._is_closed:
            settle(task.future, partial(task.play, number))
