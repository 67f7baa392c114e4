"""Pick a sweep's best cell by the column of the summary that `best_by` names."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from ..game.names import plain_name
from .figures import Figures


@dataclass(frozen=True)
class BestBy:
    column: str
    lowest: bool

    @classmethod
    def of(cls, typed: str) -> BestBy:
        text = typed.strip()
        return cls(plain_name(text.lstrip("+-−")), lowest=text.startswith(("-", "−")))

    def best_of(self, cells: Sequence[Figures], values: Sequence[float | Fraction | None]) -> int | None:
        """Return the index of the best cell that placed a bet. Of cells that are level, it is the one worth most."""
        ranks = {
            index: (-value if self.lowest else value, cell.expected.value)
            for index, (cell, value) in enumerate(zip(cells, values, strict=True))
            if value is not None and cell.totals.sum.wagered
        }
        return max(ranks, key=ranks.__getitem__, default=None)
