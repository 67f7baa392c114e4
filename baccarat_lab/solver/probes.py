"""A table, hand and pay table that note what a strategy reads, so that the solver keeps only that in its state."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NoReturn

from ..engine.hand import Hand
from ..engine.table import Table
from ..game.bets import WINNERS, Bet
from ..game.paytable import Paytable
from ..game.roads import Mark


class Refused(BaseException):
    """The strategy cannot be solved exactly. Not an Exception, which the strategy itself might catch."""


class Widened(BaseException):
    """The strategy read more than was being kept. `Detail` now says so, and the solver starts again."""


@dataclass
class Kept:
    """How much of `history` or `decisions` is in the state: the last `depth` items, and the length up to `cap`."""

    depth: int = 0
    cap: int = 0

    def widen(self, depth: int = 0, cap: int = 0) -> NoReturn:
        self.depth = max(self.depth, depth)
        self.cap = max(self.cap, cap, self.depth)
        raise Widened


@dataclass
class Detail:
    history: Kept = field(default_factory=Kept)
    decisions: Kept = field(default_factory=Kept)
    bets: set[int] = field(default_factory=lambda: set(WINNERS))
    totals: bool = False
    hand_number: bool = False


Window = tuple[int, tuple[Bet, ...]]  # the length, up to the cap; and the last items


class Recent(Sequence[Bet]):
    """Stands in for a shoe's results. At the cap the true length is unknown, so each use of it is counted."""

    def __init__(self, kept: Kept) -> None:
        self.kept = kept
        self.show((0, ()))

    def show(self, window: Window) -> None:
        self.length, self.last = window
        self.open_ended = self.length >= self.kept.cap
        self.length_reads = 0

    def after(self, window: Window, winner: Bet) -> Window:
        depth = self.kept.depth
        return min(window[0] + 1, self.kept.cap), (*window[1], winner)[-depth:] if depth else ()

    def __len__(self) -> int:
        self.length_reads += self.open_ended
        return self.length

    def __bool__(self) -> bool:
        if not self.kept.cap:
            self.kept.widen(cap=1)
        return self.length > 0

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[at] for at in range(len(self))[index]]
        back = -index if index < 0 else len(self) - index
        if back > self.length and self.open_ended:
            self.kept.widen(depth=back)
        if not 0 < back <= self.length:
            raise IndexError("list index out of range")
        if back > len(self.last):
            self.kept.widen(depth=back)
        return self.last[-back]

    def __eq__(self, other: object) -> bool:
        return list(self) == other

    def __add__(self, other: list[Bet]) -> list[Bet]:
        return list(self) + other

    def __repr__(self) -> str:
        return repr(list(self))


class ProbeTable(Table):
    detail: Detail
    recent_history: Recent
    recent_decisions: Recent
    hands_dealt = 0
    read_bankroll = False

    @classmethod
    def take_over(cls, table: Table, detail: Detail) -> ProbeTable:
        table.__class__ = cls
        assert isinstance(table, cls)
        table.detail = detail
        table.recent_history, table.recent_decisions = Recent(detail.history), Recent(detail.decisions)
        return table

    @property
    def bankroll(self) -> float:
        self.read_bankroll = True
        return super().bankroll

    @property
    def profit(self) -> float:
        self.read_bankroll = True
        return super().profit

    @property
    def hand_number(self) -> int:
        if not self.detail.hand_number:
            self.detail.hand_number = True
            raise Widened
        return self.hands_dealt + 1

    @property
    def history(self) -> Sequence[Bet]:
        return self.recent_history

    @property
    def decisions(self) -> Sequence[Bet]:
        return self.recent_decisions

    @property
    def unseen(self) -> NoReturn:
        raise Refused("it reads table.unseen, which depends on every card dealt")

    def random(self) -> NoReturn:
        raise Refused("it calls table.random()")

    def _read(self, road: Any) -> Sequence[Mark]:
        road.clear()
        return super()._read(road)


def probe_hand(detail: Detail) -> type[Hand]:
    def cards(self: Hand) -> NoReturn:
        raise Refused("it reads a hand's cards")

    def dealt(self: Hand) -> int:
        if not detail.totals:
            detail.totals = True
            raise Widened
        return self._coup

    members = {"__slots__": (), "player_cards": property(cards), "banker_cards": property(cards), "_dealt": dealt}
    return type("ProbeHand", (Hand,), members)


class ProbePaytable(Paytable):
    def __init__(self, paytable: Paytable, detail: Detail) -> None:
        vars(self).update(vars(paytable))
        self.detail = detail

    def settle(self, bet: int, stake: int, coup: int) -> int:
        self._need(bet)
        return super().settle(bet, stake, coup)

    def result(self, bet: int, coup: int) -> float:
        self._need(bet)
        return super().result(bet, coup)

    def _need(self, bet: int) -> None:
        if bet not in self.detail.bets:
            self.detail.bets.add(bet)
            raise Widened
