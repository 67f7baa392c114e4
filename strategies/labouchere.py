from typing import Annotated

from baccarat_lab import Amount, Bet, Hand, Range, Strategy, Table, hookimpl


class Labouchere(Strategy):
    """Bet the first entry of a line plus the last, in units, or its only entry.

    A win strikes them out, and a loss adds the stake to the end. An empty line starts again.

    Its kind is negative progression. It is also called the Cancellation system, or the Split Martingale.
    """

    name = "labouchere"

    unit: Amount = 10
    side: Bet = Bet.BANKER
    line: Annotated[list[Amount], Range(min=1)] = [1, 2, 3]
    _line: list[float] = []

    def start(self) -> None:
        self._line = list(self.line)

    def bet(self, table: Table) -> None:
        table.place(self.side, self.unit * self._units())

    def observe(self, hand: Hand) -> None:
        if hand.lost:
            self._line.append(self._units())
        elif hand.won and len(self._line) > 2:
            del self._line[0], self._line[-1]
        elif hand.won:
            self._line = list(self.line)

    def _units(self) -> float:
        return self._line[0] + self._line[-1] if len(self._line) > 1 else self._line[0]


@hookimpl
def lab_strategies() -> list[type[Strategy]]:
    return [Labouchere]
