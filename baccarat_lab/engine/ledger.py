"""Hold the numbers that a batch of sessions leaves, in flat buffers that compiled and interpreted play both write."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..codegen.dialect import Shared, part, rare, unchecked, unrolled
from ..game.bets import BET_SLOTS
from .bet_slip import BetSlip
from .drain import Take
from .hand_buffer import HandBuffer, NativeBuffer
from .histograms import Histograms
from .log import SKIPPED, Log, row_of_words
from .stake_sample import Sampling, StakeSample
from .tally import RECORD, Tally
from .tally_kernel import tally_kernel

# A row of the log of hands. `bets` and `limits` have a bit for each that applied.
LOG_ROW = row_of_words(
    "column", "session", "hand", "shoe", "coup", "won", "bets", "limits", "stake", "profit", "bankroll"
)
_ROW, _COLUMN = range(2)  # positions in `Ledger.opened`, which is how Python learns where compiled code stopped
_CAREER_BANKROLL = RECORD.index("career_bankroll")


@part
class Ledger:
    """A `Ledger` has a column for each strategy, and `count` rows that are numbered from `first`.

    A row is a session. With careers it is a visit, which the player may never make.

    Args:
        stop: An array whose first item is set to 1 to cancel play.
        log_from: The first row that is logged hand by hand, as `log_until` is the last.
        log_rows: How many hands the log holds before `drain` is handed them.
        look_until: The last row that notes its bankroll at the `checkpoints`, in the first `looked_at` columns.
        count_until: The last row whose streaks and stakes are counted, for `take_counts`.
        counters: How many of a strategy's own counters there is room for.
        samplings: For each column, the hands whose stakes `take_stakes` is handed.
    """

    stop: Shared
    opened: Shared
    checkpoints: Shared
    records: Shared
    wagered: Shared
    placed: Shared
    hands_by_bet: Shared
    counted: Shared
    bankrolls: Shared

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
        samplings: Sequence[Sampling] = (),
        take_stakes: Take | None = None,
    ) -> None:
        self.first = first
        self.count = count
        self.column = 0
        self.number = 0
        self.stop = (np.zeros(1, np.int64) if stop is None else stop).data
        self.opened = np.zeros(2, np.int64).data
        self.records = np.empty(len(RECORD) * columns * count, np.int64).data
        # Only the parts of the bets that are `placed` are ever written, so the rest takes no memory.
        self.wagered = np.empty(BET_SLOTS * columns * count, np.int64).data
        self.placed = np.zeros(BET_SLOTS, np.int64).data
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

        self.failures: list[BaseException] = []
        self.log_from = log_from
        self.log_until = log_until
        self.hand_log = Log(LOG_ROW, log_rows, drain, self.failures)
        self.logging = False
        self.stakes = StakeSample(samplings or [Sampling()] * columns, take_stakes, self.failures)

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
        self.opened[_ROW] = number
        self.opened[_COLUMN] = column
        self.hand_log.open_session()
        self.stakes.log.open_session()
        self.logging = self.log_from <= number <= self.log_until
        self.looked = 0 if number <= self.look_until and column < self.looked_at else self.looks
        self.look_at = (column * self.looked_count + number - self.first) * self.looks
        self.counting = number <= self.count_until
        self.counts.open(column)

    def cancelled(self) -> bool:
        return self.stop[0] != 0

    @unchecked
    def look(self, buffer: HandBuffer, hands_before: int) -> None:
        """Count the buffer's hands and note its checkpoints. The buffer must have been copied to `native`."""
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
    def log(
        self, hand: int, shoe: int, coup: int, won: bool, slip: BetSlip, limits: int, profit: int, cash: int
    ) -> None:
        at = self.hand_log.add_row()
        if at != SKIPPED:
            bets, stake = slip.mask(), slip.total()
            for value in (self.column, self.number, hand, shoe, coup, int(won), bets, limits, stake, profit, cash):
                self.hand_log.words[at] = value
                at += 1

    @unchecked
    def close(self, tally: Tally, cash: int) -> None:
        at = self.column * self.count + self.number - self.first
        for name in unrolled(RECORD):
            self.records[at] = getattr(tally, name)
            at += self.columns * self.count
        for look in range(self.looked, self.looks):
            self.bankrolls[self.look_at + look] = cash
        for bet in range(BET_SLOTS):
            if tally.by_bet[bet]:
                self._note_wagered(bet, tally.by_bet[bet])
                self.hands_by_bet[self.column * BET_SLOTS + bet] += tally.hands_by_bet[bet]
        if self.counting and tally.end_reason:
            self.counts.close(tally.longest_losing_streak, tally.max_stake)

    @unchecked
    def note_counter(self, counter: int, count: int) -> None:
        if counter < self.counters:
            self.counted[(self.column * self.counters + counter) * self.count + self.number - self.first] = count

    @unchecked
    def last_career_bankroll(self) -> int:
        """Return what the row before this one left. A ledger always begins with a player's first visit."""
        return self.records[(_CAREER_BANKROLL * self.columns + self.column) * self.count + self.number - self.first - 1]

    @unchecked
    def _note_wagered(self, bet: int, cents: int) -> None:
        size = self.columns * self.count
        if not self.placed[bet]:
            self.placed[bet] = 1
            for at in range(bet * size, (bet + 1) * size):
                self.wagered[at] = 0
        self.wagered[bet * size + self.column * self.count + self.number - self.first] = cents

    def session(self) -> int:
        """Return the row that was opened last, also by compiled code."""
        return int(self.opened[_ROW])

    def rewind(self, column: int, first: int) -> None:
        """Forget the unfinished session of a column. That is the `first`, if play gave up before it opened any."""
        if self.opened[_COLUMN] != column:
            self.open(column, first)
        self.hand_log.rewind()
        self.stakes.log.rewind()

    def mark_replayed(self, column: int, sessions: range) -> None:
        self.by_record()["replayed"][column, sessions.start - self.first : sessions.stop - self.first] = 1

    def logged(self) -> np.ndarray:
        """Return the hands of the log that have not been drained."""
        return self.hand_log.held()

    def by_record(self) -> dict[str, np.ndarray]:
        """Return each statistic of the tally, by column and row."""
        return dict(zip(RECORD, np.asarray(self.records).reshape(len(RECORD), self.columns, self.count), strict=True))

    def by_bet(self) -> dict[int, np.ndarray]:
        """Return the cents wagered on each bet that was placed, by column and row."""
        wagered = np.asarray(self.wagered).reshape(BET_SLOTS, self.columns, self.count)
        return {bet: wagered[bet] for bet in range(BET_SLOTS) if self.placed[bet]}

    def by_only_bet(self) -> np.ndarray:
        """Return the number of hands that had a single bet, by column and bet."""
        return np.asarray(self.hands_by_bet).reshape(-1, BET_SLOTS)

    def by_counter(self) -> np.ndarray:
        """Return the strategies' own counters, by column, counter and row."""
        return np.asarray(self.counted).reshape(self.columns, self.counters, self.count)

    def by_checkpoint(self) -> np.ndarray:
        """Return the bankrolls, by column, row and checkpoint."""
        return np.asarray(self.bankrolls).reshape(self.looked_at, self.looked_count, self.looks)
