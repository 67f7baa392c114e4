from baccarat_lab import Amount, Bet, Road, Strategy, Table, hookimpl


class FollowTheRoad(Strategy):
    """Bet one unit on the side that would repeat the last mark of a derived `road`. Sit out until it has one.

    Its kind is side selection, with flat stakes.
    """

    name = "follow_the_road"

    unit: Amount = 10
    road: Road = Road.BIG_EYE_BOY

    def bet(self, table: Table) -> None:
        marks = table.road(self.road)
        if marks:
            banker_repeats = table.next_mark(self.road, Bet.BANKER) == marks[-1]
            table.place(Bet.BANKER if banker_repeats else Bet.PLAYER, self.unit)


@hookimpl
def lab_strategies() -> list[type[Strategy]]:
    return [FollowTheRoad]
