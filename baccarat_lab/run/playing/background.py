"""Wait for work on another thread, so that the caller can still take Ctrl-C or be cancelled."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

from ...errors import ignore
from .job import Job

T = TypeVar("T")
Meanwhile = Callable[[], object]  # called ten times a second during a wait, which it may end by raising


def wait_for(future: Future[T], meanwhile: Meanwhile) -> T:
    while not wait([future], timeout=0.1).done:  # a wait without a timeout ignores Ctrl-C on Windows
        meanwhile()
    return future.result()


def settle(future: Future[T], call: Callable[[], T]) -> None:
    try:
        future.set_result(call())
    except BaseException as fault:
        future.set_exception(fault)


def in_background(call: Callable[[], T], meanwhile: Meanwhile = ignore) -> T:
    """Make a call on a daemon thread and wait for it. A call that never returns does not hold up the exit."""
    future: Future[T] = Future()
    threading.Thread(target=settle, args=(future, call), daemon=True).start()
    return wait_for(future, meanwhile)


def interruptibly(job: Job, play: Callable[[], T], stop: memoryview, meanwhile: Meanwhile = ignore) -> T:
    """Play some of a job. Compiled code takes no Ctrl-C, so it goes in the background, and is told to `stop`."""
    if not any(contender.program for contender in job.contenders):
        return play()
    try:
        return in_background(play, meanwhile)
    except BaseException:
        stop[0] = 1
        raise
