"""Show or mute a strategy's `print` and logging while it is interpreted."""

from __future__ import annotations

import builtins
import contextlib
import io
import logging
import sys
import threading
from collections.abc import Iterator
from contextvars import ContextVar
from typing import Any

from .libraries import is_installed

_is_muted: ContextVar[bool] = ContextVar("is_muted", default=False)


class _Mute:
    """A `_Mute` silences `print` and logging. Several threads may be muted at once, and the others still print."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._users = 0
        self._print = builtins.print
        self._disabled = logging.NOTSET

    def _print_unless_muted(self, *values: object, **options: Any) -> None:
        if _is_muted.get() and options.get("file") in (None, sys.stdout, sys.stderr):
            options["file"] = io.StringIO()  # showing a value may raise
        self._print(*values, **options)

    @contextlib.contextmanager
    def __call__(self) -> Iterator[None]:
        with self._lock:
            if not self._users:
                self._print, self._disabled = builtins.print, logging.root.manager.disable
                builtins.print = self._print_unless_muted
                logging.disable()
            self._users += 1
        token = _is_muted.set(True)
        try:
            yield
        finally:
            _is_muted.reset(token)
            with self._lock:
                self._users -= 1
                if not self._users:
                    builtins.print = self._print
                    logging.disable(self._disabled)


muted = _Mute()


@contextlib.contextmanager
def logging_shown() -> Iterator[None]:
    """Show logging at every level, unless the user has set logging up."""
    root = logging.getLogger()
    if root.handlers:
        yield
        return
    handler, level = logging.StreamHandler(), root.level
    handler.setFormatter(logging.Formatter("%(levelname)s: %(message)s"))
    handler.addFilter(lambda record: record.levelno >= level or not is_installed(record.pathname))
    root.addHandler(handler)
    root.setLevel(logging.DEBUG)
    try:
        yield
    finally:
        root.setLevel(level)
        root.removeHandler(handler)
