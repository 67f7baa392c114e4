"""Seed the functions of `random` and `numpy.random` while a plugin's code runs."""

from __future__ import annotations

import contextlib
import random
import threading
from collections.abc import Iterator

import numpy as np

# These are the generators behind the modules' own functions.
SHARED_GENERATORS = (random.random.__self__, np.random.mtrand._rand)  # type: ignore[attr-defined]

_lock = threading.RLock()


@contextlib.contextmanager
def seeded_generators() -> Iterator[None]:
    """Give both generators a fixed seed, and afterwards the state that the caller left them in.

    They belong to the whole process, so only one thread at a time is let in.
    """
    with _lock:
        python_state, numpy_state = random.getstate(), np.random.get_state(legacy=False)
        try:
            seed_generators(0)
            yield
        finally:
            random.setstate(python_state)
            np.random.set_state(numpy_state)


def seed_generators(key: int) -> None:
    """Seed both generators from a 64-bit key, each with a stream of its own."""
    key %= 2**64
    random.seed(key)
    np.random.seed([*divmod(key, 2**32), 1])
