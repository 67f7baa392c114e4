"""Read a config's table, with its side bets, for a command that plays no strategy."""

from __future__ import annotations

from typing import NamedTuple

from ..config.keys import is_key
from ..config.sections import sections_of
from ..config.source import Invalid, Option, Source
from ..config.sweeps import Sweep
from ..config.table import TableSettings, table_of
from ..errors import ConfigError, Notify
from ..game.paytable import Paytable
from ..game.side_bets import AnyBet, is_side_bet, name_of_bet
from ..plugins.bets import Bets, bet_named, offering
from ..plugins.registry import Registry
from .plan import plugin_paths


class OnTable(NamedTuple):
    """An `OnTable` is a bet, and a paytable that has it."""

    name: str
    number: int
    paytable: Paytable


def table_and_bets(source: Source, notify: Notify, decks: object = None) -> tuple[TableSettings, Bets]:
    """Return a config's table and the side bets on offer. If the table is swept, return the first."""
    try:
        sections = sections_of(source)
        registry = Registry(plugin_paths(sections.settings, source, sections.run is not None, notify))
        for broken in registry.broken:
            notify(str(broken))
        with offering(registry.bets, notify):
            return _first_table(source, sections.table or {}, decks, notify), registry.bets
    except Invalid as fault:
        raise source.error(fault) from None


def bet_asked_for(given: AnyBet | str, bets: Bets, notify: Notify, place: str) -> AnyBet:
    if not isinstance(given, str):
        return given
    try:
        with offering(bets, notify):
            return bet_named(given)
    except ValueError as fault:
        raise ConfigError(str(fault), place=place) from None


def on_table(bet: AnyBet, table: TableSettings) -> OnTable:
    paytable = table.paytable_with([bet]) if is_side_bet(bet) else table.paytable
    return OnTable(name_of_bet(bet), paytable.plugin_bets.number_of(bet), paytable)


def _first_table(source: Source, raw: object, decks: object, notify: Notify) -> TableSettings:
    if decks is not None and isinstance(raw, dict):
        raw = {key: value for key, value in raw.items() if not is_key(key, "decks")} | {"decks": decks}
        source.options["table", "decks"] = Option("--decks", str(decks))
    sweep = Sweep(raw, ("table",))
    if sweep.axes:
        notify("The table has a sweep, so this is for its first values. Choose others with --set.")
        sweep.axes = {axis: values[:1] for axis, values in sweep.axes.items()}
    (only,) = sweep.combinations(table_of)
    return only.built
