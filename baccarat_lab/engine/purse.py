"""Track a player's money."""

from __future__ import annotations

from ..codegen.dialect import part


@part
class Purse:
    """A `Purse` holds the cash now, and the cash with which the session and the shoe opened, in cents."""

    def __init__(self) -> None:
        self.open(0)

    def open(self, bankroll: int) -> None:
        self.opening = bankroll
        self.shoe_opening = bankroll
        self.cash = bankroll
        self.was_read = False

    def read(self) -> int:
        """Return the cash itself, which unlike a profit depends on how much was brought."""
        self.was_read = True
        return self.cash

    def shoe_profit(self) -> int:
        return self.cash - self.shoe_opening
