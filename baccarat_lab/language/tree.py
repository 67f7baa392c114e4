"""Define checked rules as a tree. Nothing in it can be anything but a word of the language, a number or a name."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from .vocabulary import ValueKind


@dataclass(frozen=True)
class Constant:
    kind: ValueKind
    value: Any


@dataclass(frozen=True)
class Variable:
    """A `Variable` is one of the player's own values: `stake`, `side`, or one named under `start`."""

    kind: ValueKind
    name: str


@dataclass(frozen=True)
class Call:
    """A `Call` is a built-in word, a function or an operator, with any arguments.

    `list` makes a new list, `item` reads one, and `negative` is a minus sign.
    """

    kind: ValueKind
    name: str
    arguments: tuple[Expression, ...] = ()


Expression = Constant | Variable | Call


@dataclass(frozen=True)
class Action:
    """An `Action` is one of the language's own, or `=` for a change, whose first argument is what it changes."""

    name: str
    arguments: tuple[Expression, ...] = ()

    @property
    def changed(self) -> Variable | None:
        """Return the variable that it changes, unless it only resets it."""
        target = self.arguments[0] if self.name in ("=", "append", "remove") else None
        target = target.arguments[0] if isinstance(target, Call) else target
        return target if isinstance(target, Variable) else None


@dataclass(frozen=True)
class Rule:
    """A `Rule` has either `actions` or `inner` rules. Its `keyword` is `if`, `elif`, `else` or nothing."""

    number: int
    text: str
    keyword: str
    condition: Expression | None
    actions: tuple[Action, ...]
    inner: tuple[Rule, ...]


@dataclass(frozen=True)
class System:
    """A `System` is a whole entry. `start` has every variable but `side`, and `sections` has all four."""

    start: dict[str, Constant]
    sections: dict[str, tuple[Rule, ...]]

    def rules(self, *sections: str) -> Iterator[Rule]:
        """Yield the rules of some sections or of all, with those inside them."""
        for section in sections or self.sections:
            yield from _with_inner(self.sections[section])

    def actions(self, *sections: str) -> Iterator[Action]:
        return (action for rule in self.rules(*sections) for action in rule.actions)

    def expressions(self, *sections: str) -> Iterator[Expression]:
        """Yield every expression that is worked out, with those inside it."""
        yield from parts_of(rule.condition for rule in self.rules(*sections) if rule.condition)
        yield from parts_of(
            one for action in self.actions(*sections) if action.name != "reset" for one in action.arguments
        )

    def calls(self, name: str, *sections: str) -> list[Call]:
        return [one for one in self.expressions(*sections) if isinstance(one, Call) and one.name == name]

    def has(self, action: str, *sections: str) -> bool:
        return any(one.name == action for one in self.actions(*sections))

    @property
    def changed(self) -> set[str]:
        """Return the names of the variables that some rule changes."""
        return {action.changed.name for action in self.actions() if action.changed}


def parts_of(expressions: Iterable[Expression]) -> Iterator[Expression]:
    for expression in expressions:
        yield expression
        if isinstance(expression, Call):
            yield from parts_of(expression.arguments)


def _with_inner(rules: Iterable[Rule]) -> Iterator[Rule]:
    for rule in rules:
        yield rule
        yield from _with_inner(rule.inner)
