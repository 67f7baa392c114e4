"""Know the bundled systems' other names, and give advice for a name that is none of them."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable

from ..errors import suggest
from ..game.names import plain_name

_OTHER_NAMES = {
    "paroli": ("anti_martingale", "reverse_martingale", "contra_martingale"),
    "grand_martingale": ("great_martingale",),
    "oscars_grind": ("oscar", "oscars", "oscar_grind", "hoyles_press"),
    "ladder": ("1-3-2-6",),
    "labouchere": ("labouchère", "cancellation", "split_martingale"),
    "before_last": ("avant_dernier", "decision_before_last"),
    "flat": ("flat_bet", "flat_betting"),
}
_OPPOSITE = re.compile("^(anti|reversed?|contra|inverse|inverted|against)|(reversed?|inverted)$")


def _letters(name: str) -> str:
    return plain_name(name).replace("_", "")


_BY_OTHER_NAME = {_letters(other): name for name, others in _OTHER_NAMES.items() for other in others}


def usual_name(name: str) -> str | None:
    return _BY_OTHER_NAME.get(_letters(name))


def advice_for(name: str, choices: Iterable[str]) -> str:
    """Suggest what an unknown name may mean. The nearest name is never offered for what may be its opposite."""
    if re.fullmatch(r"\d+(_\d+)+", plain_name(name)):
        ladder = f"strategy: ladder, steps: {plain_name(name).replace('_', '-')}, climb_on"
        return f"To go up those stakes after each loss, write {{{ladder}: loss}}; after each win, {{{ladder}: win}}."
    if not _OPPOSITE.search(_letters(name)):
        return suggest(plain_name(name), choices)
    opposites = {_without_opposite(other): other for others in _OTHER_NAMES.values() for other in reversed(others)}
    opposites = {turned: other for turned, other in opposites.items() if turned != _letters(other)}
    if close := difflib.get_close_matches(_without_opposite(name)[:100], opposites, n=1):
        return f"Did you mean '{opposites[close[0]]}'?"
    return "To reverse a system, use the strategy `progression`, as in `after: {W: up, L: down}`."


def _without_opposite(name: str) -> str:
    """Return what an opposite is the opposite of."""
    return _OPPOSITE.sub("", _letters(name))
