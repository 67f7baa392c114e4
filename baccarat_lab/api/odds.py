"""Work out the exact odds of every bet at a table."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction

import polars as pl

from ..config.overrides import Config, Overrides, open_config
from ..config.table import TableSettings
from ..errors import ConfigError, Notify, StrategyError, warn
from ..game.bets import LOSE, PUSH, Bet
from ..game.cards import Card, parse_cards
from ..game.cases import Inexact
from ..game.enumeration import BetOdds, Shoe
from ..game.lines import line_of
from ..game.side_bets import AnyBet, is_side_bet, name_of_bet
from ..planning.tables import on_table, table_and_bets
from ..plugins.bets import running
from ..storage.columns import Column, Kind
from ..storage.layout import Layout

Removed = str | Iterable[str | int]

_FIGURES = ("win", "push", "lose", "house_edge", "std")
ODDS = Layout(
    "the output of `lab odds --csv`",
    columns=[Column("bet", Kind.LABEL), *(Column(name, Kind.DECIMAL) for name in _FIGURES)],
)


@dataclass(frozen=True)
class OddsRow:
    bet: str
    win: Fraction
    push: Fraction
    lose: Fraction
    house_edge: Fraction
    std: float


@dataclass(frozen=True)
class TierRow:
    """A `TierRow` is one way that a bet can end. The tier is -1 for a push, and 0 for the loss."""

    bet: str
    tier: int
    pays: float
    ways: int
    chance: float


@dataclass(frozen=True)
class Priced:
    """`Priced` holds a table, and the shoe that is left once some cards are removed."""

    table: TableSettings
    removed: list[Card]
    shoe: Shoe
    bets: list[AnyBet]  # those that have exact odds
    faults: list[StrategyError]  # of plugin bets

    def of(self, bet: AnyBet, table: TableSettings | None = None) -> BetOdds:
        """Return a bet's odds at this table, or with the same shoe at another."""
        _, number, paytable = on_table(bet, table or self.table)
        with running(bet):
            return self.shoe.odds(number, paytable)

    def tiers(self, bet: AnyBet) -> Iterator[TierRow]:
        """Yield a bet's winning tiers, then its push if it has one, and then its loss."""
        name, number, paytable = on_table(bet, self.table)
        lines = self.shoe.lines(number, paytable)
        for tier in (*range(1, len(paytable.pays[number - 1]) + 1), PUSH, LOSE):
            line = line_of(tier, paytable.first_lines[number - 1])
            ways = Fraction(lines.get(line, 0))
            if ways or tier != PUSH:
                yield TierRow(
                    name, tier, float(paytable.exact_result(line)), round(ways), float(ways / self.shoe.draws)
                )

    def tier_table(self) -> pl.DataFrame:
        return pl.DataFrame([row for bet in self.bets for row in self.tiers(bet)])

    def rows(self) -> list[OddsRow]:
        return [OddsRow(name_of_bet(bet), **self.of(bet)._asdict()) for bet in self.bets]


def odds(
    config: Config | None = None,
    *,
    decks: int | None = None,
    removed: Removed = (),
    set: Overrides = (),
    tiers: bool = False,
) -> pl.DataFrame:
    """Return the exact odds of every bet at a table.

    Args:
        config: A config, as a path or a dict, from which to take the table and any plugin side bets.
        decks: The number of decks, from 1 to 12, in place of the table's.
        removed: Cards that are out of the shoe, such as "4,4,K" or `["KH"]`.
        set: Settings to override, as in `{"table.max_bet": 500}` or `["table.max_bet=500"]`.
        tiers: Whether to give a row for each way that a bet can end.

    Returns:
        A row for each bet, with the columns `bet`, `win`, `push`, `lose`, `house_edge` and `std`. With `tiers`, the
        columns are `bet`, `tier`, `pays`, `ways` and `chance`.

    Raises:
        ConfigError: If the config or an argument is wrong.
        StrategyError: If a plugin side bet is faulty.

    Example:
        >>> round(odds().filter(bet="banker")["house_edge"][0], 6)
        0.010579
    """
    priced = price(config, decks, removed, set, warn)
    if priced.faults:
        raise priced.faults[0]
    if tiers:
        return priced.tier_table()
    rows = priced.rows()
    figures = {name: [float(getattr(row, name)) for row in rows] for name in _FIGURES}
    return pl.DataFrame({"bet": [row.bet for row in rows], **figures})


def price(config: Config | None, decks: object, removed: Removed, overrides: Overrides, notify: Notify) -> Priced:
    source = open_config({} if config is None else config, overrides)
    table, bets = table_and_bets(source, notify, decks)
    try:
        cards = parse_cards(removed if isinstance(removed, str) else " ".join(map(str, removed)))
        shoe = Shoe(table.decks, cards)
    except ValueError as fault:
        raise ConfigError(f"{fault}.", place="--removed") from None
    if not all(card.suit for card in cards):
        notify(
            "Suits matter to perfect_pair, and some removed cards have none."
            " Its odds are the average over the suits they could have; give suits, as in 4H,KS, to settle them."
        )
    listed: dict[str, AnyBet] = {name_of_bet(bet): bet for bet in table.side_bets if is_side_bet(bet)}
    priced = Priced(table, cards, shoe, list(Bet), [])
    for name in dict.fromkeys([*bets.names, *listed]):
        try:
            if bet := listed.get(name) or bets.get(name, notify):
                priced.of(bet)
                priced.bets.append(bet)
        except StrategyError as fault:
            priced.faults.append(fault)
        except Inexact as refusal:
            notify(f"{refusal}. `lab backtest` can still play it.")
    return priced
