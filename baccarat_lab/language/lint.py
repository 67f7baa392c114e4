"""Find rules that can be played, but are unlikely to mean what they say. Each note says what to write."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..errors import suggest
from ..game.bets import Bet
from .tree import Call, Constant, Expression, System, Variable, parts_of
from .vocabulary import BEFORE_HAND, FUNCTIONS_OF_THIS_SHOE, NEW_SHOE, OF_THIS_SHOE, ValueKind

_NEW_IN_A_SHOE = {*OF_THIS_SHOE, *FUNCTIONS_OF_THIS_SHOE, "shoe_profit"}


def likely_slips(system: System) -> Iterator[str]:
    yield from _values_that_change_nothing(system)
    yield from _leaving_every_shoe(system)
    for call in (*system.calls("=="), *system.calls("!=")):
        has_decision = any(isinstance(one, Call) and one.name in ("last", "back") for one in call.arguments)
        if has_decision and Constant(ValueKind.SIDE, Bet.TIE) in call.arguments:
            yield "`last` and `back` pass over ties, so they are never `tie`. Use `winner`, or `since(tie)`."


def _values_that_change_nothing(system: System) -> Iterator[str]:
    read = _values_in(rule.condition for rule in system.rules() if rule.condition)
    read |= _values_in(one for action in system.actions() if action.name == "bet" for one in action.arguments)
    read |= set() if system.has("bet") else {"stake", "side"}
    changes = [(action.changed.name, _values_in(action.arguments)) for action in system.actions() if action.changed]
    while more := {name for changed, sources in changes if changed in read for name in sources} - read:
        read |= more
    given = [name for name, value in system.start.items() if (name, value.value) != ("stake", 1)]
    if idle := [name for name in dict.fromkeys([*given, *sorted(system.changed)]) if name not in read]:
        fix = "To stake by a value, write it in a bet, as in `bet stake on side` or `bet ladder[step] on side`."
        if idle[0] not in _values_in(system.expressions()):  # it may be misspelt
            fix = suggest(idle[0], read, fix)
        names = ", ".join(f"`{name}`" for name in idle)
        yield f"no bet and no condition depends on {names}. {fix}"


def _leaving_every_shoe(system: System) -> Iterator[str]:
    """Yield a note for a `next_shoe` whose condition still holds in the next shoe, since no hand was played between."""
    if any(action.changed or action.name == "reset" for action in system.actions(NEW_SHOE, BEFORE_HAND)):
        return
    for rule in system.sections[BEFORE_HAND]:
        if rule.keyword == "if" and rule.condition and any(action.name == "next_shoe" for action in rule.actions):
            words = {one.name for one in parts_of([rule.condition]) if isinstance(one, Call)}
            if words.isdisjoint(_NEW_IN_A_SHOE):
                yield f"`{rule.text}` then leaves every later shoe before its first hand. Move it to `after_bet`."


def _values_in(expressions: Iterable[Expression]) -> set[str]:
    return {one.name for one in parts_of(expressions) if isinstance(one, Variable)}
