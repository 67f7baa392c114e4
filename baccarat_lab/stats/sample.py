"""Work out quantiles and bankroll bands from the first sessions of a run, so that memory stays flat."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ..engine.ledger import Ledger
from ..storage.columns import Column, Kind
from ..storage.layout import Layout
from ..storage.long_files import STRATEGY, labels_at, rows_csv
from .sums import exact_sum

QUANTILE_SESSIONS = 100_000
BAND_SESSIONS = 10_000
PERCENTILES = {"p05": 5, "p25": 25, "median": 50, "p75": 75, "p95": 95}
MOST_BYTES = 150 * 2**20  # cells beyond this are sampled afterwards, a group at a time

_BAND_COLUMNS = [
    Column("hand", Kind.COUNT),
    Column("bankroll_mean", Kind.DECIMAL),
    *(Column(f"bankroll_{name}", Kind.MONEY) for name in PERCENTILES),
    Column("playing", Kind.DECIMAL),
]
BANDS = Layout(
    "bands.csv",
    columns=[STRATEGY, *_BAND_COLUMNS],
    never_empty=[column.name for column in (STRATEGY, *_BAND_COLUMNS)],
)


def checkpoints_for(longest: int) -> tuple[int, ...]:
    """Return every hand at first, then steps that grow, since most sessions may end long before `longest`."""
    hands = [1]
    while hands[-1] < longest:
        step = max(1, min(hands[-1] // 16, longest // 60))
        hands.append(min(hands[-1] + step, longest))
    return tuple(hands)


@dataclass
class Sample:
    """A `Sample` has some sessions of some cells. The first two axes of each array are the cell and the session."""

    profit: np.ndarray
    drawdown: np.ndarray
    losing_streak: np.ndarray
    played: np.ndarray  # false for the visits that a career never reached
    # Of sessions up to BAND_SESSIONS only.
    opening: np.ndarray
    hands: np.ndarray
    bankrolls: np.ndarray  # at each checkpoint

    @classmethod
    def of(cls, ledger: Ledger) -> Sample | None:
        """Return a ledger's sample, or None where it has none of the first sessions."""
        wanted = QUANTILE_SESSIONS - ledger.sessions.start + 1
        if wanted <= 0 or not ledger.looked_at:
            return None
        records = ledger.by_record()
        in_bands = np.s_[: ledger.looked_at, : ledger.looked_count]
        return cls(
            profit=records["profit"][: ledger.looked_at, :wanted].copy(),
            drawdown=records["max_drawdown"][: ledger.looked_at, :wanted].copy(),
            losing_streak=records["longest_losing_streak"][: ledger.looked_at, :wanted].astype(np.int32),
            played=records["end_reason"][: ledger.looked_at, :wanted] != 0,
            opening=records["final_bankroll"][in_bands] - records["profit"][in_bands],
            hands=records["hands"][in_bands].copy(),
            bankrolls=ledger.by_checkpoint(),
        )


@dataclass(frozen=True)
class Spread:
    """A `Spread` is what is kept of one cell's sample. Percentiles are cents, by their names in PERCENTILES."""

    profit: dict[str, int]
    drawdown: dict[str, int]
    median_losing_streak: float
    band: dict[str, np.ndarray]  # its columns of bands.csv


def sample_groups(cells: int, sessions: int, checkpoints: Sequence[int]) -> list[range]:
    """Split the cells into groups whose samples fit in memory together."""
    words = 3 * min(sessions, QUANTILE_SESSIONS) + min(sessions, BAND_SESSIONS) * (len(checkpoints) + 2)
    size = max(1, MOST_BYTES // (8 * words))
    return [range(first, min(first + size, cells)) for first in range(0, cells, size)]


def spread_of(parts: Sequence[Sample], index: int, checkpoints: Sequence[int]) -> Spread:
    """Return the spread of the cell that is at `index` in each part."""
    played = np.concatenate([part.played[index] for part in parts])

    def joined(field: Callable[[Sample], np.ndarray]) -> np.ndarray:
        values = np.concatenate([field(part)[index] for part in parts])
        return values if played.all() else values[played[: len(values)]]

    hands = joined(lambda part: part.hands)
    bankrolls = joined(lambda part: part.bankrolls)
    return Spread(
        profit=_whole_percentiles(joined(lambda part: part.profit)),
        drawdown=_whole_percentiles(joined(lambda part: part.drawdown)),
        median_losing_streak=float(np.median(joined(lambda part: part.losing_streak))),
        band=_band(hands, bankrolls, joined(lambda part: part.opening), np.array(checkpoints)),
    )


def _whole_percentiles(values: np.ndarray) -> dict[str, int]:
    return {name: int(cents) for name, cents in _percentiles(np.sort(values)).items()}


def bands_csv(spreads: Sequence[Spread], labels: Sequence[str]) -> bytes:
    cells = np.repeat(np.arange(len(labels)), [len(spread.band["hand"]) for spread in spreads])
    values = {column.name: np.concatenate([spread.band[column.name] for spread in spreads]) for column in _BAND_COLUMNS}
    return BANDS.header(labels) + rows_csv(BANDS, {**values, "strategy": labels_at(labels, cells)})


def _band(
    hands: np.ndarray, bankrolls: np.ndarray, opening: np.ndarray, checkpoints: np.ndarray
) -> dict[str, np.ndarray]:
    longest = int(hands.max())
    reached = int(np.searchsorted(checkpoints, longest)) + 1 if longest else 0
    marks = np.concatenate([[0], np.minimum(checkpoints[:reached], longest)])
    by_mark = np.empty((reached + 1, len(hands)), np.int64)
    by_mark[0] = opening
    by_mark[1:] = bankrolls[:, :reached].T
    by_mark.sort()
    return {
        "hand": marks,
        "bankroll_mean": (exact_sum(by_mark) / (100 * len(hands))).astype(float),
        **{f"bankroll_{name}": cents for name, cents in _percentiles(by_mark).items()},
        "playing": 1 - np.searchsorted(np.sort(hands), marks) / len(hands),
    }


def _percentiles(ordered: np.ndarray) -> dict[str, np.ndarray]:
    """Return percentiles in cents along the last axis, interpolating between neighbours."""
    last = ordered.shape[-1] - 1
    found = {}
    for name, percent in PERCENTILES.items():
        below, hundredths = divmod(percent * last, 100)
        low = ordered[..., below]
        high = ordered[..., min(below + 1, last)]
        found[name] = low + np.rint((high - low) * (hundredths / 100)).astype(np.int64)
    return found
