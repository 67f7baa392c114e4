"""Turn one entry under `strategies` into a started strategy, with any that are chained inside it."""

from __future__ import annotations

import contextlib
import inspect
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ..config import labels
from ..config.keys import Given, is_key, known_keys, value_named
from ..config.numbers import describe
from ..config.offers import KnownOffers
from ..config.session import SESSION_KEYS, Values, session_values
from ..config.source import Invalid
from ..config.values import convert, untyped
from ..engine.fields import Pluggable, parameters_of, set_parameters
from ..engine.snapshot import Snapshot
from ..engine.strategy import Strategy
from ..errors import KeyPath, Notify, StrategyError, quote
from ..game.bets import Bet
from ..game.names import plain_name
from ..game.side_bets import SideBet, is_side_bet
from ..language.checking import check_keys, system_of
from ..language.lint import likely_slips
from ..language.loading import class_of
from ..language.tree import System
from ..language.vocabulary import KEYS
from ..plugins.lint import misspelt_methods
from ..plugins.other_names import advice_for
from ..plugins.registry import Plugin, Registry
from .offers import Offers
from .starting import Starter, started, with_defaults
from .used_bets import UsedBets

STAKING_OUTSIDE = "Put the staking system outside, as in {strategy: martingale, side: follow_the_shoe}."


@dataclass
class Entry:
    plugin: Plugin
    given: dict[str, object]  # the parameters that were set; a chained `side` is an Entry
    parameters: dict[str, object]  # all of them
    start: Snapshot
    label: str | None
    session: Values  # its own settings, over the config's
    name: str  # in a default label
    system: System | None  # if it is written as rules
    bets: tuple[type[SideBet], ...] = ()  # the plugin side bets that it, or one inside it, can place

    def own_settings(self) -> dict[str, object]:
        """Return the entry's own session settings, named as a sweep would, such as `session.each_shoe.to_hand`."""
        settings: dict[str, object] = {}
        for key, value in self.session.items():
            if isinstance(value, dict):
                settings |= {f"session.{key}.{inner}": item for inner, item in value.items()}
            else:
                settings[f"session.{key}"] = value
        return settings

    @property
    def chain(self) -> list[Entry]:
        """Return this entry, and then those chained inside it."""
        inner = self.given.get("side")
        return [self, *inner.chain] if isinstance(inner, Entry) else [self]

    def default_label(self, without: frozenset[str] = frozenset()) -> str:
        """Make a label from the strategy's name and the parameters that were set.

        `without` names swept settings, such as `unit` or `side.length`, which each cell adds for itself.
        """
        shown = {}
        for key, value in self.given.items():
            name = plain_name(key)
            if name in without:
                continue
            inside = frozenset(swept.removeprefix(f"{name}.") for swept in without if swept.startswith(f"{name}."))
            if isinstance(value, Entry) and "strategy" not in inside:
                shown[key] = value.default_label(inside)
            elif not inside:
                shown[key] = show(value)
        for name, value in self.own_settings().items():
            if not any(f"{name}.".startswith(f"{swept}.") for swept in without):
                key = name.removeprefix("session.")
                shown[name if key in shown else key] = show(value)
        return labels.tidy(labels.with_settings(self.name, shown))


def show(value: object) -> str:
    """Format a parameter's value for a label."""
    return value.default_label() if isinstance(value, Entry) else labels.tidy(labels.show(value))


class _Written(NamedTuple):
    """A `_Written` is an entry as the config has it."""

    strategy: object  # a name, a class or an instance
    keys: dict[object, object]


class Entries:
    """An `Entries` builds entries from the strategies of a registry."""

    def __init__(self, registry: Registry, notify: Notify) -> None:
        self._registry = registry
        self._notify = notify
        self.used_bets = UsedBets()
        self._starter = Starter(notify)
        self.offers = Offers(KnownOffers(registry, SESSION_KEYS, notify), self._starter)
        self._checked: set[type] = set()  # the classes whose methods are in order
        self._with_rules: dict[KeyPath, int] = {}

    def build(self, raw: object, at: KeyPath) -> Entry:
        written = self._read(raw, at)
        plugin = self._plugin(written.strategy, (*at, "strategy") if isinstance(raw, Mapping) else at)
        fields = parameters_of(plugin.cls)
        if any(is_key(key, "side") for key in written.keys) and "side" not in fields:
            problem = f"{plugin.name} has no `side`: it picks its own, so nothing can be chained through it."
            raise Invalid((*at, "side"), problem, STAKING_OUTSIDE)
        has_rules = plugin.takes_rules
        names = [*fields, *(KEYS if has_rules else ()), "label", "session"]
        if has_rules:
            check_keys(written.keys, at)
        keys = known_keys(written.keys, names, at, f"parameter of {plugin.name}")
        rules = {name: keys.pop(name) for name in list(keys) if has_rules and name in KEYS}
        label = _label(keys.pop("label", None), at)
        own_session = None if "session" in fields else keys.pop("session", None)
        session = session_values(own_session.value, self.offers.known, (*at, own_session.key)) if own_session else {}
        given = {
            name: self._parameter(name, value, fields[name].annotation, (*at, key))
            for name, (key, value) in keys.items()
        }
        parameters = with_defaults(plugin, given, at)
        values = _unchained(plugin.cls, parameters)
        if has_rules:
            system = system_of(rules, at, has_picker=isinstance(given.get("side"), Entry))
            cls, starting = class_of(system)
            start = started(cls, None, {**values, **starting})
        else:
            system, start = None, self._starter.start(plugin, written.strategy, values, at)
        parameters |= {name: untyped(value) for name, (_, value) in rules.items() if value is not None}
        entry = Entry(plugin, given, parameters, start, label, session, self._name(plugin, system, at), system)
        for slip in likely_slips(system) if system else ():
            self._notify(f"In {value_named(written.keys, 'label') or entry.name}, {slip}")
        entry.bets = self.used_bets.of(link.start for link in entry.chain)
        return entry

    def _name(self, plugin: Plugin, system: System | None, at: KeyPath) -> str:
        """Return what a default label calls it. Rules are too long for one, so each entry of them has a number."""
        number = self._with_rules.setdefault(at, len(self._with_rules) + 1) if system else 1
        return plugin.name if number == 1 else f"{plugin.name} {number}"

    def _read(self, raw: object, at: KeyPath) -> _Written:
        keys = dict(raw) if isinstance(raw, Mapping) else {"strategy": raw}
        naming = [key for key in keys if is_key(key, "strategy")]
        if not naming:
            first = next(iter(keys), "flat")
            example = first if plain_name(str(first)) in self._registry.found else value_named(keys, "name") or "flat"
            fix = f"Write `strategy: {example}`, with its parameters beside it."
            raise Invalid(at, "the key `strategy` is missing.", fix)
        if len(naming) > 1:
            raise Invalid((*at, str(naming[1])), f"{quote(naming[0])} is given twice.", "Keep one.")
        strategy = keys.pop(naming[0])
        return _Written(strategy, set_parameters(strategy) | keys if isinstance(strategy, Strategy) else keys)

    def _plugin(self, strategy: object, at: KeyPath) -> Plugin:
        cls = type(strategy) if isinstance(strategy, Strategy) else strategy
        if isinstance(cls, type) and issubclass(cls, Strategy):
            plugin = Plugin.of_class(cls)
        elif isinstance(strategy, str):
            try:
                plugin = self._registry.get(strategy, self._notify)
            except StrategyError as fault:
                fix = f"{fault.fix} Put a space after the colon.".strip() if ":" in strategy else fault.fix
                raise Invalid(at, fault.statement, fix) from None
        else:
            problem = f"expected the name of a strategy, not {describe(strategy)}."
            raise Invalid(at, problem, "`lab strategies` lists them.")
        if plugin.cls not in self._checked:
            _check_methods(plugin, at)
            self._checked.add(plugin.cls)
        return plugin

    def _parameter(self, name: str, value: object, annotation: object, at: KeyPath) -> object:
        if name != "side" or annotation is not Bet or not self._names_strategy(value, at):
            return convert(value, annotation, at)
        inner = self.build(value, at)
        if inner.session:
            problem = f"{inner.plugin.name} only picks the side, so it has no session of its own."
            raise Invalid((*at, "session"), problem, "Put `session` beside the outer `strategy`.")
        if "unit" in inner.given:
            problem = f"The unit of {inner.default_label()} is never used, since it only picks the side."
            self._notify(f"{problem} {STAKING_OUTSIDE}")
        return inner

    def _names_strategy(self, value: object, at: KeyPath) -> bool:
        if not isinstance(value, str):
            return isinstance(value, Mapping | Strategy | type) and not is_side_bet(value)
        with contextlib.suppress(Invalid):
            convert(value, Bet, at)
            return False
        if not self._registry.knows(value):
            choices = [*map(str, Bet), *self._registry.bets.names, *sorted(self._registry.found)]
            raise Invalid(at, f"{quote(value)} is neither a bet nor a strategy.", advice_for(value, choices))
        return True


def _label(given: Given | None, at: KeyPath) -> str | None:
    if given is None or given.value is None:
        return None
    here = (*at, given.key)
    return labels.checked(str(convert(given.value, str, here)), here)


def _check_methods(plugin: Plugin, at: KeyPath) -> None:
    named = f"{plugin.name} ({plugin.place})"
    assert issubclass(plugin.cls, Strategy)
    if plugin.cls.bet is Strategy.bet:
        fix = " ".join(["Add one.", *misspelt_methods(plugin.cls)])
        raise Invalid(at, f"{named} has no bet(self, table) method.", fix)
    for hook in ("start", "new_shoe", "bet", "observe"):
        method = getattr(plugin.cls, hook)
        if not callable(method) or inspect.isgeneratorfunction(method) or inspect.iscoroutinefunction(method):
            raise Invalid(at, f"`{hook}` of {named} must be a plain method.", "Rename or rewrite it.")


def _unchained(cls: type[Pluggable], parameters: dict[str, object]) -> dict[str, object]:
    """Return the parameters with a bet in place of a chained `side`, which is set anew for each hand."""
    if not isinstance(parameters.get("side"), Entry):
        return parameters
    default = parameters_of(cls)["side"].default
    return parameters | {"side": default if isinstance(default, Bet) else Bet.BANKER}
