"""Choose the hands whose stakes are valued at their exact odds, and note those stakes.

An exact value costs as much as a hundred hands' play, so most strategies have only a sample of their hands valued. The
choice depends on no card and no bet, and each stake has a weight for the hands that it stands for.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..codegen.dialect import Shared, part, rare, unchecked
from .bet_slip import BetSlip
from .drain import Take
from .log import SKIPPED, Log, row_of_words
from .money import UNLIMITED

# `weight` is how many hands the row stands for.
STAKE_ROW = row_of_words("column", "hand_key", "bet", "stake", "weight")
# A hand's key has its row of the ledger, counted from 0, then its shoe, then its number in that shoe.
ROW_AT, SHOE_AT = 40, 8
LAST_HAND = (1 << SHOE_AT) - 1  # no shoe that can be dealt is this long
_ROWS = 16_384
_SCATTER = 40_503  # an odd number, so that consecutive sessions take every offset in turn


class Sampling(NamedTuple):
    """A `Sampling` takes one hand in every `stride`, a power of two, in the first `sessions`.

    Unless it takes `every_shoe`, it takes a session's nth shoe only about once in n times.
    """

    sessions: int = 0
    stride: int = 1
    every_shoe: bool = True


_WIDTH = len(Sampling._fields)


@part
class StakeSample:
    """A `StakeSample` follows one `Sampling` for each column of a ledger."""

    samplings: Shared

    def __init__(self, samplings: Sequence[Sampling], take: Take | None, failures: list[BaseException]) -> None:
        self.samplings = np.array(samplings, np.int64).ravel().data
        self.log = Log(STAKE_ROW, _ROWS if take else 1, take, failures)
        self.column = 0
        self.row = 0
        self.session = 0
        self.stride = 0
        self.weight = 0

    @unchecked
    def open(self, column: int, row: int, session: int) -> None:
        self.column = column
        self.row = row
        self.session = session
        self.stride = self.samplings[column * _WIDTH + 1] if session <= self.samplings[column * _WIDTH] else 0

    @unchecked
    def first_hand(self, shoe: int) -> int:
        """Return the number of the first hand to note in a session's shoe, or UNLIMITED if there is none."""
        if not self.stride:
            return UNLIMITED
        shoes_for_one = 1
        while 2 * shoes_for_one <= shoe and not self.samplings[self.column * _WIDTH + 2]:
            shoes_for_one *= 2
        self.weight = shoes_for_one * self.stride
        # All offsets are as likely. One in `shoes_for_one` takes this shoe, and its quotient picks the hand.
        offset = (self.session * _SCATTER + shoe) & (self.weight - 1)
        return UNLIMITED if offset & (shoes_for_one - 1) else offset // shoes_for_one + 1

    @rare
    @unchecked
    def note(self, shoe: int, hand: int, slip: BetSlip) -> int:
        """Note the stakes of the hand that has just been played, and return the number of the next to note."""
        hand_key = self.row << ROW_AT | shoe << SHOE_AT | min(hand, LAST_HAND)
        for placed in range(slip.count):
            bet = slip.bets[placed]
            stake = slip.stakes[placed]
            at = self.log.add_row()
            if at != SKIPPED:
                for value in (self.column, hand_key, bet, stake, self.weight):
                    self.log.words[at] = value
                    at += 1
        return hand + self.stride
