"""Play batches on a Dask cluster."""

from __future__ import annotations

import contextlib
import logging
import sys
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from ...errors import LabError, Notify, ignore
from ...version import __version__
from ..playing.background import Meanwhile, in_background
from ..playing.batch import Batch, PlayedBatch
from ..playing.job import Job
from .packing import Packer, Unsendable
from .pools import Pending

if TYPE_CHECKING:
    from distributed import Client, Future

Scheduler: TypeAlias = "str | Client"  # an address, or a client, which is left open

CONNECT_SECONDS = 5
WORKER_SECONDS = 600  # for a worker to start, or to come back
_CHECK_SECONDS = 1  # between looks at the scheduler
_NO_PACKAGE = "no baccarat-lab"
_WORKER_MODULE = f"{__package__}.worker"


class Cluster:
    """A `Cluster` is one connection to a Dask scheduler, for any number of jobs."""

    batch_seconds = 0.5

    def __init__(self, scheduler: Scheduler, notify: Notify = ignore, meanwhile: Meanwhile = ignore) -> None:
        try:
            import distributed
        except ImportError:
            fix = 'Install the extra from the project\'s folder: pip install ".[cluster]"'
            raise LabError("--scheduler needs Dask, which is the `cluster` extra.", fix) from None
        self.notify = notify
        self.width = 2
        self._dask = distributed
        self._opened = contextlib.ExitStack()
        self._futures: set[Future[object]] = set()
        self._job: Job | None = None
        self._packed_job: Future[object] | None = None
        self._checked_at = time.monotonic()
        self._had_workers_at = self._checked_at
        self._client = self._connect(scheduler) if isinstance(scheduler, str) else scheduler
        try:
            self._check_machines(meanwhile)
        except BaseException:
            self.close()
            raise

    def submit(self, job: Job, batch: Batch, stop: np.ndarray) -> Pending:
        if job is not self._job:
            self._send(job)
        future = self._submit("batch", _task(), self._packed_job, batch, priority=-batch.sessions.start)
        return partial(self._played, future)

    def abandon(self) -> None:
        """Drop the job and its batches, and keep the connection."""
        with contextlib.suppress(Exception):
            while self._futures:
                self._futures.pop().release()
        self._job = None

    def close(self) -> None:
        self.abandon()
        with contextlib.suppress(Exception):
            self._opened.close()

    @property
    def _address(self) -> str:
        return str(self._client.scheduler.address) if self._client.scheduler else "its address"

    def _send(self, job: Job) -> None:
        self.abandon()
        try:
            packed = Packer().pack(job)
        except Unsendable as fault:
            raise LabError(f"The run stopped: {fault}.", "Make that object in the method that uses it.") from None
        # A task, not scattered data, so that the scheduler can make it again when its worker dies.
        self._packed_job = self._submit("job", bytes, packed)
        self._job = job
        self._had_workers_at = time.monotonic()

    def _played(self, future: Future[object], meanwhile: Meanwhile) -> PlayedBatch:
        answer = self._wait(future, meanwhile)
        if isinstance(answer, PlayedBatch):
            return answer
        raise answer if isinstance(answer, LabError) else LabError(str(answer), "Install the same on both.")

    def _connect(self, address: str) -> Client:
        for logger in map(logging.getLogger, ("distributed", "distributed.client")):  # each has a level of its own
            self._opened.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.CRITICAL)
        try:
            client = self._dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, RuntimeError, TypeError):
            self._opened.close()
            fix = "Start one with `dask scheduler`, and give its address as tcp://HOST:8786."
            raise LabError(f"The scheduler at {address} cannot be reached.", fix, about=address) from None
        self._opened.callback(client.close, timeout=2)
        return client

    def _check_machines(self, meanwhile: Meanwhile) -> None:
        versions = _versions_probe()
        with self._as_lab_errors():
            if self._client.run_on_scheduler(versions) == _NO_PACKAGE:
                fix = "Install the same version there, with its `cluster` extra."
                raise LabError(f"The scheduler at {self._address} has {_NO_PACKAGE}.", fix, about=self._address)
            # A task, since a cluster that scales with its load starts no worker until it has one.
            self._wait(self._submit("start", int), meanwhile)
            self._count_workers()
            for address, found in self._client.run(versions).items():
                if found != versions():
                    problem = f"The worker at {address} has {found}, and this machine has {versions()}."
                    raise LabError(problem, "Install the same on both.", about=address)

    def _submit(self, name: str, task: Callable[..., object], *arguments: object, priority: int = 0) -> Future[object]:
        key = f"lab-{name}-{uuid.uuid4().hex}"
        with self._as_lab_errors():
            future = self._client.submit(task, *arguments, key=key, priority=priority)
        self._futures.add(future)
        return future

    def _wait(self, future: Future[object], meanwhile: Meanwhile) -> object:
        """Wait for a result. It is asked for once, with no timeout, since asking again would restart its download."""
        with self._as_lab_errors():
            answer = in_background(future.result, partial(self._keep_watch, meanwhile))
        self._futures.discard(future)
        return answer

    def _keep_watch(self, meanwhile: Meanwhile) -> None:
        meanwhile()
        if time.monotonic() - self._checked_at > _CHECK_SECONDS:
            self._count_workers()

    def _count_workers(self) -> None:
        threads = int(sum(self._client.nthreads().values()))
        self._checked_at = time.monotonic()
        if threads:
            self.width = 2 * threads
            self._had_workers_at = self._checked_at
            return
        fix = f"Start some with `dask worker {self._address}`."
        if self._checked_at - self._had_workers_at > WORKER_SECONDS:
            raise LabError(f"The scheduler has had no workers for {WORKER_SECONDS} seconds, so the run stopped.", fix)
        self.notify(f"The scheduler has no workers, so the run is waiting for one. {fix}")

    @contextlib.contextmanager
    def _as_lab_errors(self) -> Iterator[None]:
        """Turn whatever Dask raises into a LabError."""
        try:
            yield
        except LabError:
            raise
        except self._dask.KilledWorker:
            fix = "See the workers' logs, and their memory limit."
            raise LabError("Every worker that took one batch died.", fix) from None
        except Exception as fault:
            if isinstance(fault, CancelledError | OSError) or self._client.status != "running":
                raise _lost() from None
            cause = f"{type(fault).__name__}: {fault}".splitlines()[0]
            fix = "See its logs, and install the same versions on every machine."
            raise LabError(f"The cluster failed ({cause}), so the run stopped.", fix) from None


def _lost() -> LabError:
    problem = "The connection to the scheduler was lost, so the run stopped."
    return LabError(problem, "Check the scheduler, and run again.")


def _versions_probe() -> Callable[[], str]:
    """Return a function that reports versions. It is nested, so it is sent by value, and runs without the package."""

    def versions() -> str:
        try:
            version = __import__("baccarat_lab").__version__
        except ImportError:
            return _NO_PACKAGE
        return f"baccarat-lab {version} on Python {sys.version_info.major}.{sys.version_info.minor}"

    return versions


def _task() -> Callable[[bytes, Batch], object]:
    """Return the function that plays a batch. It checks the version again, for a worker that joins during the run."""
    wanted = __version__

    def play(packed: bytes, batch: Batch) -> object:
        found = __import__("baccarat_lab").__version__
        if found != wanted:
            return f"A worker has baccarat-lab {found}, and this machine has {wanted}."
        return __import__(_WORKER_MODULE, fromlist=["play_packed"]).play_packed(packed, batch)

    return play
