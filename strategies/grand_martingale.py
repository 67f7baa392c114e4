from baccarat_lab import Amount, Bet, Hand, Strategy, Table, hookimpl


class GrandMartingale(Strategy):
    """After a loss, bet twice the last stake plus one unit. Go back to one unit after a win.

    Its kind is negative progression. It is also called the Great Martingale.
    """

    name = "grand_martingale"

    unit: Amount = 10
    side: Bet = Bet.BANKER
    _units: float = 1

    def bet(self, table: Table) -> None:
        table.place(self.side, self.unit * self._units)

    def observe(self, hand: Hand) -> None:
        if hand.lost:
            self._units = 2 * self._units + 1
        elif hand.won:
            self._units = 1.0


@hookimpl
def lab_strategies() -> list[type[Strategy]]:
    return [GrandMartingale]
