"""Buffer the latest hands. Statistics are worked out from them when the buffer is full or the session ends.

That keeps them out of the session loop, and lets machine code work them out for interpreted play too.
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from ..codegen.aligned import aligned_zeros
from ..codegen.dialect import OnStack, Shared, copy_out, part

BUFFER_HANDS = 240  # so that a count of them fits a byte
_ROW = BUFFER_HANDS + 24  # room for a vector of 16 past the last bankroll, in whole cache lines

# Where each row of `NativeBuffer.words` starts. The last is what `Tally` hands its kernel, and takes back.
STAKES, LINES, BANKROLLS, CARRIED = range(0, 4 * _ROW, _ROW)


@part
class HandBuffer:
    """A `HandBuffer` holds the latest `count` hands."""

    stakes: OnStack  # cents
    lines: OnStack  # how the bets ended: a win is above PUSHED, and a loss below
    bankrolls: OnStack  # before each hand, and then after the last

    def __init__(self) -> None:
        self.count = 0
        self.stakes = [0] * BUFFER_HANDS
        self.lines = [0] * BUFFER_HANDS
        self.bankrolls = [0] * (BUFFER_HANDS + 1)


@part
class NativeBuffer:
    """A `NativeBuffer` is a copy of the buffer, where machine code can read it.

    The buffer itself is lists, which are quicker to write.
    """

    words: Shared

    def __init__(self, tally_kernel: Callable[[int, int], int]) -> None:
        self.tally_kernel = tally_kernel
        words = aligned_zeros(4 * _ROW, np.int64)
        self.words = words.data
        self.address = words.ctypes.data

    def copy(self, buffer: HandBuffer) -> None:
        copy_out(buffer.stakes, buffer.count, self.words, STAKES)
        copy_out(buffer.lines, buffer.count, self.words, LINES)
        copy_out(buffer.bankrolls, buffer.count + 1, self.words, BANKROLLS)
