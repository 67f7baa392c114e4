from baccarat_lab import Amount, Bet, Strategy, Table, hookimpl


class CoinFlip(Strategy):
    """Bet one unit on Banker or Player, at random.

    Its kind is side selection, with flat stakes.
    """

    name = "coin_flip"

    unit: Amount = 10

    def bet(self, table: Table) -> None:
        table.place(Bet.BANKER if table.random() < 0.5 else Bet.PLAYER, self.unit)


@hookimpl
def lab_strategies() -> list[type[Strategy]]:
    return [CoinFlip]
