import math

from baccarat_lab import Amount, Bet, Hand, Strategy, Table, hookimpl

BEYOND_ANY_TABLE = 1e100  # a long run of lost Tie bets climbs past what a float can hold


class Fibonacci(Strategy):
    """Bet 1, 1, 2, 3, 5, 8... units: one step on after a loss, and two steps back after a win.

    Its kind is negative progression.
    """

    name = "fibonacci"

    unit: Amount = 10
    side: Bet = Bet.BANKER
    _units: int = 1
    _before: int = 0

    def bet(self, table: Table) -> None:
        table.place(self.side, self.unit * self._units if self._units < BEYOND_ANY_TABLE else math.inf)

    def observe(self, hand: Hand) -> None:
        if hand.lost:
            self._before, self._units = self._units, self._before + self._units
        elif hand.won:
            self._step_back()
            self._step_back()

    def _step_back(self) -> None:
        if self._before:
            self._before, self._units = self._units - self._before, self._before


@hookimpl
def lab_strategies() -> list[type[Strategy]]:
    return [Fibonacci]
