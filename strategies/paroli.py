from typing import Annotated

from baccarat_lab import Amount, Bet, Hand, Range, Strategy, Table, hookimpl


class Paroli(Strategy):
    """Double the stake after a win. Go back to one unit after a loss, or after `wins` wins in a row.

    Its kind is positive progression. It is also called the Reverse Martingale, or the Anti-Martingale.
    """

    name = "paroli"

    unit: Amount = 10
    side: Bet = Bet.BANKER
    wins: Annotated[int, Range(min=1)] = 3
    _streak: int = 0

    def bet(self, table: Table) -> None:
        table.place(self.side, self.unit * 2**self._streak)

    def observe(self, hand: Hand) -> None:
        if hand.won and self._streak + 1 < self.wins:
            self._streak += 1
        elif hand.won or hand.lost:
            self._streak = 0


@hookimpl
def lab_strategies() -> list[type[Strategy]]:
    return [Paroli]
