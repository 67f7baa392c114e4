"""Rank a result on recorded shoes among its seeded samples."""

from __future__ import annotations

from dataclasses import dataclass

from .intervals import LEVEL
from .summary_rows import SummaryRow


@dataclass(frozen=True)
class Rank:
    """A `Rank` has the shares of the samples that did better than the record, and the same."""

    samples: int
    better: float
    same: float | None  # None in an older summary, where `better` holds half of them

    @classmethod
    def of(cls, row: SummaryRow) -> Rank | None:
        """Return a row's rank, or None where it has no samples."""
        samples = row.luck_samples
        if not samples or row.luck_percentile is None:
            return None
        if row.luck_better is None or row.luck_same is None:
            return cls(samples, 1 - row.luck_percentile / 100, None)
        return cls(samples, row.luck_better / samples, row.luck_same / samples)

    @property
    def worse(self) -> float:
        return max(0.0, round(1 - self.better - (self.same or 0), 12))

    def is_unusually_good(self, tried: int) -> bool:
        """Return whether few samples did as well, after allowing for the number of strategies tried."""
        return max(1 - self.worse, 1 / (self.samples + 1)) * tried < LEVEL / 2

    def is_unusually_bad(self) -> bool:
        return self.better > 1 - LEVEL / 2
