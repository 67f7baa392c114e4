"""Stop interpreted play whose state grows without end, before the machine runs out of memory."""

from __future__ import annotations

import contextlib
import ctypes
import os
import threading
from collections.abc import Callable, Iterator

import psutil

from ...errors import Cancelled, ConfigError

VARIABLE = "BACCARAT_LAB_STRATEGY_MB"
_USUAL_MB = 1000
_SECONDS = 0.1  # between looks


class Outgrown(BaseException):
    """Raised when a strategy's state passes the limit. It is no Exception, so a strategy's `except` lets it through."""


def limit_mb() -> int:
    given = os.environ.get(VARIABLE) or str(_USUAL_MB)
    if not (given.isascii() and given.isdigit() and int(given)):
        raise ConfigError(f"{VARIABLE} is {given!r}.", "Set it to a number of megabytes, such as 4000.")
    return int(given)


@contextlib.contextmanager
def limited(is_cancelled: Callable[[], bool]) -> Iterator[None]:
    """Raise Outgrown in this thread once the process has grown by the limit.

    Play that goes on after it has been cancelled is ended too, since it would keep all other plugins from playing.
    """
    process, player = psutil.Process(), ctypes.c_ulong(threading.get_ident())
    most = process.memory_info().rss + limit_mb() * 10**6
    is_over, leaving = threading.Event(), threading.Lock()

    def watch() -> None:
        was_cancelled = False
        while not is_over.wait(_SECONDS):
            if was_cancelled or process.memory_info().rss > most:
                with leaving:
                    if not is_over.is_set():
                        ending = ctypes.py_object(Cancelled if was_cancelled else Outgrown)
                        ctypes.pythonapi.PyThreadState_SetAsyncExc(player, ending)
                return
            was_cancelled = is_cancelled()

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        with leaving:
            is_over.set()
