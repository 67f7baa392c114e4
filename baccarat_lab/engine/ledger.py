"""Where a batch of sessions leaves its numbers: flat buffers that compiled and interpreted play both write."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

import numpy as np

from ..codegen.dialect import Shared, part, rare, unchecked, unrolled
from ..game.bets import BET_SLOTS
from .bet_slip import BetSlip
from .drain import Drain, Take
from .hand_buffer import HandBuffer, NativeBuffer
from .histograms import Histograms
from .tally import RECORD, Tally
from .tally_kernel import tally_kernel

# A row of the log. `bets` and `limits` have a bit for each that applied.
LOG_ROW = np.dtype(
    [
        (name, np.int64)
        for name in ("column", "session", "hand", "shoe", "coup", "bets", "limits", "stake", "profit", "bankroll")
    ]
)
_LOG_WIDTH = LOG_ROW.itemsize // 8
_HALF_WORD = 32
_CAREER_BANKROLL = RECORD.index("career_bankroll")

# Places in `Ledger.status`.
SESSION, LOGGED, LOGGED_BEFORE, DRAINED = range(4)


@part
class Ledger:
    """Holds `count` sessions from `first`, for `columns` strategies.

    With careers, these are places. Those from `log_from` to `log_until` are logged hand by hand; `drain` is handed the
    log whenever it is full. Those up to `look_until` note their bankroll at the `checkpoints`, for the first
    `looked_at` strategies. Those up to `count_until` have their streaks and stakes counted, for `take_counts`.
    Each has room for `counters` of the author's own.
    """

    stop: Shared  # set to 1 to cancel
    checkpoints: Shared
    records: Shared
    wagered: Shared
    hands_by_bet: Shared
    counted: Shared
    bankrolls: Shared
    rows: Shared
    status: Shared

    def __init__(
        self,
        first: int,
        count: int,
        columns: int,
        stop: np.ndarray | None = None,
        log_until: int = 0,
        log_from: int = 1,
        log_rows: int = 1,
        drain: Take | None = None,
        look_until: int = 0,
        looked_at: int = 0,
        checkpoints: Sequence[int] = (),
        count_until: int = 0,
        take_counts: Take | None = None,
        counters: int = 0,
    ) -> None:
        self.first = first
        self.count = count
        self.column = 0
        self.number = 0
        self.stop = (np.zeros(1, np.int64) if stop is None else stop).data
        self.status = np.zeros(4, np.int64).data
        self.records = np.empty(len(RECORD) * columns * count, np.int64).data
        self.wagered = np.zeros(columns * BET_SLOTS * 2, np.int64).data
        self.hands_by_bet = np.zeros(columns * BET_SLOTS, np.int64).data
        self.native = NativeBuffer(tally_kernel())
        self.columns = columns
        self.counters = counters
        self.counted = np.zeros(columns * counters * count, np.int64).data

        self.look_until = look_until
        self.looked_at = looked_at
        self.looks = len(checkpoints)
        self.looked_count = max(0, min(count, look_until - first + 1))
        self.checkpoints = np.array(checkpoints, np.int64).data
        self.bankrolls = np.empty(looked_at * self.looked_count * self.looks, np.int64).data
        self.looked = 0
        self.look_at = 0

        self.log_from = log_from
        self.log_until = log_until
        self.log_rows = log_rows
        self.rows = np.empty(log_rows * _LOG_WIDTH, np.int64).data
        self.logging = False
        self.failures: list[BaseException] = []
        self.drain = Drain(partial(_empty, self.rows, self.status, drain) if drain else None, self.failures)

        self.count_until = count_until if take_counts else 0
        self.counts = Histograms(take_counts, self.failures)
        self.counting = False

    @property
    def sessions(self) -> range:
        return range(self.first, self.first + self.count)

    @unchecked
    def open(self, column: int, number: int) -> None:
        self.column = column
        self.number = number
        self.status[SESSION] = number
        self.status[LOGGED_BEFORE] = self.status[DRAINED] + self.status[LOGGED]
        self.logging = self.log_from <= number <= self.log_until
        self.looked = 0 if number <= self.look_until and column < self.looked_at else self.looks
        self.look_at = (column * self.looked_count + number - self.first) * self.looks
        self.counting = number <= self.count_until
        self.counts.open(column)

    def cancelled(self) -> bool:
        return self.stop[0] != 0

    @unchecked
    def look(self, buffer: HandBuffer, hands_before: int) -> None:
        """At the hands on the buffer, which must be on the native too."""
        if self.counting:
            self.counts.add_hands(self.native, buffer.count, hands_before)
        hands = hands_before + buffer.count
        look = self.looked
        while look < self.looks and (checkpoint := self.checkpoints[look]) <= hands:
            self.bankrolls[self.look_at + look] = buffer.bankrolls[checkpoint - hands_before]
            look += 1
        self.looked = look

    @rare
    @unchecked
    def log(self, hand: int, shoe: int, coup: int, slip: BetSlip, limits: int, profit: int, cash: int) -> None:
        if self.status[LOGGED] == self.log_rows:
            self.drain.run()
        row = self.status[LOGGED]
        if row >= 0:  # below zero while a replay passes rows that were already drained
            at = row * _LOG_WIDTH
            for value in (self.column, self.number, hand, shoe, coup, slip.mask(), limits, slip.total(), profit, cash):
                self.rows[at] = value
                at += 1
        self.status[LOGGED] = row + 1

    @unchecked
    def close(self, tally: Tally, cash: int) -> None:
        at = self.column * len(RECORD) * self.count + self.number - self.first
        for name in unrolled(RECORD):
            self.records[at] = getattr(tally, name)
            at += self.count
        for look in range(self.looked, self.looks):
            self.bankrolls[self.look_at + look] = cash
        for bet in range(BET_SLOTS):
            if tally.by_bet[bet]:
                self._add_wagered(bet, tally.by_bet[bet])
                self.hands_by_bet[self.column * BET_SLOTS + bet] += tally.hands_by_bet[bet]
        if self.counting and tally.end_reason:
            self.counts.close(tally.longest_losing_streak, tally.max_stake)

    @unchecked
    def note_counter(self, counter: int, count: int) -> None:
        if counter < self.counters:
            self.counted[(self.column * self.counters + counter) * self.count + self.number - self.first] = count

    @unchecked
    def last_career_bankroll(self) -> int:
        """What the place before this one left. A ledger always begins with a player's first visit."""
        return self.records[(self.column * len(RECORD) + _CAREER_BANKROLL) * self.count + self.number - self.first - 1]

    @unchecked
    def _add_wagered(self, bet: int, cents: int) -> None:
        """Summed in two halves, which no batch can overflow."""
        at = (self.column * BET_SLOTS + bet) * 2
        high = cents >> _HALF_WORD
        self.wagered[at] += high
        self.wagered[at + 1] += cents - (high << _HALF_WORD)

    def session(self) -> int:
        """The one that was opened last, also by compiled code."""
        return int(self.status[SESSION])

    def rewind(self) -> None:
        """Forget the unfinished session."""
        self.status[LOGGED] = self.status[LOGGED_BEFORE] - self.status[DRAINED]

    def mark_replayed(self, column: int, sessions: range) -> None:
        self.by_record()["replayed"][column, sessions.start - self.first : sessions.stop - self.first] = 1

    def logged(self) -> np.ndarray:
        """The rows of the log that have not been drained."""
        return np.asarray(self.rows).view(LOG_ROW)[: max(self.status[LOGGED], 0)]

    def by_record(self) -> dict[str, np.ndarray]:
        """Each statistic of the tally, by strategy and session."""
        records = np.asarray(self.records).reshape(-1, len(RECORD), self.count)
        return {name: records[:, at] for at, name in enumerate(RECORD)}

    def by_bet(self) -> np.ndarray:
        """Cents wagered, by strategy and bet, as Python integers."""
        high, low = np.asarray(self.wagered).reshape(-1, BET_SLOTS, 2).astype(object).transpose(2, 0, 1)
        return np.asarray((high << _HALF_WORD) + low)

    def by_only_bet(self) -> np.ndarray:
        """Hands with a single bet, by strategy and bet."""
        return np.asarray(self.hands_by_bet).reshape(-1, BET_SLOTS)

    def by_counter(self) -> np.ndarray:
        """The authors' own counters, by strategy, counter and session."""
        return np.asarray(self.counted).reshape(self.columns, self.counters, self.count)

    def by_checkpoint(self) -> np.ndarray:
        """Bankrolls, by strategy, session and checkpoint."""
        return np.asarray(self.bankrolls).reshape(self.looked_at, self.looked_count, self.looks)


def _empty(rows: memoryview, status: memoryview, take: Take) -> None:
    take(np.asarray(rows).view(LOG_ROW))
    status[DRAINED] += status[LOGGED]
    status[LOGGED] = 0
