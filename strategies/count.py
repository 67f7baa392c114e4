import warnings
from typing import Annotated, Literal

import baccarat_lab
from baccarat_lab import Amount, Bet, LabError, LabWarning, Range, Strategy, Table, hookimpl

JACOBSON: list[float] = [0, 0, 0, 0, -1, -1, -1, -1, 2, 2]
MUCH_BETTER = 0.15  # in correlation

Tags = (
    Literal["auto"] | dict[Annotated[int, Range(min=0, max=9)], float] | Annotated[list[float], Range(min=10, max=10)]
)


class Count(Strategy):
    """Bet one unit on `side` while the true count is at least `trigger`, with `main_bet` on Banker beside it.

    The true count is 52 x (the `tags` of the cards shown) / (the cards unseen). The tags go by point value, 0 to 9:
    a list, or {8: 2, 9: 2, 4: -1}, or `auto` for the best of level 2 at the config's table.
    The defaults are Eliot Jacobson's count for the Dragon 7.

    Its kind is card counting.
    """

    name = "count"

    unit: Amount = 10
    side: Bet = Bet.DRAGON_7
    tags: Tags = JACOBSON
    trigger: float = 4
    main_bet: Annotated[float, Range(min=0)] = 0
    _tags: tuple[float, ...] = ()
    _tags_in_a_deck: float = 0

    def start(self) -> None:
        if isinstance(self.tags, str):
            self._tags = tuple(map(float, baccarat_lab.count(self.side).tags))
        elif isinstance(self.tags, dict):
            self._tags = tuple(self.tags.get(points, 0.0) for points in range(10))
        else:
            self._tags = tuple(self.tags)
            self._check_order(list(self.tags))
        self._tags_in_a_deck = 4 * sum(self._tags) + 12 * self._tags[0]  # T, J, Q and K all count 0

    def show_state(self, state: dict[str, object]) -> None:
        del state["_tags_in_a_deck"]

    def _check_order(self, tags: list[float]) -> None:
        """Books often list tags from the ace to the ten."""
        if tags == JACOBSON:
            return
        try:
            fit = baccarat_lab.count(self.side).correlation_of
        except LabError:  # it has no effects of removal to go by
            return
        from_ace = [tags[-1], *tags[:-1]]
        if fit(from_ace) > max(fit(tags), 0.5) + MUCH_BETTER:
            problem = f"these tags correlate by {fit(tags):.2f}, and by {fit(from_ace):.2f} if they start at the ace."
            fix = f"A list starts at 0, the tens: write [{', '.join(f'{tag:g}' for tag in from_ace)}]."
            warnings.warn(f"{problem} {fix}", LabWarning, stacklevel=1)

    def bet(self, table: Table) -> None:
        running, cards = table.decks * self._tags_in_a_deck, 0
        for tag, unseen in zip(self._tags, table.unseen, strict=True):
            running -= tag * unseen
            cards += unseen
        if 52 * running >= self.trigger * cards:
            table.place(self.side, self.unit)
            table.place(Bet.BANKER, self.main_bet)


@hookimpl
def lab_strategies() -> list[type[Strategy]]:
    return [Count]
