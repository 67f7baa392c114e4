"""Play the batches of a packed job. As a program, it serves `Processes` over its standard streams."""

from __future__ import annotations

import os
import pickle
import queue
import sys
import threading
from functools import lru_cache
from typing import IO

from ...errors import LabError
from ..playing.batch import Batch, PlayedBatch, play_batch
from ..playing.job import Job
from .packing import Request, send


def play_packed(packed: bytes, batch: Batch) -> PlayedBatch | LabError:
    """Play one batch. A fault is returned, not raised, so that it arrives as it was written and is not retried."""
    try:
        return play_batch(_unpack(packed), batch)
    except LabError as fault:
        return fault.with_traceback(None)


@lru_cache(maxsize=2)
def _unpack(packed: bytes) -> Job:
    try:
        job: Job = pickle.loads(packed)
    except Exception as fault:
        problem = f"A worker could not load the strategies ({type(fault).__name__}: {fault})."
        raise LabError(problem, "Install what the strategies import on every worker.") from None
    return job


def _listen(pipe: IO[bytes], requests: queue.SimpleQueue[Request]) -> None:
    """Queue the parent's requests. However the parent ends, the pipe closes, and this process exits at once."""
    try:
        while True:
            requests.put(pickle.load(pipe))
    finally:
        os._exit(0)


def main() -> None:
    incoming = os.fdopen(os.dup(0), "rb")
    outgoing = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # what a strategy prints must not enter the pipe
    sys.stdout = sys.stderr
    requests: queue.SimpleQueue[Request] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, requests), daemon=True).start()
    packed = b""
    while True:
        request = requests.get()
        packed = request.job or packed
        try:
            send(outgoing, play_packed(packed, request.batch))
        except BrokenPipeError:
            os._exit(0)


if __name__ == "__main__":
    main()
