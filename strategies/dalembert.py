from baccarat_lab import Amount, Bet, Hand, Strategy, Table, hookimpl


class DAlembert(Strategy):
    """Bet one unit more after a loss and one unit less after a win, but at least one.

    Its kind is negative progression. It is also called the Pyramid system.
    """

    name = "dalembert"

    unit: Amount = 10
    side: Bet = Bet.BANKER
    _units: int = 1

    def bet(self, table: Table) -> None:
        table.place(self.side, self.unit * self._units)

    def observe(self, hand: Hand) -> None:
        if hand.lost:
            self._units += 1
        elif hand.won:
            self._units = max(self._units - 1, 1)


@hookimpl
def lab_strategies() -> list[type[Strategy]]:
    return [DAlembert]
