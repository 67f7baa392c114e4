"""Number the plugin side bets of one table, and run those whose rules must see each hand."""

from __future__ import annotations

from collections.abc import Sequence

from ..codegen.dialect import part, transient, unrolled
from . import coup as coups
from .bets import Bet
from .cards import Card
from .lines import UNKNOWN, line_of
from .reading import tier_as_recorded, tiers_by_outcome
from .side_bets import AnyBet, SideBet, checked_tier, is_side_bet, name_of_bet

BETS = tuple(Bet)


@transient
class DealtHand:
    """A `DealtHand` is a hand as a side bet's rule sees it."""

    __slots__ = ("_coup",)

    def _fill(self, coup: int) -> DealtHand:
        self._coup = coup
        return self

    @property
    def winner(self) -> Bet:
        return coups.winner(self._coup)

    @property
    def player_total(self) -> int:
        return coups.player_total(self._coup)

    @property
    def banker_total(self) -> int:
        return coups.banker_total(self._coup)

    @property
    def player_cards(self) -> list[Card]:
        return coups.player_cards(self._coup)

    @property
    def banker_cards(self) -> list[Card]:
        return coups.banker_cards(self._coup)


@part
class PluginBet:
    """A `PluginBet` is one plugin side bet at a table. Its `rule` is None if a look-up table settles it."""

    def __init__(self, cls: type[SideBet], number: int, first_pay: int) -> None:
        self.cls = cls
        self.number = number
        self.first_pay = first_pay
        self.rule = cls() if tiers_by_outcome(cls) is None else None
        self.hand_type = DealtHand

    def line(self, rule: SideBet, coup: int) -> int:
        """Run the rule on a coup, and return the line on which the bet ends, or UNKNOWN if too little was recorded."""
        if coups.is_whole(coup):
            hand_type = self.hand_type
            return line_of(checked_tier(rule, rule.tier(hand_type()._fill(coup))), self.first_pay)
        tier = tier_as_recorded(rule, coup)
        return UNKNOWN if tier is None else line_of(int(tier), self.first_pay)


@part
class PluginBets:
    """Hold a table's plugin side bets, and convert between any bet and its number."""

    def __init__(self, bets: Sequence[AnyBet], first_pays: Sequence[int], plugins: Sequence[type[SideBet]]) -> None:
        places = [[name_of_bet(bet) for bet in bets].index(name_of_bet(cls)) for cls in plugins]
        self.plugins = tuple(PluginBet(cls, at + 1, first_pays[at]) for cls, at in zip(plugins, places, strict=True))

    def number_of(self, bet: AnyBet) -> int:
        """Return a bet's number, or 0 for anything that is not a bet at this table."""
        if type(bet) is Bet:
            return +bet
        for plugin in unrolled(self.plugins):
            if bet is plugin.cls:
                return plugin.number
        return 0

    def bet_numbered(self, number: int) -> AnyBet:
        for plugin in unrolled(self.plugins):
            if number == plugin.number:
                return plugin.cls
        return BETS[number - 1]

    def line(self, bet: int, coup: int) -> int:
        for plugin in unrolled(self.plugins):
            rule = plugin.rule
            if rule is not None and bet == plugin.number:
                return plugin.line(rule, coup)
        return UNKNOWN


def not_a_bet_error(method: str, given: object, then: str = "") -> TypeError:
    """Return the error for a method that was given something other than a bet of this table."""
    if is_side_bet(given):
        fix = "Give it `pays` and a `tier`, and name it under table.side_bets"
        return TypeError(f"{given.__name__} is not on this table. {fix}")
    return TypeError(f"{method}() takes a Bet, such as Bet.BANKER{then}; got {given!r}")
