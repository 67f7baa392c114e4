"""Make arrays that start on a cache line, so that no vector read from them crosses two lines."""

from __future__ import annotations

import numpy as np
from numpy.typing import DTypeLike

_CACHE_LINE = 64


def aligned_zeros(count: int, kind: DTypeLike) -> np.ndarray:
    size = count * np.dtype(kind).itemsize
    memory = np.zeros(size + _CACHE_LINE, np.uint8)
    return memory[-memory.ctypes.data % _CACHE_LINE :][:size].view(kind)
