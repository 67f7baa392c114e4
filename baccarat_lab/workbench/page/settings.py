"""Draw the table, the session and a career, in plain words. A setting that has no words here still gets its field."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping

from nicegui import ui

from ...config.rules import annotations_for
from ...config.session import GROUPS, SESSION_KEYS, CareerSettings, SessionSettings
from ...config.settings import RunSettings
from ...config.table import TableSettings
from ...config.values import annotations_of
from ...engine.rules import RULES
from ...engine.rules.career import Career
from ...errors import KeyPath
from ..fields import FieldKind, field_of
from ..work.news import Fault
from . import markup
from .form import Form

_LABELS = {
    **{name: setting.title for rule in RULES for name, setting in rule.settings.items()},
    "bankroll": "Bankroll",
    "shoes": "Shoes to play",
    "hands": "Hands at most",
    "when_over_max": "A stake over the maximum",
    "when_short": "A stake you cannot cover",
    "min_bet": "Smallest bet",
    "max_bet": "Largest bet",
    "tie_pays": "Tie pays, to 1",
    "cut_card": "Cards behind the cut card",
    "commission": "Commission, as in 5%",
    "commission_step": "Commission rounded up to",
    "side_bets": "Side bets' pays and limits",
    "sessions": "Sessions to simulate",
    "seed": "Seed of the shuffles",
}
_POLICIES = {"restart": "Start the system again", "stop": "Stop playing"}
_WORDS = {
    "shoes": {"": "1"},
    "shuffle": {"cut_card": "At the cut card", "every_hand": "After every hand"},
    "variant": {"commission": "With commission", "ez": "EZ Baccarat", "super_6": "Super 6"},
    "when_over_max": {"cap": "Bet the maximum", **_POLICIES},
    "when_short": {"all_in": "Bet what is left", **_POLICIES},
    "side_bets": {"": "{dragon_7: {pays: 40}}"},
}
_USUAL_SESSION = ("bankroll", "stop_win", "stop_loss", "shoes", "hands")
_USUAL_TABLE = ("min_bet", "max_bet")


def in_the_forms_words(fault: Fault) -> Fault:
    """Return a config's message, with the fields' names in place of its keys."""
    if fault.key == ("career",) and "`visits` is missing" in fault.message:
        return Fault("a career needs a number of visits.", ("career", "visits"))
    names = _LABELS | {"label": "Name"}

    def named(key: re.Match[str]) -> str:
        is_key = key[1] in names and (key[0] != key[1] or "_" in key[1])
        return f"“{names[key[1]]}”" if is_key else key[0]

    return fault._replace(message=re.sub(r"(?<!')`?(?:table\.|session\.)?\b(\w+)\b`?", named, fault.message))


def draw_settings(form: Form) -> None:
    markup.shown(markup.heading("A session"))
    with ui.element().classes("card fields"):
        _fields(form, ("session",), SessionSettings().by_key(), {name: SESSION_KEYS[name] for name in _USUAL_SESSION})
        with form.folded("More stops, and rebates"):
            _fields(form, ("session",), SessionSettings().by_key(), SESSION_KEYS, without=(*_USUAL_SESSION, *GROUPS))
        for group, rule in GROUPS.items():
            with form.folded(rule.group_title):
                defaults = {name: setting.default for name, setting in rule.settings.items()}
                _fields(form, ("session", group), defaults, annotations_for(rule))
                form.message_for(("session", group))
        with form.folded("A career of many visits", is_open=bool(form.draft.get(("career",)))):
            _fields(form, ("career",), {}, annotations_of(CareerSettings))
            form.message_for(("career",))
        form.message_for(("session",))
    markup.shown(markup.heading("The table"))
    with ui.element().classes("card fields"):
        table = annotations_of(TableSettings)
        _fields(form, ("table",), vars(TableSettings), {name: table[name] for name in _USUAL_TABLE})
        with form.folded("Cards and payouts"):
            _fields(form, ("table",), vars(TableSettings), table, without=_USUAL_TABLE)
        with form.folded("The simulation"):
            _fields(form, (), vars(RunSettings), {"sessions": int, "seed": int})
        form.message_for(("table",))


def _fields(
    form: Form,
    at: KeyPath,
    defaults: Mapping[str, object],
    annotations: Mapping[str, object],
    without: Collection[str] = (),
) -> None:
    for name, annotation in annotations.items():
        if name in without:
            continue
        field = field_of(name, annotation, defaults.get(name))
        label = Career.settings[name].title if at == ("career",) else _LABELS.get(name, "")
        words = _WORDS.get(name, {"": "none"} if field.default is None else {})
        form.field((*at, name), field._replace(kind=FieldKind.VALUE) if name == "side_bets" else field, label, words)
