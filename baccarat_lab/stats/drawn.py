"""Choose the cells of a run that are drawn one by one."""

from __future__ import annotations

from collections.abc import Sequence

MOST_DRAWN = 24
MOST_DRAWN_OF_A_SWEEP = 12


def most_drawn(is_sweep: bool) -> int:
    return MOST_DRAWN_OF_A_SWEEP if is_sweep else MOST_DRAWN


def spread_over(means: Sequence[float], most: int) -> list[int]:
    """Return the index of every cell, or else of the baseline and an even spread from the best mean to the worst."""
    if len(means) <= most:
        return list(range(len(means)))
    ranked = sorted(range(len(means)), key=lambda index: -means[index])
    return sorted({0, *(ranked[round(step * (len(means) - 1) / (most - 2))] for step in range(most - 1))})
