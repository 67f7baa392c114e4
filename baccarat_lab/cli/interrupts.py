"""End a command quietly on Ctrl-C, wherever it lands."""

from __future__ import annotations

import contextlib
import os
import signal
import sys
import threading
from collections.abc import Iterator
from types import FrameType

INTERRUPTED = 130  # the exit code that shells use


@contextlib.contextmanager
def exit_on_interrupt() -> Iterator[None]:
    """Exit quietly on Ctrl-C. SIGTERM is handled the same way, so that it cleans up too."""
    interrupted = threading.Event()

    def interrupt(number: int, frame: FrameType | None) -> None:
        interrupted.set()
        raise KeyboardInterrupt

    def unraisable(lost: sys.UnraisableHookArgs) -> None:
        """Send an interrupt again if it landed in a callback or a finaliser, which cannot pass it on."""
        if isinstance(lost.exc_value, KeyboardInterrupt):
            again = threading.Timer(0.05, signal.raise_signal, [signal.SIGTERM])
            again.daemon = True
            again.start()
        elif not interrupted.is_set():
            sys.__unraisablehook__(lost)

    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:  # as it is for a script's background job
        signal.signal(signal.SIGINT, interrupt)
    signal.signal(signal.SIGTERM, interrupt)
    sys.unraisablehook = unraisable
    try:
        yield
    except BaseException:  # a library that is loading may turn the interrupt into any other fault
        if interrupted.is_set():
            os._exit(INTERRUPTED)  # an orderly exit would free compiled code that a thread may still be running
        raise
