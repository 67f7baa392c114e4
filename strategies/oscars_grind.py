from baccarat_lab import Amount, Bet, Hand, Strategy, Table, hookimpl


class OscarsGrind(Strategy):
    """Keep the stake after a loss, and add one unit after a win.

    Never bet more than puts the cycle one unit ahead; once it is, start again.

    Its kind is positive progression. It is also called Hoyle's Press.
    """

    name = "oscars_grind"

    unit: Amount = 10
    side: Bet = Bet.BANKER
    _units: int = 1
    _needed: int = 1

    def bet(self, table: Table) -> None:
        table.place(self.side, self.unit * self._units)

    def observe(self, hand: Hand) -> None:
        if hand.lost:
            self._needed += self._units
        elif hand.won:
            self._needed = max(self._needed - self._units, 1)
            self._units = min(self._units + 1, self._needed)


@hookimpl
def lab_strategies() -> list[type[Strategy]]:
    return [OscarsGrind]
