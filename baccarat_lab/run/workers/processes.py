"""Run interpreted play in worker processes.

They run `worker`, never the caller's script, so that script needs no `__main__` guard.
"""

from __future__ import annotations

import contextlib
import pickle
import subprocess
from functools import partial

import numpy as np

from ...errors import LabError
from ..playing.background import Meanwhile, wait_for
from ..playing.batch import Batch, PlayedBatch
from ..playing.job import Job
from .machine import start
from .packing import Packer, Request, send
from .pools import Pending, Threads


class Processes:
    """`Processes` is a pool of worker processes, with a thread to talk to each."""

    batch_seconds = Threads.batch_seconds

    def __init__(self, count: int, packer: Packer) -> None:
        self._packer = packer
        self._workers = [_Worker() for _ in range(count)]
        self._threads = Threads(count)
        self.width = self._threads.width

    def submit(self, job: Job, batch: Batch, stop: np.ndarray) -> Pending:
        packed = self._packer.pack(job)
        future = self._threads.start(lambda number: self._workers[number].play(packed, batch))
        return lambda meanwhile: wait_for(future, partial(self._keep_watch, meanwhile))

    def close(self) -> None:
        for worker in self._workers:
            worker.process.kill()
        self._threads.close()
        for worker in self._workers:
            with contextlib.suppress(OSError), worker.process:  # which closes its pipes, and waits for it
                pass

    def _keep_watch(self, meanwhile: Meanwhile) -> None:
        meanwhile()
        for worker in self._workers:
            if worker.process.poll() is not None:
                raise worker.death()


class _Worker:
    def __init__(self) -> None:
        self.process = start(f"{__package__}.worker")
        self._has: bytes | None = None  # the job that it was last sent

    def play(self, packed: bytes, batch: Batch) -> PlayedBatch:
        assert self.process.stdin and self.process.stdout
        request = Request(None if packed is self._has else packed, batch)
        self._has = packed
        try:
            send(self.process.stdin, request)
            answer: PlayedBatch | LabError = pickle.load(self.process.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            raise self.death() from None
        if isinstance(answer, LabError):
            raise answer
        return answer

    def death(self) -> LabError:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(2)
        problem = f"A worker process died (exit code {self.process.returncode}), so the run stopped."
        cause = "It may have run out of memory, or a strategy ended it."
        return LabError(f"{problem} {cause}", "Try again, or use --workers 1.")
