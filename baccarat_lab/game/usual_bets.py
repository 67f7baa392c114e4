"""Define the rule of each `Bet`, written as a plugin's would be."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, Literal

from .bets import LOSE, Bet, Outcome
from .drawing import NATURAL
from .side_bets import AnyBet, SideBet


class Banker(SideBet):
    pays: ClassVar[Sequence[float]] = (1,)

    def tier(self, hand: Outcome) -> int:
        return self.PUSH if hand.winner is Bet.TIE else hand.winner is Bet.BANKER


class EzBanker(Banker):
    def tier(self, hand: Outcome) -> int:
        return self.PUSH if Dragon7().tier(hand) else super().tier(hand)


class Super6Banker(Banker):
    pays = (1, 0.5)

    def tier(self, hand: Outcome) -> int:
        return 2 if Lucky6().tier(hand) else super().tier(hand)


class Player(SideBet):
    pays = (1,)

    def tier(self, hand: Outcome) -> int:
        return self.PUSH if hand.winner is Bet.TIE else hand.winner is Bet.PLAYER


class Tie(SideBet):
    pays = (9,)

    def tier(self, hand: Outcome) -> int:
        return hand.winner is Bet.TIE


class PlayerPair(SideBet):
    pays = (11,)

    def tier(self, hand: Outcome) -> int:
        return hand.player_cards[0].rank == hand.player_cards[1].rank


class BankerPair(SideBet):
    pays = (11,)

    def tier(self, hand: Outcome) -> int:
        return hand.banker_cards[0].rank == hand.banker_cards[1].rank


class EitherPair(SideBet):
    pays = (5,)

    def tier(self, hand: Outcome) -> int:
        return PlayerPair().tier(hand) or BankerPair().tier(hand)


class PerfectPair(SideBet):
    pays = (25,)

    def tier(self, hand: Outcome) -> int:
        return hand.player_cards[0] == hand.player_cards[1] or hand.banker_cards[0] == hand.banker_cards[1]


class Dragon7(SideBet):
    pays = (40,)

    def tier(self, hand: Outcome) -> int:
        return hand.winner is Bet.BANKER and hand.banker_total == 7 and len(hand.banker_cards) == 3


class Panda8(SideBet):
    pays = (25,)

    def tier(self, hand: Outcome) -> int:
        return hand.winner is Bet.PLAYER and hand.player_total == 8 and len(hand.player_cards) == 3


class Lucky6(SideBet):
    """Banker wins on 6. The first tier is for two cards, and the second for three."""

    pays = (12, 20)

    def tier(self, hand: Outcome) -> int:
        return len(hand.banker_cards) - 1 if hand.winner is Bet.BANKER and hand.banker_total == 6 else LOSE


class BigTiger(SideBet):
    pays = (50,)

    def tier(self, hand: Outcome) -> int:
        return Lucky6().tier(hand) == 2


class SmallTiger(SideBet):
    pays = (22,)

    def tier(self, hand: Outcome) -> int:
        return Lucky6().tier(hand) == 1


class PlayerDragonBonus(SideBet):
    """The tiers are a natural win, then wins by 9, 8, 7, 6, 5 and 4."""

    pays = (1, 30, 10, 6, 4, 2, 1)
    side = Bet.PLAYER

    def tier(self, hand: Outcome) -> int:
        is_player = self.side is Bet.PLAYER
        total, cards = (hand.player_total, hand.player_cards) if is_player else (hand.banker_total, hand.banker_cards)
        if total >= NATURAL and len(cards) == 2:
            return self.PUSH if hand.winner is Bet.TIE else hand.winner is self.side
        margin = abs(hand.player_total - hand.banker_total)
        return 11 - margin if hand.winner is self.side and margin >= 4 else LOSE


class BankerDragonBonus(PlayerDragonBonus):
    side = Bet.BANKER


class Big(SideBet):
    pays = (0.54,)

    def tier(self, hand: Outcome) -> int:
        return len(hand.player_cards) + len(hand.banker_cards) > 4


class Small(SideBet):
    pays = (1.5,)

    def tier(self, hand: Outcome) -> int:
        return not Big().tier(hand)


_BANKER_VARIANTS = {"commission": Banker, "ez": EzBanker, "super_6": Super6Banker}
_IN_ORDER = (
    *(Banker, Player, Tie, PlayerPair, BankerPair, EitherPair, PerfectPair, Dragon7, Panda8, Lucky6, BigTiger),
    *(SmallTiger, PlayerDragonBonus, BankerDragonBonus, Big, Small),
)
_RULES = dict(zip(Bet, _IN_ORDER, strict=True))

Needs = Literal["winner", "totals", "ranks", "suits"]
_NEEDS: dict[type[SideBet], Needs] = {
    **dict.fromkeys((Banker, Player, Tie), "winner"),
    **dict.fromkeys((PlayerPair, BankerPair, EitherPair), "ranks"),
    PerfectPair: "suits",
}


def rule_of(bet: AnyBet, variant: str) -> type[SideBet]:
    if not isinstance(bet, Bet):
        return bet
    return _BANKER_VARIANTS[variant] if bet is Bet.BANKER else _RULES[bet]


def needs_of(rule: type[SideBet]) -> Needs:
    """Return what must be recorded of a hand to settle one of this module's rules."""
    return _NEEDS.get(rule, "totals")
