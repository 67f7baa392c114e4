"""Choose the rows that stand for a long table."""

from __future__ import annotations

from typing import TypeVar

Row = TypeVar("Row")


def ends_of(ranked: list[Row], most: int) -> list[Row]:
    """Return all of a few rows, and of more than `most` the first and the last."""
    if len(ranked) <= most:
        return ranked
    return ranked[: most - most // 2] + ranked[len(ranked) - most // 2 :]
