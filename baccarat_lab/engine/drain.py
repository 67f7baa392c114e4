"""Hand a full buffer from the session loop to Python."""

from __future__ import annotations

import ctypes
from collections.abc import Callable
from functools import partial

import numpy as np

from ..codegen.dialect import COMPILED, part

Take = Callable[[np.ndarray], object]  # is handed a buffer's rows
_Callback = ctypes.CFUNCTYPE(ctypes.c_int64)
_NOTHING_TO_DO = _Callback(lambda: 1)


@part
class Drain:
    """A `Drain` calls `empty`, if there is one.

    Its fault ends play, and is kept in `failures`, since a callback cannot raise.
    """

    def __init__(self, empty: Callable[[], None] | None, failures: list[BaseException]) -> None:
        self.failures = failures
        self.in_python = partial(_succeeds, empty, failures) if empty else _NOTHING_TO_DO
        # A callback keeps its buffer in memory until the next collection, so none is made where none is needed.
        self.from_compiled_code = _Callback(self.in_python) if empty else _NOTHING_TO_DO

    def run(self) -> None:
        empty = self.from_compiled_code if COMPILED else self.in_python  # an interrupt is lost as a callback opens
        if empty() != 1:
            raise self.failures[0] if self.failures else KeyboardInterrupt


def _succeeds(empty: Callable[[], None], failures: list[BaseException]) -> int:
    try:
        empty()
    except BaseException as failure:
        failures.append(failure)
        return 0
    return 1
