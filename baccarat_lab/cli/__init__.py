"""Run the `lab` command. Commands only parse, call and print."""

from __future__ import annotations

import contextlib
import gc
import io
import os
import sys

from .interrupts import exit_on_interrupt

_OBJECTS_BETWEEN_COLLECTIONS = 500_000  # more than the imports and a sweep of 2,000 cells make, and keep


def main() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "20")  # or each of numpy's idle threads spins for 0.1 seconds
    with exit_on_interrupt():
        try:
            _run()
        finally:
            gc.freeze()  # so that Python does not search every module for cycles as it exits


def _run() -> None:
    """Run the command. The imports are here so that Ctrl-C is already handled while they load."""
    from ..errors import LabError
    from . import terminal
    from .commands import app

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="lab")
    except LabError as fault:
        terminal.error(str(fault))
        sys.exit(1)
    except OSError as fault:
        terminal.error(f"{fault.filename or 'The output'}: {fault.strerror or fault}. Check the path and the disk.")
        sys.exit(1)
    finally:
        for stream in (sys.stdout, sys.stderr):
            try:
                stream.flush()
            except OSError:  # a closed pipe, which Python would complain of as it exits
                with contextlib.suppress(OSError):
                    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
