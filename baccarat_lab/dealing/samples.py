"""Deal seeded shoes that are cut to the lengths of recorded ones."""

from __future__ import annotations

import numpy as np

from ..engine.shoes import Dealing, Recording
from .dealer import dealer
from .workspace import new_workspace


def samples_like(lengths: np.ndarray, seed: int, dealing: Dealing, numbers: range) -> Recording:
    """Return one sample for each of `numbers`, end to end, each with shoes of these `lengths`.

    A sample has the shoes of the seeded session with its number.
    """
    all_lengths = np.tile(lengths.astype(np.int64), len(numbers))
    starts = np.cumsum(all_lengths + 1) - all_lengths - 1
    words = np.empty(all_lengths.sum() + len(all_lengths), np.int64)
    words[starts] = all_lengths
    workspace = new_workspace(seed, dealing, dealing.most_hands)
    size = len(words) // len(numbers)
    for at, number in enumerate(numbers):
        dealer().fill(workspace.ctypes.data, number, words[at * size :].ctypes.data, size)
    return Recording(words, starts)
