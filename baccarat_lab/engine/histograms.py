"""Count how often each streak and each stake came up in a batch."""

from __future__ import annotations

from functools import partial

import numpy as np

from ..codegen.dialect import Shared, part
from .drain import Drain, Take
from .hand_buffer import NativeBuffer
from .histogram_kernel import COLUMNS, HEAD, KINDS, ROWS, USED, histogram_kernel

ROW = np.dtype([(name, np.int64) for name in COLUMNS])
_FULL = ROWS // 2


@part
class Histograms:
    """`Histograms` counts streaks and stakes in a hash table.

    `take` is handed its rows whenever it is half full, and by `finish`.
    """

    counted: Shared  # hands of the session

    def __init__(self, take: Take | None, failures: list[BaseException]) -> None:
        self.table = np.zeros(HEAD + ROWS * len(COLUMNS) if take else HEAD, np.int64)
        self.address = self.table.ctypes.data
        self.counted = np.zeros(1, np.int64).data
        self.count_hands, self.count_session = histogram_kernel()
        self.drain = Drain(partial(_empty, self.table, take) if take else None, failures)
        self.first_kind = 0

    def open(self, column: int) -> None:
        self.first_kind = column * len(KINDS)

    def add_hands(self, native: NativeBuffer, count: int, hands_before: int) -> None:
        if hands_before < self.counted[0]:  # a replay passes hands that compiled code has counted already
            return
        self.counted[0] = hands_before + count
        self._drain_if_full(self.count_hands(self.address, self.first_kind, native.address, count))

    def close(self, longest_losing_streak: int, largest_stake: int) -> None:
        self.counted[0] = 0
        self._drain_if_full(self.count_session(self.address, self.first_kind, longest_losing_streak, largest_stake))

    def finish(self) -> None:
        self.drain.run()

    def _drain_if_full(self, used: int) -> None:
        if used >= _FULL:
            self.drain.run()


def _empty(table: np.ndarray, take: Take) -> None:
    rows = table[HEAD:].view(ROW)
    take(rows[rows["count"] > 0])
    rows["count"] = 0
    table[USED] = 0
