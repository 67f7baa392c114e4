"""Hold the terms of a session, as the numbers that the loop reads."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from ..codegen.dialect import part
from ..game.paytable import Paytable
from ..game.side_bets import SideBet
from .rule import Rule, Support
from .rules.career import Career


@part
@dataclass(frozen=True)
class Terms:
    """Amounts are cents. `minimum` and `maximum` go by a bet's number."""

    paytable: Paytable
    decks: int
    reshuffled: bool
    minimum: tuple[int, ...]
    maximum: tuple[int, ...]
    bankroll: int
    shoes: int
    hands: int
    when_over_max: int
    when_short: int
    rules: tuple[Rule, ...]  # those within a session
    career: Career | None = None

    @property
    def all_rules(self) -> tuple[Rule, ...]:
        return self.rules if self.career is None else (*self.rules, self.career)

    @property
    def shape(self) -> tuple[type, ...]:
        """Return what two cells' terms must have in common to share a program."""
        return *map(type, self.all_rules), *self.plugin_bets

    def keys_of_rules(self, tool: Literal["solver", "optimum", "valuer"], support: Support) -> list[str]:
        """Return the key of each rule that a tool treats in this way."""
        return [rule.key() for rule in self.all_rules if getattr(rule, tool) is support]

    def has_hook(self, hook: str) -> bool:
        return any(rule.overrides(hook) for rule in self.rules)

    def pay_on_profit(self, profit: int) -> int:
        return sum(rule.pays_on_profit(profit) for rule in self.rules)

    def pay_per_cent(self, bet: int, line: int) -> Fraction:
        """Return what the rules pay for each cent on a bet that ends on this line, besides the bet's own result."""
        return sum((rule.pays_per_cent(bet, line) for rule in self.rules), Fraction(0))

    @property
    def plugin_bets(self) -> list[type[SideBet]]:
        return [plugin.cls for plugin in self.paytable.plugin_bets.plugins]

    def row_of(self, session: int) -> int:
        return session if self.career is None else self.career.row_of(session)

    def session_at(self, row: int) -> int:
        """Return the session of a ledger's row. The two differ only with careers."""
        return row if self.career is None else self.career.session_at(row)
