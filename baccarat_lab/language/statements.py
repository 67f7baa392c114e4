"""Write one section's rules as lines of Python."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator
from enum import Enum
from typing import NamedTuple

from ..game.bets import WINNERS
from ..game.side_bets import is_side_bet
from .naming import OF_THE_LATEST_HAND, Fields
from .precision import Precision, Precisions, is_worked_out, may_be_undefined
from .tree import Action, Call, Constant, Expression, Rule, Variable
from .vocabulary import AFTER_BET, AFTER_HAND, FUNCTIONS_OF_THIS_SHOE, NEW_SHOE, OF_THIS_SHOE, ValueKind

_WORDS = {
    "won": "won",
    "lost": "lost",
    "wins_in_a_row": "self._wins_in_a_row",
    "losses_in_a_row": "self._losses_in_a_row",
    "cycle_profit": "self._cycle_cents / 100 / self.unit",
    "hand_profit": "hand.profit / self.unit",
    "shoe_profit": "table.shoe_profit / self.unit",
    "profit": "table.profit / self.unit",
    "bankroll": "table.bankroll / self.unit",
    "wagering_left": "table.wagering_left / self.unit",
    "hands": "table.hand_number - 1",
    "winner": "latest(table.history)",
    "banker_total": "hand.banker_total",
    "player_total": "hand.player_total",
    "natural": "hand.natural",
    "last": "latest(table.decisions)",
    "run": "self._run",
}
_NO_ANSWER = {ValueKind.NUMBER: "0", ValueKind.FLAG: "False", ValueKind.SIDE: "None", ValueKind.MARK: "None"}
_OF_THE_SHOE = {*OF_THIS_SHOE, *FUNCTIONS_OF_THIS_SHOE}


class Line(NamedTuple):
    text: str
    rule: int | None = None  # the number of the rule that it carries out


def indented(lines: Iterable[Line | str]) -> list[Line]:
    whole = (line if isinstance(line, Line) else Line(line) for line in lines)
    return [Line(f"    {line.text}" if line.text else "", line.rule) for line in whole]


def literal(value: object) -> str:
    if isinstance(value, Enum):
        return f"{type(value).__name__}.{value.name}"
    return repr(value)


def word_after_a_hand(name: str) -> str:
    return _WORDS[name]


class Statements:
    """`Statements` writes the rules of one `section`.

    For a run, each rule counts how often it fires. For people to read, each has its own text as a comment.
    """

    def __init__(self, section: str, fields: Fields, precisions: Precisions, is_for_a_run: bool) -> None:
        self._section = section
        self._fields = fields
        self._precisions = precisions
        self._is_for_a_run = is_for_a_run
        self._is_after = section in (AFTER_BET, AFTER_HAND)

    def of_rules(self, rules: Iterable[Rule]) -> Iterator[Line]:
        for rule in rules:
            body = [Line(f"self._rule_{rule.number} += 1")] if self._is_for_a_run else []
            body += [Line(text, rule.number) for action in rule.actions for text in self.of_action(action)]
            body += self.of_rules(rule.inner)
            comment = [] if self._is_for_a_run else [Line(f"# {rule.text}")]
            if rule.keyword:
                condition = f" {_tidied(self._python(rule.condition))}" if rule.condition else ""
                yield from (*comment, Line(f"{rule.keyword}{condition}:", rule.number))
                yield from indented([*body, "pass"] if all(line.text.startswith("#") for line in body) else body)
            else:
                yield from (*comment, *body)

    def of_action(self, action: Action) -> list[str]:
        match action:
            case Action("bet", (amount, side)):
                return [_tidied(self._bet(amount, side))]
            case Action("=", (target, value)):
                return [_tidied(self._change(target, value))]
            case Action("append", (Variable() as numbers, value)):
                return [_tidied(f"append({self._python(numbers)}, {self._stored(value, numbers)})")]
            case Action("remove", (numbers, place)):
                return [_tidied(f"remove({self._python(numbers)}, {self._settled(place)})")]
            case Action("reset", ()):
                return ["self._reset()"]
            case Action("reset", named):
                return [line for one in named if not isinstance(one, Constant) for line in self.resetting(one.name)]
            case Action("leave"):
                return ["self._leaves_table = True" if self._is_after else "table.leave()"]
            case _:
                return ["self._leaves_shoe = True" if self._is_after else "table.next_shoe()"]

    def resetting(self, name: str) -> list[str]:
        """Return the line that puts back a value or a tally, or none if it never changes or is never read."""
        first, current = self._fields.first.get(name), self._fields.current.get(name)
        if name in self._fields.tallies:
            return [f"self._{'cycle_cents' if name == 'cycle_profit' else name} = 0"]
        if first == current:
            return []
        return [f"self.{current} = self.{first}{'.copy()' if name in self._precisions.lists else ''}"]

    def _bet(self, amount: Expression, side: Expression) -> str:
        if self._fields.is_never_none(side) and self._precisions.is_positive(amount):
            units = "" if amount == Constant(ValueKind.NUMBER, 1) else f"{self._settled(amount)} * "
            return f"table.place({self._python(side)}, {units}self.unit)"
        return f"self._bet(table, {self._python(side)}, {self._settled(amount)})"

    def _change(self, target: Expression, value: Expression) -> str:
        variable = target.arguments[0] if isinstance(target, Call) else target
        assert isinstance(variable, Variable)
        place = self._python(variable)
        if isinstance(target, Call):
            place += f"[index_in({place}, {self._settled(target.arguments[1])})]"
        stored = self._stored(value, variable)
        match value:
            case Call(_, "+" | "-" | "*" as sign, (left, right)) if left == target and stored == self._python(value):
                return f"{place} {sign}= {self._python(right)}"
        return f"{place} = {stored}"

    def _stored(self, value: Expression, variable: Variable) -> str:
        """Return the Python for a value as a variable keeps it: to six decimals, and of the variable's own type."""
        text = self._python(value)
        if variable.name not in self._precisions.by_name:
            return text
        if isinstance(value, Call) and value.name == "list":
            return f"[{', '.join(self._stored(one, variable) for one in value.arguments)}]"
        is_count = self._precisions.by_name[variable.name] is Precision.COUNT
        if value.kind is ValueKind.LIST:
            return f"{text}.copy()" if is_count or self._precisions.is_float(value) else f"[float(n) for n in {text}]"
        if is_count:
            return text
        if isinstance(value, Constant):
            return repr(round(float(value.value), 6))
        if self._precisions.of(value) is Precision.FRACTION and is_worked_out(value):
            return f"six_decimals({text})"
        if may_be_undefined(value):
            return f"defined({text})"
        return text if self._precisions.is_float(value) else f"float({text})"

    def _settled(self, value: Expression) -> str:
        """Return the Python for a number that is compared, bet or counted with.

        Rounding to nine decimals makes 0.1 + 0.2 equal 0.3, and keeps every digit of a stored number.
        """
        text = self._python(value)
        if value.kind is not ValueKind.NUMBER or isinstance(value, Constant) or not is_worked_out(value):
            return text
        return f"nine_decimals({text})" if self._precisions.of(value) is Precision.FRACTION else self._defined(value)

    def _python(self, expression: Expression) -> str:
        """Return the Python for an expression, in brackets wherever they could matter."""
        match expression:
            case Constant(ValueKind.PATTERN, sides):
                return f"({', '.join(map(literal, sides))},)"
            case Constant(_, value):
                return f"self.{self._fields.plugin_bets[value]}" if is_side_bet(value) else f"({literal(value)})"
            case Variable(_, name):
                return f"self.{self._fields.current[name]}"
            case Call(kind, name) if self._section == NEW_SHOE and (name in _OF_THE_SHOE or name == "shoe_profit"):
                return "0.0" if name == "shoe_profit" else _NO_ANSWER[kind]
            case Call(_, name) if name in OF_THE_LATEST_HAND and not self._is_after:
                return f"self._{name}"
            case Call(_, "winner") if self._is_after:
                return "hand.winner"
            case Call(_, name) if name in _WORDS:
                return f"({_WORDS[name]})"
            case Call(_, name, arguments) if name in FUNCTIONS_OF_THIS_SHOE:
                return self._of_the_shoe(name, arguments)
            case Call():
                return self._operation(expression)

    def _operation(self, call: Call) -> str:
        each = list(map(self._python, call.arguments))
        match call.name:
            case "+" | "-" | "*" | "/" | "%" | "and" | "or":
                return f"({f' {call.name} '.join(each)})"
            case "==" | "!=" if call.arguments[0].kind not in (ValueKind.NUMBER, ValueKind.FLAG):
                return f"({each[0]} {'is' if call.name == '==' else 'is not'} {each[1]})"
            case "==" | "!=" | "<" | "<=" | ">" | ">=":
                return f"({f' {call.name} '.join(map(self._settled, call.arguments))})"
            case "not":
                return f"(not {each[0]})"
            case "negative":
                return f"(0 - {each[0]})"
            case "list":
                return f"[{', '.join(each)}]"
            case "item":
                return f"item({each[0]}, {self._settled(call.arguments[1])})"
            case "opposite":
                return f"other_{'mark' if call.kind is ValueKind.MARK else 'side'}({each[0]})"
            case "min" | "max":
                return f"{call.name}({', '.join(map(self._defined, call.arguments))})"
        return f"{call.name}({', '.join(each)})"

    def _defined(self, value: Expression) -> str:
        text = self._python(value)
        return f"defined({text})" if self._precisions.is_float(value) and may_be_undefined(value) else text

    def _of_the_shoe(self, name: str, arguments: tuple[Expression, ...]) -> str:
        first, *_ = each = list(map(self._python, arguments))
        match name, arguments:
            case "back", (n,):
                return f"nth_latest(table.decisions, {self._how_far(n)})"
            case "column", (n,):
                return f"(nth_latest(self._columns, {self._how_far(n)}) or 0)"
            case "count", (_, n):
                return f"count_latest(table.history, {first}, {self._how_far(n)})"
            case "count" | "since", (Constant(_, side),):
                return f"self._{name}_{side}"
            case "count" | "since", _:
                kept = ", ".join(f"self._{name}_{winner}" for winner in WINNERS)
                return f"by_winner({first}, {kept}, {0 if name == 'count' else _WORDS['hands']})"
            case "ends", _:
                return f"ends_with(table.decisions, {first})"
            case "side_for", _:
                return f"side_for(table, {', '.join(each)})"
        return f"{'latest' if name == 'mark' else name}(table.road({first}))"

    def _how_far(self, n: Expression) -> str:
        return str(min(int(n.value), 10**9)) if isinstance(n, Constant) else f"how_far_back({self._settled(n)})"


def _tidied(python: str) -> str:
    """Drop the brackets that do not matter."""
    return ast.unparse(ast.parse(python))
