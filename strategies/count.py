from typing import Annotated

from baccarat_lab import Amount, Bet, Range, Strategy, Table, hookimpl


class Count(Strategy):
    """Bet one unit on `side` while the true count is at least `trigger`, with `main_bet` on Banker beside it.

    The true count is 52 x (the `tags` of the cards shown) / (the cards unseen). The tags go by point value, 0 to 9.
    The defaults are Eliot Jacobson's count for the Dragon 7.
    """

    name = "count"

    unit: Amount = 10
    side: Bet = Bet.DRAGON_7
    tags: Annotated[list[float], Range(min=10, max=10)] = [0, 0, 0, 0, -1, -1, -1, -1, 2, 2]
    trigger: float = 4
    main_bet: Annotated[float, Range(min=0)] = 0
    _tags_in_a_deck: float = 0

    def start(self) -> None:
        self._tags_in_a_deck = 4 * sum(self.tags) + 12 * self.tags[0]  # T, J, Q and K all count 0

    def bet(self, table: Table) -> None:
        running, cards = table.decks * self._tags_in_a_deck, 0
        for tag, unseen in zip(self.tags, table.unseen, strict=True):
            running -= tag * unseen
            cards += unseen
        if 52 * running >= self.trigger * cards:
            table.place(self.side, self.unit)
            table.place(Bet.BANKER, self.main_bet)


@hookimpl
def lab_strategies() -> list[type[Strategy]]:
    return [Count]
