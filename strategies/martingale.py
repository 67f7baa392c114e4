from typing import Annotated

from baccarat_lab import Amount, Bet, Hand, Range, Strategy, Table, hookimpl


class Martingale(Strategy):
    """Multiply the stake by `factor` after a loss.

    Go back to one unit after a win, or after `max_losses` losses in a row (0 is no limit).

    Its kind is negative progression. It is also called doubling up.
    """

    name = "martingale"

    unit: Amount = 10
    side: Bet = Bet.BANKER
    factor: Annotated[float, Range(above=0)] = 2
    max_losses: Annotated[int, Range(min=0)] = 0
    _units: float = 1
    _losses: int = 0

    def bet(self, table: Table) -> None:
        table.place(self.side, self.unit * self._units)

    def observe(self, hand: Hand) -> None:
        if hand.lost and self._losses + 1 != self.max_losses:
            self._units *= self.factor
            self._losses += 1
        elif hand.lost or hand.won:
            self._units = 1.0
            self._losses = 0


@hookimpl
def lab_strategies() -> list[type[Strategy]]:
    return [Martingale]
