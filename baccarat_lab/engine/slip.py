"""The bets of one hand."""

from __future__ import annotations

from ..game.bets import BET_SLOTS
from .money import HUGE


class Slip:
    """The first `count` entries of `bets` and `stakes` (cents), in the order placed."""

    def __init__(self) -> None:
        self.count = 0
        self.bets = [0] * BET_SLOTS
        self.stakes = [0] * BET_SLOTS

    def add(self, bet: int, cents: int) -> None:
        for at in range(self.count):
            if self.bets[at] == bet:
                before = self.stakes[at]
                self.stakes[at] = min(before + cents, max(HUGE, before, cents))
                return
        self.bets[self.count] = bet
        self.stakes[self.count] = cents
        self.count += 1

    def mask(self) -> int:
        """A bit for each bet placed."""
        bits = 0
        for at in range(self.count):
            bits |= 1 << self.bets[at]
        return bits
