"""Work out quantiles and bankroll bands from the first sessions of a run, so that memory stays flat."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, fields

import numpy as np

from ..engine.ledger import Ledger
from ..storage.columns import Column, Kind
from ..storage.layout import Layout
from ..storage.long_files import STRATEGY, labels_at, rows_csv
from .sums import by_item, exact_sum

QUANTILE_SESSIONS = 100_000
BAND_SESSIONS = 10_000
_AT_ONCE = 20_000  # sessions of several cells, which share the cost of each call of numpy
PERCENTILES = {"p05": 5, "p25": 25, "median": 50, "p75": 75, "p95": 95}
MOST_BYTES = 150 * 2**20  # cells beyond this are sampled afterwards, a group at a time
_FEW_CHECKPOINTS = 4
_BYTES_OF_A_NUMBER = 4  # in a sample, as a rule
_BYTES_OF_A_BAND_ROW = 400  # while bands.csv is written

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


def affordable(checkpoints: tuple[int, ...], cells: int, sessions: int) -> tuple[int, ...]:
    """Return the checkpoints, or only a few of them where the samples of all the cells would not fit in memory."""
    if len(sample_groups(cells, sessions, checkpoints)) == 1:
        return checkpoints
    return checkpoints[::-1][:: math.ceil(len(checkpoints) / _FEW_CHECKPOINTS)][::-1]


@dataclass
class Sample:
    """A `Sample` has some sessions of some cells. The first axis of an array is the cell, and the last the session."""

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
            profit=_narrowed(records["profit"][: ledger.looked_at, :wanted]),
            drawdown=_narrowed(records["max_drawdown"][: ledger.looked_at, :wanted]),
            losing_streak=_narrowed(records["longest_losing_streak"][: ledger.looked_at, :wanted]),
            played=records["end_reason"][: ledger.looked_at, :wanted] != 0,
            opening=_narrowed(records["final_bankroll"][in_bands] - records["profit"][in_bands]),
            hands=_narrowed(records["hands"][in_bands]),
            bankrolls=_narrowed(ledger.by_checkpoint()).transpose(0, 2, 1),
        )

    @classmethod
    def of_cells(cls, parts: Sequence[Sample], cells: slice) -> Sample:
        """Return all the sessions that some consecutive `parts` have of these cells."""
        return cls(*(_joined([getattr(part, field.name)[cells] for part in parts]) for field in fields(cls)))

    def only_played(self) -> Sample:
        """Return the sample of one cell without the visits that were never made."""
        arrays = (getattr(self, field.name) for field in fields(self))
        return Sample(*(each[..., self.played[0, : each.shape[-1]]] for each in arrays))


def _joined(parts: Sequence[np.ndarray]) -> np.ndarray:
    """Join arrays along their last axis, which then lies together in memory, however theirs did."""
    shape = *parts[0].shape[:-1], sum(part.shape[-1] for part in parts)
    return np.concatenate(parts, axis=-1, out=np.empty(shape, np.result_type(*{part.dtype for part in parts})))


def _narrowed(values: np.ndarray) -> np.ndarray:
    """Return a copy in 32 bits where those are enough, which halves the memory and the time to sort."""
    fits = max(values.max(initial=0), -values.min(initial=0)) < 2**31
    return values.astype(np.int32 if fits else np.int64, order="C")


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
    size = max(1, MOST_BYTES // (_BYTES_OF_A_NUMBER * words + _BYTES_OF_A_BAND_ROW * len(checkpoints)))
    return [range(first, min(first + size, cells)) for first in range(0, cells, size)]


def spreads_of(parts: Sequence[Sample], checkpoints: Sequence[int]) -> list[Spread]:
    """Return the spread of each cell of a sample that comes in `parts`."""
    are_all_played = all(part.played.all() for part in parts)
    step = max(1, _AT_ONCE // sum(part.played.shape[1] for part in parts)) if are_all_played else 1

    def of_some(first: int) -> list[Spread]:
        sample = Sample.of_cells(parts, slice(first, first + step))
        return _spreads(sample if are_all_played else sample.only_played(), np.array(checkpoints))

    with ThreadPoolExecutor(2) as threads:  # numpy sorts without the GIL
        return [spread for some in threads.map(of_some, range(0, len(parts[0].played), step)) for spread in some]


def _spreads(sample: Sample, checkpoints: np.ndarray) -> list[Spread]:
    profits, drawdowns = (by_item(_percentiles(np.sort(values))) for values in (sample.profit, sample.drawdown))
    streaks = np.median(sample.losing_streak, axis=-1).tolist()
    return list(map(Spread, profits, drawdowns, streaks, _bands(sample, checkpoints)))


def bands_csv(spreads: Sequence[Spread], labels: Sequence[str]) -> bytes:
    cells = np.repeat(np.arange(len(labels)), [len(spread.band["hand"]) for spread in spreads])
    values = {column.name: np.concatenate([spread.band[column.name] for spread in spreads]) for column in _BAND_COLUMNS}
    return BANDS.header(labels) + rows_csv(BANDS, {**values, "strategy": labels_at(labels, cells)})


def _bands(sample: Sample, checkpoints: np.ndarray) -> Iterator[dict[str, np.ndarray]]:
    most_reached = np.searchsorted(checkpoints, sample.hands.max()) + 1
    by_mark = np.concatenate([sample.opening[:, None], sample.bankrolls[:, :most_reached]], axis=1)
    by_mark.sort()
    sessions = by_mark.shape[-1]
    columns = {f"bankroll_{name}": cents for name, cents in _percentiles(by_mark).items()}
    columns["bankroll_mean"] = (exact_sum(by_mark) / (100 * sessions)).astype(float)
    for cell, hands in enumerate(np.sort(sample.hands)):
        longest = int(hands[-1])
        reached = int(np.searchsorted(checkpoints, longest)) + 1 if longest else 0
        marks = np.concatenate([[0], np.minimum(checkpoints[:reached], longest)])
        own = {name: values[cell, : reached + 1] for name, values in columns.items()}
        yield own | {"hand": marks, "playing": 1 - np.searchsorted(hands, marks) / sessions}


def _percentiles(ordered: np.ndarray) -> dict[str, np.ndarray]:
    """Return percentiles in cents along the last axis, interpolating between neighbours."""
    last = ordered.shape[-1] - 1
    found = {}
    for name, percent in PERCENTILES.items():
        below, hundredths = divmod(percent * last, 100)
        low = ordered[..., below].astype(np.int64)
        high = ordered[..., min(below + 1, last)]
        found[name] = low + np.rint((high - low) * (hundredths / 100)).astype(np.int64)
    return found
