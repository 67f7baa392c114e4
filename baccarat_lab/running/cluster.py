"""Workers on a Dask cluster."""

from __future__ import annotations

import contextlib
import logging
import sys
import time
import uuid
from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import Any

from ..errors import LabError
from ..version import __version__
from .batch import Batch, Played
from .job import Job
from .packing import Unsendable, pack

CONNECT_SECONDS = 5
IDLE_SECONDS = 20  # for a worker to come back, once a run has started


class Cluster:
    """`scheduler` is an address, or a `Client`, which is left open."""

    batch_seconds = 0.5

    def __init__(self, scheduler: Any) -> None:
        try:
            import distributed
        except ImportError:
            fix = 'Install the extra from the project\'s folder: pip install ".[cluster]"'
            raise LabError(f"--scheduler needs Dask, which is the `cluster` extra. {fix}") from None
        self._dask: Any = distributed
        self._opened = contextlib.ExitStack()
        self._futures: set[Any] = set()
        self._token = uuid.uuid4().hex
        self.client = self._connect(scheduler) if isinstance(scheduler, str) else scheduler
        try:
            self.width = 2 * self._threads(CONNECT_SECONDS)
            for address, found in self.client.run(_versions_probe()).items():
                _check_versions(address, found, _versions_probe()())
        except BaseException:
            self.close()
            raise

    def start(self, job: Job) -> None:
        try:
            packed = pack(job)
        except Unsendable as fault:
            raise LabError(f"The run stopped: {fault}. Make that object in the method that uses it.") from None
        # A task, not scattered data, so that the scheduler can make it again when its worker dies.
        self._job = self.client.submit(bytes, packed, key=f"lab-job-{self._token}")

    def submit(self, batch: Batch) -> Callable[[], Played]:
        key = f"lab-batch-{uuid.uuid4().hex}"
        future = self.client.submit(_task(), self._job, batch, key=key, priority=-batch.sessions.start)
        self._futures.add(future)

        def result() -> Played:
            answer = self._wait(future)
            self._futures.discard(future)
            if isinstance(answer, Played):
                return answer
            raise answer if isinstance(answer, LabError) else LabError(answer)

        return result

    def close(self) -> None:
        with contextlib.suppress(Exception), self._opened:
            for future in self._futures:
                future.release()

    def _connect(self, address: str) -> Any:
        logger = logging.getLogger("distributed")
        self._opened.callback(logger.setLevel, logger.level)
        logger.setLevel(logging.CRITICAL)
        try:
            client = self._dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, RuntimeError, TypeError):
            self._opened.close()
            fix = "Start one with `dask scheduler`, and give its address as tcp://HOST:8786."
            raise LabError(f"The scheduler at {address} cannot be reached. {fix}") from None
        self._opened.callback(client.close, timeout=2)
        return client

    def _threads(self, patience: float) -> int:
        deadline = time.monotonic() + patience
        while True:
            try:
                threads = int(sum(self.client.nthreads().values()))
            except Exception:
                raise _lost() from None
            if threads:
                return threads
            if time.monotonic() > deadline:
                raise LabError(
                    f"The scheduler has no workers. Start some with `dask worker {self.client.scheduler.address}`."
                )
            time.sleep(0.2)

    def _wait(self, future: Any) -> Any:
        while True:
            try:
                return future.result(timeout=2)
            except TimeoutError:
                self.width = 2 * self._threads(IDLE_SECONDS)
            except self._dask.KilledWorker:
                raise LabError(
                    "Every worker that took one batch died. See the workers' logs, and their memory limit."
                ) from None
            except (CancelledError, OSError):
                raise _lost() from None


def _lost() -> LabError:
    return LabError("The connection to the scheduler was lost, so the run stopped. Check the scheduler, and run again.")


def _check_versions(address: str, found: str, wanted: str) -> None:
    if found != wanted:
        raise LabError(f"The worker at {address} has {found}, and this machine has {wanted}. Install the same on both.")


def _versions_probe() -> Callable[[], str]:
    """Nested functions are sent by value, so they run on a worker that lacks the package."""

    def versions() -> str:
        try:
            version = __import__("baccarat_lab").__version__
        except ImportError:
            return "no baccarat-lab"
        return f"baccarat-lab {version} on Python {sys.version_info.major}.{sys.version_info.minor}"

    return versions


def _task() -> Callable[[bytes, Batch], Any]:
    """It checks the version again, for a worker that joins during the run."""
    wanted = __version__

    def play(packed: bytes, batch: Batch) -> Any:
        found = __import__("baccarat_lab").__version__
        if found != wanted:
            return f"A worker has baccarat-lab {found}, and this machine has {wanted}. Install the same on both."
        return __import__("baccarat_lab.running.worker", fromlist=["play_packed"]).play_packed(packed, batch)

    return play
