"""Quantiles and bankroll bands, from the first sessions of a run, so that memory stays flat."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..engine.ledger import Ledger
from .totals import exact_sum

QUANTILE_SESSIONS = 100_000
BAND_SESSIONS = 10_000
PERCENTILES = {"p05": 0.05, "p25": 0.25, "median": 0.5, "p75": 0.75, "p95": 0.95}
MOST_BYTES = 150 * 2**20  # cells beyond this are sampled afterwards, a group at a time


def checkpoints_for(longest: int) -> tuple[int, ...]:
    """Every hand at first, then steps that grow, since most sessions may end long before `longest`."""
    hands = [1]
    while hands[-1] < longest:
        step = max(1, min(hands[-1] // 16, longest // 60))
        hands.append(min(hands[-1] + step, longest))
    return tuple(hands)


@dataclass
class Sample:
    """Some sessions of some cells. The first two axes of each array are the cell and the session."""

    profit: np.ndarray
    drawdown: np.ndarray
    hands: np.ndarray
    bankrolls: np.ndarray  # at each checkpoint; of sessions up to BAND_SESSIONS only, as is `hands`

    @classmethod
    def of(cls, records: dict[str, np.ndarray], ledger: Ledger, wanted: int) -> Sample | None:
        if wanted <= 0 or not ledger.looked_at:
            return None
        profit, drawdown = (records[name][: ledger.looked_at, :wanted].copy() for name in ("profit", "max_drawdown"))
        return cls(
            profit, drawdown, records["hands"][: ledger.looked_at, : ledger.looked_count].copy(), ledger.by_checkpoint()
        )


class Samples:
    """Gathers the sample of one group of cells at a time, and keeps only what is worked out from it."""

    def __init__(self, bankrolls: list[int], sessions: int, checkpoints: tuple[int, ...]) -> None:
        each = 8 * (2 * min(sessions, QUANTILE_SESSIONS) + min(sessions, BAND_SESSIONS) * (len(checkpoints) + 1))
        size, cells = max(1, MOST_BYTES // each), range(len(bankrolls))
        self.groups = [cells[first : first + size] for first in cells[::size]]
        self.quantiles: list[dict[str, int]] = []
        self.bands: list[dict[str, np.ndarray]] = []
        self._bankrolls, self._checkpoints = bankrolls, np.array(checkpoints)
        self._parts: list[Sample] = []

    def add(self, part: Sample | None) -> None:
        if part is not None:
            self._parts.append(part)

    def finish(self, play_again: Callable[[range], Iterable[Sample | None]]) -> None:
        """The first group was added during the run."""
        for group in self.groups:
            for part in play_again(group) if group.start else ():
                self.add(part)
            for at, cell in enumerate(group):
                self._reduce(at, self._bankrolls[cell])
            self._parts = []

    def _reduce(self, at: int, opening: int) -> None:
        profit, drawdown, hands, bankrolls = (
            np.concatenate([getattr(part, name)[at] for part in self._parts]) for name in Sample.__annotations__
        )
        found = {f"profit_{name}": value for name, value in _percentiles(np.sort(profit)).items()}
        self.quantiles.append(found | {"max_drawdown_p95": _percentiles(np.sort(drawdown))["p95"]})
        longest = int(hands.max())
        used = int(np.searchsorted(self._checkpoints, longest)) + 1 if longest else 0
        marks = np.concatenate([[0], np.minimum(self._checkpoints[:used], longest)])
        by_mark = np.empty((used + 1, len(hands)), np.int64)
        by_mark[0], by_mark[1:] = opening, bankrolls[:, :used].T
        by_mark.sort()
        band = {f"bankroll_{name}": values for name, values in _percentiles(by_mark).items()}
        playing = 1 - np.searchsorted(np.sort(hands), marks) / len(hands)
        mean = (exact_sum(by_mark) / (100 * len(hands))).astype(float)
        self.bands.append({"hand": marks, "bankroll_mean": mean, **band, "playing": playing})


def _percentiles(ordered: np.ndarray) -> dict[str, Any]:
    """In cents, along the last axis, interpolating between neighbours."""
    last, found = ordered.shape[-1] - 1, {}
    for name, share in PERCENTILES.items():
        below, hundredths = divmod(round(100 * share) * last, 100)
        low, high = ordered[..., below], ordered[..., min(below + 1, last)]
        found[name] = low + np.rint((high - low) * (hundredths / 100)).astype(np.int64)
    return found
