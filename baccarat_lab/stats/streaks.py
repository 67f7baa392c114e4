"""streaks.csv and stakes.csv: how often each streak and each stake came up, in the first sessions of a run."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np

from ..engine import histogram_kernel as counts
from ..storage.columns import Column, Kind
from ..storage.layout import Layout
from ..storage.long_files import STRATEGY

COUNTED_SESSIONS = 10_000
MOST_STAKES = 200  # different ones; more are grouped, by rounding down to two digits

_P_SESSION = Column("p_session", Kind.DECIMAL)
STREAKS = Layout(
    "streaks.csv",
    columns=[
        STRATEGY,
        Column("kind", Kind.TEXT),
        Column("length", Kind.COUNT),
        Column("count", Kind.COUNT),
        _P_SESSION,
    ],
    never_empty=("strategy", "kind", "length", "count", "p_session"),
)
STAKES = Layout(
    "stakes.csv",
    columns=[STRATEGY, Column("stake", Kind.MONEY), Column("bets", Kind.COUNT), _P_SESSION],
    never_empty=("strategy", "stake", "bets", "p_session"),
)
_STREAK_KINDS = {"winning": (1, counts.LONGEST_WINNING_STREAK), "losing": (-1, counts.LONGEST_LOSING_STREAK)}


@dataclass
class CellCounts:
    """`CellCounts` has how often each value of each of `counts.KINDS` came up. It may be grouped at any time."""

    by_kind: dict[int, Counter[int]] = field(default_factory=lambda: {kind: Counter() for kind in counts.KINDS})
    is_grouped: bool = False

    def add(self, other: CellCounts) -> None:
        for kind, found in other.by_kind.items():
            self.by_kind[kind].update(found)
        self.is_grouped |= other.is_grouped
        self.group_if_many()

    def group_if_many(self) -> None:
        self.is_grouped |= len(self.by_kind[counts.STAKE]) > MOST_STAKES
        if self.is_grouped:
            for kind in (counts.STAKE, counts.LARGEST_STAKE):
                grouped: Counter[int] = Counter()
                for cents, count in self.by_kind[kind].items():
                    grouped[_two_digits(cents)] += count
                self.by_kind[kind] = grouped

    def reaching(self, most_in_a_session: int, values: list[int]) -> list[Fraction]:
        """Return, for each value, the share of sessions whose highest was at least that."""
        highest = self.by_kind[most_in_a_session]
        return [Fraction(sum(n for top, n in highest.items() if top >= value), highest.total()) for value in values]


class BatchCounts:
    """Takes what a ledger counts, by its column."""

    def __init__(self) -> None:
        self.by_column: dict[int, CellCounts] = defaultdict(CellCounts)

    def take(self, rows: np.ndarray) -> None:
        for what, value, count in rows.tolist():
            column, kind = divmod(what, len(counts.KINDS))
            if value or kind not in (counts.STAKE, counts.STREAK_REACHED):
                self.by_column[column].by_kind[kind][value] += count
        for column in set((rows["what"] // len(counts.KINDS)).tolist()):
            self.by_column[column].group_if_many()


@dataclass(frozen=True)
class _Streak:
    strategy: str
    kind: str
    length: int
    count: int
    p_session: Fraction


@dataclass(frozen=True)
class _Stake:
    strategy: str
    stake: int
    bets: int
    p_session: Fraction


def streaks_csv(cells: Mapping[str, CellCounts]) -> bytes:
    """`cells` goes by label."""
    return STREAKS.to_csv([row for label, own in cells.items() for row in _streaks(label, own)])


def stakes_csv(cells: Mapping[str, CellCounts]) -> bytes:
    return STAKES.to_csv([row for label, own in cells.items() for row in _stakes(label, own)])


def _streaks(label: str, own: CellCounts) -> Iterator[_Streak]:
    reached = own.by_kind[counts.STREAK_REACHED]
    for name, (sign, longest) in _STREAK_KINDS.items():
        ended = {abs(at): times - reached[at + sign] for at, times in reached.items() if at * sign > 0}
        lengths = sorted(length for length, times in ended.items() if times)
        for length, share in zip(lengths, own.reaching(longest, lengths), strict=True):
            yield _Streak(label, name, length, ended[length], share)


def _stakes(label: str, own: CellCounts) -> Iterator[_Stake]:
    stakes = sorted(own.by_kind[counts.STAKE])
    for stake, share in zip(stakes, own.reaching(counts.LARGEST_STAKE, stakes), strict=True):
        yield _Stake(label, stake, own.by_kind[counts.STAKE][stake], share)


def _two_digits(cents: int) -> int:
    step: int = 10 ** max(len(str(cents)) - 2, 0)
    return cents - cents % step
