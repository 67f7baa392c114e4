"""Find the plugin side bets that a strategy can place."""

from __future__ import annotations

from collections.abc import Iterable

from ..engine.snapshot import Snapshot, is_atom
from ..game.side_bets import SideBet, is_side_bet, name_of_bet
from ..plugins.bets import is_complete
from ..plugins.isolation.reachable import ReachableState


class UsedBets:
    """`UsedBets` finds the side bets that a strategy's code names, and those in its fields."""

    def __init__(self) -> None:
        self._by_class: dict[type, list[type[SideBet]]] = {}

    def of(self, starts: Iterable[Snapshot]) -> tuple[type[SideBet], ...]:
        found: list[type[SideBet]] = []
        for start in starts:
            if start.cls not in self._by_class:
                self._by_class[start.cls] = _among(ReachableState([start.cls], quick=True))
            found += self._by_class[start.cls]
            if held := tuple(value for value in start.values.values() if not is_atom(value)):
                fields = ReachableState([], quick=True)
                fields.add("", held)
                found += _among(fields)
        return tuple(sorted(dict.fromkeys(found), key=name_of_bet))


def _among(reachable: ReachableState) -> list[type[SideBet]]:
    return [thing for thing in reachable.known.values() if is_side_bet(thing) and is_complete(thing)]
