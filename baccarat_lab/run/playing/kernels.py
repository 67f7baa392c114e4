"""Load the machine code that every run needs, on another core."""

from __future__ import annotations

import contextlib
import threading

from ...dealing.dealer import dealer
from ...engine.histogram_kernel import histogram_kernel
from ...engine.tally_kernel import tally_kernel


def load_meanwhile() -> None:
    """Start loading the kernels on a thread.

    LLVM lets go of the GIL, so with an empty cache this overlaps a command's imports.
    """
    threading.Thread(target=_load).start()


def _load() -> None:
    with contextlib.suppress(Exception):  # the run meets the fault again, and reports it
        dealer()
        tally_kernel()
        histogram_kernel()
