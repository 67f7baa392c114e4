"""Start a session's offers, and make the terms that they are part of."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction

from ..config.offers import KnownOffers, Parameters
from ..config.session import SessionSettings
from ..config.source import Invalid
from ..config.table import TableSettings
from ..engine.offer import HOOKS, has_hook
from ..engine.offers_in_force import RESULTS, WON, RunningOffer, StartedOffer
from ..engine.snapshot import Snapshot, fresh
from ..errors import KeyPath
from ..game.lines import LOST
from ..game.paytable import Paytable, as_fraction
from ..game.side_bets import AnyBet
from .starting import Starter, started, with_defaults

PlaceOf = Callable[[str], KeyPath]  # of an offer in the config, by its name


def in_session(name: str) -> KeyPath:
    return "session", name


class Offers:
    def __init__(self, known: KnownOffers, starter: Starter) -> None:
        self.known = known
        self._starter = starter

    def start(
        self, session: SessionSettings, table: TableSettings, place_of: PlaceOf = in_session
    ) -> list[StartedOffer]:
        """Return the session's offers, as yet without their shares."""
        coupon = session.offers.get("match_play", {}).get("amount", 0)
        if table.max_bet and coupon > table.max_bet:
            problem = f"a coupon of {coupon:g} needs a bet of that much, and the table's max_bet is {table.max_bet:g}."
            raise Invalid((*place_of("match_play"), "amount"), problem, "Lower it, or raise max_bet.")
        return [self._start(name, given, session.bankroll, place_of(name)) for name, given in session.offers.items()]

    def with_shares(
        self, offers: Sequence[StartedOffer], paytable: Paytable, place_of: PlaceOf = in_session
    ) -> tuple[StartedOffer, ...]:
        """Return the offers with the share that each pays back of every bet at a table."""
        priced = []
        for offer in offers:
            if offer.has_hook("share_paid_back"):
                with self._starter.reporting(self.known.plugin(offer.name), place_of(offer.name)):
                    offer = replace(offer, shares=_shares(offer.start, paytable.bets))
            priced.append(offer)
        return tuple(priced)

    def _start(self, name: str, given: Parameters, deposit: float, at: KeyPath) -> StartedOffer:
        plugin = self.known.plugin(name)
        if not any(has_hook(plugin.cls, hook) for hook in HOOKS):
            problem = f"{name} ({plugin.place}) has no hook, so it would pay nothing."
            raise Invalid(at, problem, "Write `def observe(self, hand)` or `def at_end(self, profit)`.")
        values = with_defaults(plugin, given, at)
        added = 0

        def start() -> Snapshot:
            nonlocal added
            running = RunningOffer(started(plugin.cls, None, values))
            added = running.cents("at_start", running.offer.at_start(deposit))
            return Snapshot(running.offer)

        snapshot = self._starter.run(plugin, values, at, start)
        return StartedOffer(snapshot, added)


def _shares(start: Snapshot, bets: Sequence[AnyBet]) -> dict[tuple[int, int], Fraction]:
    offer = fresh(start)
    shares = {}
    for number, bet in enumerate(bets, 1):
        for result in RESULTS:
            share = offer.share_paid_back(bet, result == WON, result == LOST) or 0
            if not 0 <= share <= 1:
                raise ValueError(f"share_paid_back returned {share}, but a share is from 0 to 1")
            if share:
                shares[number, result] = as_fraction(share)
    return shares
