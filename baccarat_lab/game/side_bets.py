"""Define the base class of every side bet."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, ClassVar, TypeGuard, TypeVar
from weakref import WeakKeyDictionary

from .bets import LOSE, PUSH, Bet

T = TypeVar("T")


class SideBet:
    """Subclass `SideBet` to add a bet that one hand decides.

    Give it `pays` and a `tier` method, and return it from a plugin's `lab_bets` hook. The class itself stands for the
    bet, as in `table.place(BigDraw, 5)`.

    Attributes:
        name: Its name in configs. The default is the class name in snake case.
        pays: What each tier pays, to 1.
        PUSH: What `tier` returns when the stake is handed back.

    Example:
        >>> from baccarat_lab import Bet, SideBet, hookimpl
        >>> class BigDraw(SideBet):
        ...     pays = [20, 22]  # for a three-card Banker win on 8, and on 9
        ...
        ...     def tier(self, hand):
        ...         if hand.winner is Bet.BANKER and len(hand.banker_cards) == 3 and hand.banker_total >= 8:
        ...             return hand.banker_total - 7
        ...         return 0
        >>> @hookimpl
        ... def lab_bets():
        ...     return [BigDraw]
    """

    PUSH: ClassVar[int] = PUSH
    """Return this from `tier` to give the stake back."""

    name: ClassVar[str] = ""
    """This is the bet's name in configs. The default is the class name in snake case."""
    pays: ClassVar[Sequence[float]] = ()
    """These are the odds paid on each winning tier, to 1. The first is for tier 1."""

    def tier(self, hand: Any) -> int:
        """Decide the bet for one hand. The result must depend on the hand alone.

        Args:
            hand: The finished hand. It has `winner`, `player_total`, `banker_total`, `player_cards` and
                `banker_cards`.

        Returns:
            0 or False for a loss, 1 or True for the first of `pays`, 2 for the second, and so on, or `SideBet.PUSH` to
            return the stake.
        """
        raise NotImplementedError(f"{type(self).__name__} needs a tier(self, hand) method")


AnyBet = Bet | type[SideBet]


class BadTier(Exception):
    """Raised when a side bet's rule returns a tier for which it has no pay."""

    def __init__(self, rule: SideBet, tier: object) -> None:
        most = len(rule.pays)
        allowed = f"0 to lose, {'1' if most == 1 else f'1 to {most}'} to win, or SideBet.PUSH"
        problem = f"{name_of_bet(type(rule))} gave the tier {tier!r}, which it has no pay for"
        super().__init__(f"{problem} ({place_of_rule(type(rule))}). Return {allowed}")


def per_bet(work_out: Callable[[type[SideBet]], T]) -> Callable[[type[SideBet]], T]:
    """Cache a function of a side bet's class, for as long as that class lives."""
    found: WeakKeyDictionary[type[SideBet], T] = WeakKeyDictionary()

    @wraps(work_out)
    def remembered(bet: type[SideBet]) -> T:
        if bet not in found:
            found[bet] = work_out(bet)
        return found[bet]

    return remembered


def is_side_bet(thing: object) -> TypeGuard[type[SideBet]]:
    return isinstance(thing, type) and issubclass(thing, SideBet) and thing is not SideBet


def name_of_bet(bet: AnyBet) -> str:
    """Return a bet's name in configs. A side bet never inherits its `name` from a base class."""
    if isinstance(bet, Bet):
        return str(bet)
    return str(vars(bet).get("name") or re.sub(r"(?<=[a-z])(?=[A-Z0-9])", "_", bet.__name__).lower())


def checked_tier(rule: SideBet, tier: Any) -> int:
    """Return what a rule returned as an int, or raise `BadTier`."""
    if tier is None or isinstance(tier, (str, tuple)) or tier != int(tier) or not PUSH <= tier <= len(rule.pays):
        raise BadTier(rule, tier)
    return int(tier) if tier else LOSE


def place_of_rule(bet: type[SideBet]) -> str:
    """Return the file and line of a side bet's `tier` method, as text."""
    code = getattr(inspect.unwrap(bet.tier), "__code__", None)
    return f"{code.co_filename}, line {code.co_firstlineno}" if code else bet.__name__
