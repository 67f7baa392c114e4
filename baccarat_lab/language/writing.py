"""Write a system as the source of a plugin."""

from __future__ import annotations

import ast
import inspect
import re
from collections.abc import Iterator, Sequence
from functools import cache

from ..game.side_bets import is_side_bet, name_of_bet
from . import helpers
from .naming import Fields
from .precision import Precision, Precisions
from .statements import Line, Statements, indented, literal, word_after_a_hand
from .tree import Action, System, Variable
from .vocabulary import AFTER_BET, AFTER_HAND, BEFORE_HAND, NEW_SHOE, SECTIONS, ValueKind

_USUAL_BET = Action("bet", (Variable(ValueKind.NUMBER, "stake"), Variable(ValueKind.SIDE, "side")))
_PUBLIC = ("Amount", "Bet", "Counted", "Hand", "Mark", "Road", "Strategy", "Table", "TableView", "hookimpl")
_TYPES = {
    ValueKind.FLAG: "bool",
    ValueKind.SIDE: "Bet | None",
    ValueKind.NONE: "Bet | None",
    ValueKind.MARK: "Mark | None",
}
_ZEROS = {"bool": "False", "int": "0", "float": "0.0"}
_TYPES_OF_WORDS = {"won": "bool", "lost": "bool", "natural": "bool", "hand_profit": "float"}

Lines = Iterator[Line | str]


class Writer:
    """A `Writer` writes a class for a run, or else for people to read and change.

    The class for a run has none of the starting values, so that all the cells of a sweep share it.
    """

    def __init__(self, system: System, is_for_a_run: bool) -> None:
        self._system = system
        self._is_for_a_run = is_for_a_run
        self.fields = Fields(system)
        self._precisions = Precisions(system)
        self._sections = {name: Statements(name, self.fields, self._precisions, is_for_a_run) for name in SECTIONS}
        bets = [action for action in system.actions() if action.name == "bet"]
        self._has_paper = not all(self._precisions.is_positive(bet.arguments[0]) for bet in bets or [_USUAL_BET])

    def parameters(self) -> dict[str, object]:
        """Return the starting values, by the parameter that takes each."""
        used = [name for name in self._system.start if name in self.fields.used]
        values = {self.fields.first[name]: self._first_value(name) for name in used}
        return values | {name: bet for bet, name in self.fields.plugin_bets.items()}

    def module(self, cls: str, name: str, unit: float = 10, side: object = None) -> list[Line]:
        """Return the whole source. `cls` and `name` must be identifiers."""
        heading = [f'"""Play {name}, which was first written as rules."""', "", f'name = "{name}"', ""]
        heading += [f"unit: Amount = {unit!r}", f"side: Bet = {_default(side) if side else 'Bet.BANKER'}"]
        body = indented([*heading, *self._declarations()])
        methods = [list(method) for method in (self._start(), self._new_shoe(), self._bet(), self._observe())]
        for method in [*methods, *self._private_methods("\n".join(map(str, methods)))]:
            body += indented(["", *method]) if method[1:] else []
        hook = ["", "", "@hookimpl", "def lab_strategies() -> list[type[Strategy]]:", f"    return [{cls}]"]
        lines = [Line(f"class {cls}(Strategy):"), *body, *map(Line, [*_helpers_of(body), *hook])]
        return [*map(Line, _imports_of("\n".join(line.text for line in lines))), *lines]

    def _first_value(self, name: str) -> object:
        value = self._system.start[name].value
        if name not in self._precisions.by_name:
            return value
        typed = int if self._precisions.by_name[name] is Precision.COUNT else float
        return list(map(typed, value)) if name in self._precisions.lists else typed(value)

    def _type_of(self, name: str) -> str:
        if name not in self._precisions.by_name:
            return _TYPES[ValueKind.SIDE if name == "side" else self._system.start[name].kind]
        number = "int" if self._precisions.by_name[name] is Precision.COUNT else "float"
        return f"list[{number}]" if name in self._precisions.lists else number

    def _declarations(self) -> Lines:
        fields = self.fields
        types = {fields.first[name]: self._type_of(name) for name in self._system.start}
        for name, value in self.parameters().items():
            yield f"{name}: {types.get(name, 'Bet')}" + ("" if self._is_for_a_run else f" = {_default(value)}")
        state = {field: self._type_of(name) for name, field in fields.current.items() if field != fields.first[name]}
        state |= {"_cycle_cents" if name == "cycle_profit" else f"_{name}": "int" for name in fields.tallies}
        state |= {f"_{name}": _TYPES_OF_WORDS.get(name, "int") for name in fields.remembered}
        state |= self._of_the_shoe() | ({"_on_paper": "list[Bet]"} if self._has_paper else {})
        flags = {"_follows_shoe": fields.follows_shoe, "_shoe_is_new": fields.opens_shoe_late}
        state |= {
            name: "bool" for name, is_kept in (flags | {"_leaves_table": "leave" in fields.leaves}).items() if is_kept
        }
        for name, kind in state.items():
            yield f"{name}: {kind} = {_zero(kind)}"
        if self._is_for_a_run:
            yield from (f"_rule_{rule.number}: Counted = 0" for rule in self._system.rules())

    def _of_the_shoe(self) -> dict[str, str]:
        """Return the type of each field that a new shoe clears."""
        fields = self.fields
        kept = {
            f"_{name}": _TYPES_OF_WORDS.get(name, "int")
            for name in fields.remembered
            if name.endswith(("total", "natural"))
        }
        kept |= {f"_count_{winner}": "int" for winner in fields.counted}
        kept |= {f"_since_{winner}": "int" for winner in fields.awaited}
        kept |= {"_run": "int"} if fields.has_run else {}
        kept |= {"_columns": "list[int]"} if fields.columns != 0 else {}
        kept |= {"_last": "Bet | None"} if fields.has_run or fields.columns != 0 else {}
        kept |= {"_leaves_shoe": "bool"} if "next_shoe" in fields.leaves else {}
        has_dropped_bets = self._has_paper and self._system.has("next_shoe", BEFORE_HAND)
        return kept | ({"_on_paper": "list[Bet]"} if has_dropped_bets else {})

    def _rules(self, section: str) -> list[Line]:
        return list(self._sections[section].of_rules(self._system.sections[section]))

    def _resets(self) -> list[str]:
        names = [*self.fields.first, *self.fields.tallies]
        return [line for name in names for line in self._sections[NEW_SHOE].resetting(name)]

    def _start(self) -> Lines:
        yield "def start(self) -> None:"
        yield from indented(["self._reset()"] if self._system.changed else [])

    def _new_shoe(self) -> Lines:
        body: list[Line | str] = [
            f"self.{name}.clear()" if kind.startswith("list") else f"self.{name} = {_zero(kind)}"
            for name, kind in self._of_the_shoe().items()
        ]
        body += ["self._follows_shoe = True"] if self.fields.follows_shoe else []
        body += ["self._shoe_is_new = True"] if self.fields.opens_shoe_late else self._rules(NEW_SHOE)
        yield from _method("new_shoe(self) -> None", body)

    def _bet(self) -> Lines:
        body: list[Line | str] = ["if self._has_left(table):", "    return"] if self.fields.leaves else []
        if self.fields.follows_shoe:
            body += [
                "if not self._follows_shoe:  # a limit has started the system again, mid-shoe",
                "    self._follows_shoe = True",
            ]
            body += ["    for winner in table.history:", "        self._note(winner)"]
        body += ["if self._shoe_is_new:", "    self._open_shoe(table)"] if self.fields.opens_shoe_late else []
        body += self._rules(BEFORE_HAND)
        body += [] if self._system.has("bet") else self._sections[BEFORE_HAND].of_action(_USUAL_BET)
        yield from _method("bet(self, table: Table) -> None", body)

    def _observe(self) -> Lines:
        fields = self.fields
        body: list[Line | str] = []
        if "wins_in_a_row" in fields.tallies:
            body += ["self._wins_in_a_row = 0 if lost else self._wins_in_a_row + won"]
        if "losses_in_a_row" in fields.tallies:
            body += ["self._losses_in_a_row = 0 if won else self._losses_in_a_row + lost"]
        if "cycle_profit" in fields.tallies:
            body += ["self._cycle_cents += round(hand.profit * 100)"]
        body += [f"self._{name} = {word_after_a_hand(name)}" for name in fields.remembered]
        body += ["self._note(hand.winner)"] if fields.follows_shoe else []
        if _has_code(after_bet := self._rules(AFTER_BET)):
            body += ["if outcome:  # it won or lost", *indented(after_bet)]
        body += self._rules(AFTER_HAND)
        opening = ["table = hand.table"] if _mentions(body, "table") else []
        opening += ["if self._shoe_is_new:", "    self._open_shoe(hand.table)"] if fields.opens_shoe_late else []
        is_scored = _mentions(body, "outcome|won|lost")
        opening += ["outcome = hand.won - hand.lost"] if is_scored else []
        if self._has_paper:
            scoring = ["    outcome = outcome if hand.stake else outcome_on_paper(hand, self._on_paper)"]
            opening += ["if self._on_paper:", *(scoring if is_scored else []), "    self._on_paper.clear()"]
        opening += ["won, lost = outcome > 0, outcome < 0"] if _mentions(body, "won|lost") else []
        yield from _method("observe(self, hand: Hand) -> None", [*opening, *body])

    def _private_methods(self, hooks: str) -> Iterator[list[Line | str]]:
        fields = self.fields
        opening = self._rules(NEW_SHOE) if fields.opens_shoe_late else []
        if fields.leaves:
            yield ["def when_no_side(self, table: Table) -> None:", "    self._has_left(table)"]
            yield list(_method("_has_left(self, table: Table) -> bool", list(self._leaving())))
        if "self._bet(" in hooks:
            body = ["if side is None:", "    return", "table.place(side, units * self.unit)"]
            if self._has_paper:
                body += ["if not units and side not in self._on_paper:", "    self._on_paper.append(side)"]
            yield list(_method("_bet(self, table: Table, side: Bet | None, units: float) -> None", body))
        if opening:
            yield list(_method("_open_shoe(self, table: TableView) -> None", ["self._shoe_is_new = False", *opening]))
        if fields.follows_shoe:
            yield list(_method("_note(self, winner: Bet) -> None", list(self._noting())))
        if "self._reset()" in f"{hooks}{opening}":
            yield list(_method("_reset(self) -> None", self._resets() or ["pass"]))

    def _leaving(self) -> Iterator[str]:
        flags = {"leave": "self._leaves_table", "next_shoe": "self._leaves_shoe"}
        for action in self.fields.leaves:
            yield from (f"if {flags[action]}:", f"    table.{action}()")
        yield f"return {' or '.join(flags[action] for action in self.fields.leaves)}"

    def _noting(self) -> Iterator[str]:
        fields = self.fields
        for winner in fields.counted:
            yield f"self._count_{winner} += winner is {literal(winner)}"
        for winner in fields.awaited:
            yield f"self._since_{winner} = 0 if winner is {literal(winner)} else self._since_{winner} + 1"
        if not fields.has_run and fields.columns == 0:
            return
        yield from ("if winner is Bet.TIE:", "    return")
        if fields.has_run:
            yield "self._run = self._run + 1 if winner is self._last else 1"
        if fields.columns != 0:
            yield from ("if winner is not self._last:", "    self._columns.append(0)", "self._columns[-1] += 1")
        if fields.columns:
            yield from (f"if len(self._columns) > {fields.columns}:", "    self._columns.pop(0)")
        yield "self._last = winner"


def _method(signature: str, body: Sequence[Line | str]) -> Lines:
    yield f"def {signature}:"
    yield from indented(body if _has_code(indented(body)) else [])


def _has_code(lines: list[Line]) -> bool:
    return any(not line.text.lstrip().startswith("#") for line in lines)


def _mentions(lines: Sequence[Line | str], names: str) -> bool:
    """Return whether some lines use one of these local names."""
    return any(re.search(rf"(?<![\w.])({names})\b", line.text.partition("#")[0]) for line in indented(lines))


def _zero(kind: str) -> str:
    return "[]" if kind.startswith("list") else _ZEROS.get(kind, "None")


def _default(value: object) -> str:
    """Return a parameter's default. A plugin's side bet goes by its name, as in a config."""
    return f"{name_of_bet(value)!r}  # type: ignore[assignment]" if is_side_bet(value) else literal(value)


@cache
def _helper_sources() -> dict[str, str]:
    source = inspect.getsource(helpers)
    functions = [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]
    return {node.name: str(ast.get_source_segment(source, node)) for node in functions}


def _helpers_of(body: list[Line]) -> Iterator[str]:
    """Yield the source of the helpers that a class calls, and of those that they call."""
    sources = _helper_sources()
    used = ["\n".join(line.text.partition("#")[0] for line in body)]
    for text in used:
        called = [sources[name] for name in re.findall(r"(?<![\w.])(\w+)\(", text) if name in sources]
        used += [source for source in dict.fromkeys(called) if source not in used]
    for source in used[1:]:
        yield from ("", "", *source.splitlines())


def _imports_of(source: str) -> Iterator[str]:
    names = {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}
    standard = ["from collections.abc import Sequence"] if "Sequence" in names else []
    standard += ["from typing import TypeVar"] if "T" in names else []
    yield from [*standard, ""] if standard else []
    yield f"from baccarat_lab import {', '.join(name for name in _PUBLIC if name in names)}"
    yield from ("", 'T = TypeVar("T")') if "T" in names else ()
    yield from ("", "")
