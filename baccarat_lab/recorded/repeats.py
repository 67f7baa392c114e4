"""Find shoes that appear twice in a record."""

from __future__ import annotations

import math

import numpy as np

from .data import RecordedData

_SAME_BY_CHANCE = 0.42  # the chance that two hands have the same winner
_FALSE_ALARMS = 0.001  # the chance of a false note, in a record of fair shoes
_MOST_NAMED = 5


def repeated_shoes(data: RecordedData, shoes_in: dict[str, int]) -> list[str]:
    """Return a note on repeated shoes that are too long to be the same by chance.

    `shoes_in` counts the shoes of each file, sheet or table.
    """
    pairs = max(1, data.shoes * (data.shoes - 1) // 2)
    shortest = math.log(_FALSE_ALARMS / pairs) / math.log(_SAME_BY_CHANCE)
    ends = np.cumsum(data.lengths)
    winners = data.winners.tobytes()
    first_with: dict[bytes, int] = {}
    repeats = []
    for shoe in np.flatnonzero(data.lengths >= shortest).tolist():
        first = first_with.setdefault(winners[ends[shoe] - data.lengths[shoe] : ends[shoe]], shoe)
        if first != shoe:
            repeats.append((shoe, first))
    if not repeats:
        return []
    sources = list(shoes_in)
    part_ends = np.cumsum(list(shoes_in.values()))

    def named(shoe: int) -> str:
        source = sources[np.searchsorted(part_ends, shoe, "right")]
        return f"shoe {shoe + 1}" + (f" ({source})" if len(sources) > 1 else "")

    some = "; ".join(f"{named(shoe)} is the same as {named(first)}" for shoe, first in repeats[:_MOST_NAMED])
    some += "; ..." if len(repeats) > _MOST_NAMED else ""
    fix = "Every one is kept, so remove any duplicate that was saved by mistake."
    return [f"{data.path}: {len(repeats):,} shoe(s) appear twice: {some}. {fix}"]
