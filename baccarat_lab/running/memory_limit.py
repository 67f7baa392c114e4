"""Stops interpreted play whose state grows without end, before the machine runs out of memory."""

from __future__ import annotations

import contextlib
import ctypes
import os
import threading
from collections.abc import Iterator

import psutil

from ..errors import ConfigError

VARIABLE = "BACCARAT_LAB_STRATEGY_MB"
_USUAL_MB = 1000
_SECONDS = 0.1  # between looks


class Outgrown(BaseException):
    """Not an Exception, so that a strategy's own `except` lets it through."""


def limit_mb() -> int:
    given = os.environ.get(VARIABLE) or str(_USUAL_MB)
    if not (given.isascii() and given.isdigit() and int(given)):
        raise ConfigError(f"{VARIABLE} is {given!r}.", "Set it to a number of megabytes, such as 4000.")
    return int(given)


@contextlib.contextmanager
def limited() -> Iterator[None]:
    """Raises Outgrown in this thread once the process has grown by the limit."""
    process, player = psutil.Process(), ctypes.c_ulong(threading.get_ident())
    most = process.memory_info().rss + limit_mb() * 10**6
    is_over, leaving = threading.Event(), threading.Lock()

    def watch() -> None:
        while not is_over.wait(_SECONDS):
            if process.memory_info().rss > most:
                with leaving:
                    if not is_over.is_set():
                        ctypes.pythonapi.PyThreadState_SetAsyncExc(player, ctypes.py_object(Outgrown))
                return

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        with leaving:
            is_over.set()
