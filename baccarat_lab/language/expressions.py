"""Check an expression's text, and return its tree. Python parses it, and only the nodes named here are accepted."""

from __future__ import annotations

import ast
import contextlib
import re
import warnings

from ..config.source import BadValue
from ..errors import quote, suggest
from ..game.bets import WINNERS, Bet
from ..plugins.bets import bet_named, known_bet_names
from .start import as_written
from .tree import Call, Constant, Expression, Variable
from .vocabulary import ACTIONS, CONSTANTS, FUNCTIONS, WORDS, ValueKind

ARITHMETIC = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Mod: "%"}
COMPARISONS = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_MAY_BE_NONE = (ValueKind.SIDE, ValueKind.MARK, ValueKind.NONE)
# What people type for something else, and what to write.
_SLIPS = {
    r"=[<>]|<>": "Write `>=`, `<=` or `!=`.",
    r"(?<![=!<>])=(?!=)|===": "To compare, write `==`. To change two values, put `;` between the actions.",
    r"&": "Write `and`.",
    r"\|": "Write `or`.",
    r"!(?!=)": "Write `not`.",
    r"\*\*|\^": "There are no powers. Multiply a value step by step, as in `stake *= 2`.",
    r"//": "Write `floor(a / b)`.",
    r"['\"`“”‘’]": "Leave out the quotes.",
    r"\b(is|in)\b": "To compare, write `==` or `!=`.",
    r"\bthen\b": "Write a colon in its place.",
    r"\b(if|else)\b": "Write a rule for each case, with `if` and `else`.",
    r"[\d.]+%(?=\s*(?:$|[),\]])|\s+(?:[-+*/<>=!]|and\b|or\b))": "`%` is a remainder here. For 5%, write 0.05.",
    r"(?<![\w\])])\[[\d.]+(?:-[\d.]+)+\]": "In a rule, write a new list with commas, as in [1, 2, 4].",
    r"\d,0\d\d\b": "Write 1000 with no comma.",
    r"[$€£¥]": "Amounts are in units: with the usual `unit: 10`, `bet 1 on banker` stakes 10.",
    r"[^\w\s+\-*/%=!<>()\[\],.]": "Leave it out.",
}

# The same, for words and functions that the language lacks.
_MEANT = {
    r"units?": "Amounts are already in units: `bet 2 on banker` stakes two.",
    r"yes|no": "Write `true` or `false`, or just `if won` and `if not won`.",
    r"[BPT]": "Write `banker`, `player` or `tie`.",
    r"wins|losses|streak": "Write `wins_in_a_row`, `losses_in_a_row` or `run`, or keep your own count under `start`.",
    r"round|int": "Write `floor(a)` to round down, or `ceil(a)` to round up.",
}


class Expressions:
    """`Expressions` checks text against the `kinds` of the player's own values.

    A value that starts as `none` becomes a side or a mark where it is first used as one.
    """

    def __init__(self, kinds: dict[str, ValueKind]) -> None:
        self.kinds = kinds

    def read(self, text: str, wanted: ValueKind | None = None) -> Expression:
        return self.checked(parsed(text), wanted)

    def checked(self, node: ast.expr, wanted: ValueKind | None = None) -> Expression:
        if wanted is ValueKind.PATTERN:
            return _pattern(node)
        found = self._expression(node)
        if wanted is not None and not self.agree(found, wanted):
            problem = f"{_shown(node)} is {found.kind.value}, where {wanted.value} is needed."
            raise BadValue(problem, _how_to_get(wanted, found, node))
        return found

    def agree(self, found: Expression, kind: ValueKind) -> bool:
        """Return whether an expression can be of a kind."""
        if ValueKind.NONE not in (found.kind, kind) or found.kind not in _MAY_BE_NONE or kind not in _MAY_BE_NONE:
            return found.kind is kind
        if isinstance(found, Variable) and self.kinds[found.name] is ValueKind.NONE:
            self.kinds[found.name] = kind
        return True

    def _expression(self, node: ast.expr) -> Expression:
        match node:
            case ast.Constant(value) if type(value) in (int, float) and abs(value) < 1e300:  # type: ignore[arg-type]
                return Constant(ValueKind.NUMBER, as_written(value))  # type: ignore[arg-type]
            case ast.Constant(bool() | None as value):
                raise BadValue(f"there is no {quote(str(value))}.", f"Write `{str(value).lower()}`.")
            case ast.Name(name):
                return self._named(name)
            case ast.BinOp(left, operator, right) if type(operator) in ARITHMETIC:
                return self._call(ValueKind.NUMBER, ARITHMETIC[type(operator)], ValueKind.NUMBER, left, right)
            case ast.UnaryOp(ast.UAdd(), operand):
                return self.checked(operand, ValueKind.NUMBER)
            case ast.UnaryOp(ast.USub(), operand):
                number = self.checked(operand, ValueKind.NUMBER)
                if isinstance(number, Constant):
                    return Constant(ValueKind.NUMBER, -number.value)
                return Call(ValueKind.NUMBER, "negative", (number,))
            case ast.UnaryOp(ast.Not(), operand):
                return self._call(ValueKind.FLAG, "not", ValueKind.FLAG, operand)
            case ast.BoolOp(operator, operands):
                return self._call(ValueKind.FLAG, type(operator).__name__.lower(), ValueKind.FLAG, *operands)
            case ast.Compare(first, operators, others):
                each = tuple(map(self._comparison, [first, *others], operators, others))
                return each[0] if len(each) == 1 else Call(ValueKind.FLAG, "and", each)
            case ast.List(items):
                return self._call(ValueKind.LIST, "list", ValueKind.NUMBER, *items)
            case ast.Subscript(numbers, place):
                return Call(ValueKind.NUMBER, "item", (self.checked(numbers, ValueKind.LIST), self.place(place)))
            case ast.Call(ast.Name(name), arguments, []):
                return self._function(name, arguments)
            case ast.Tuple():
                raise BadValue(
                    f"{_shown(node)} has a comma outside any list.", "Write a list as [1, 2], and 1000 with no comma."
                )
        raise BadValue(f"rules cannot work out {_shown(node)}.", "`lab strategies rules` lists what they can.")

    def place(self, node: ast.expr) -> Expression:
        place = self.checked(node, ValueKind.NUMBER)
        if isinstance(place, Constant) and (not place.value or place.value % 1):
            raise BadValue(f"a list has no place {place.value}.", "Its first number is at 1, and its last at -1.")
        return place

    def _call(self, gives: ValueKind, name: str, takes: ValueKind, *operands: ast.expr) -> Call:
        return Call(gives, name, tuple(self.checked(operand, takes) for operand in operands))

    def _named(self, name: str) -> Expression:
        if name in self.kinds:
            return Variable(self.kinds[name], name)
        if name in CONSTANTS:
            return Constant(*CONSTANTS[name])
        if name in WORDS:
            return Call(WORDS[name], name)
        if name in FUNCTIONS:
            raise BadValue(f"`{name}` needs its brackets.", f"Write it as in `{FUNCTIONS[name].example}`.")
        if name in ACTIONS:
            raise BadValue(f"`{name}` is an action, and has no value.", "Put `;` between two actions.")
        if name in known_bet_names():
            with contextlib.suppress(ValueError):
                return Constant(ValueKind.SIDE, bet_named(name))
        raise self.unknown(name)

    def unknown(self, name: str) -> BadValue:
        known = [*self.kinds, *WORDS, *CONSTANTS, *known_bet_names()]
        fix = f"To make it a value of your own, put it under `start`, as in `start: {{{name.lower()}: 0}}`."
        return BadValue(f"there is no {quote(name)}.", _meant_by(name) or suggest(name, known, fix))

    def _comparison(self, left: ast.expr, operator: ast.cmpop, right: ast.expr) -> Call:
        name = COMPARISONS[type(operator)]
        if name not in ("==", "!="):
            return self._call(ValueKind.FLAG, name, ValueKind.NUMBER, left, right)
        first, second = self.checked(left), self.checked(right)
        if ValueKind.LIST in (first.kind, second.kind):
            raise BadValue("lists cannot be compared.", "Compare a length or a number, as in `len(line) == 0`.")
        if not (self.agree(first, second.kind) and self.agree(second, first.kind)):
            problem = f"{_shown(left)} is {first.kind.value}, and {_shown(right)} is {second.kind.value}."
            raise BadValue(problem, "Compare two of one kind.")
        return Call(ValueKind.FLAG, name, (first, second))

    def _function(self, name: str, nodes: list[ast.expr]) -> Call:
        if name not in FUNCTIONS:
            if name in self.kinds or name in WORDS:
                fix = f"Write `{name}[1]`." if self.kinds.get(name) is ValueKind.LIST else "Leave them out."
                raise BadValue(f"`{name}` takes no round brackets.", fix)
            raise BadValue(f"there is no {quote(f'{name}()')}.", _meant_by(name) or suggest(name, FUNCTIONS))
        takes, gives, example, optional = FUNCTIONS[name]
        if not len(takes) - optional <= len(nodes) <= len(takes):
            raise BadValue(
                f"`{name}` has too {'many' if nodes[len(takes) :] else 'few'} values.", f"Write it as in `{example}`."
            )
        arguments = tuple(map(self.checked, nodes, takes))
        _check_constants(name, arguments)
        return Call(arguments[0].kind if gives is ValueKind.NONE else gives, name, arguments)


def parsed(text: str) -> ast.expr:
    for slip, fix in _SLIPS.items():
        if found := re.search(slip, text):
            raise BadValue(f"{quote(found[0])} cannot stand in {quote(text.strip())}.", fix)
    if text.count("(") != text.count(")") or text.count("[") != text.count("]"):
        fix = "Close each bracket. If the rules are listed inside [ ], give each its own line and dash instead."
        raise BadValue(f"the brackets of {quote(text.strip())} do not match.", fix)
    if odd := re.search(r"(?<![\w.])\d[\d.]*(?!e[-+]?\d)[^\W\d]\w*", text):
        raise BadValue(f"{quote(odd[0])} is not a number.", "Put `*` between a number and a name, as in `2 * stake`.")
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(re.sub(r"(?<![\w.])0+(?=\d)", "", text.strip()), mode="eval").body
    except SyntaxError:
        problem = f"{quote(text.strip())} cannot be read." if text.strip() else "a value is missing."
        raise BadValue(
            problem, "Check that a sign such as `+`, `==` or `and` stands between every two values."
        ) from None


def _meant_by(name: str) -> str:
    return next((fix for pattern, fix in _MEANT.items() if re.fullmatch(pattern, name)), "")


def _shown(node: ast.expr) -> str:
    return quote(ast.unparse(node))


def _pattern(node: ast.expr) -> Constant:
    if not (isinstance(node, ast.Name) and re.fullmatch("[BP]+", node.id)):
        raise BadValue(
            f"{_shown(node)} is not a pattern.", "Write decisions as the capitals B and P, as in `ends(BBP)`."
        )
    return Constant(ValueKind.PATTERN, tuple(Bet.BANKER if letter == "B" else Bet.PLAYER for letter in node.id))


def _check_constants(name: str, arguments: tuple[Expression, ...]) -> None:
    """Refuse what could only stop the run, or could never count."""
    for one in arguments:
        if not isinstance(one, Constant) or name not in ("back", "column", "count", "since"):
            continue
        if one.kind is ValueKind.NUMBER and (one.value < 1 or one.value % 1):
            raise BadValue(f"`{name}` cannot go back {one.value}.", "Give it 1, 2, 3 and so on. The latest is 1.")
        if one.kind is not ValueKind.NUMBER and one.value not in WINNERS:
            raise BadValue(f"`{name}` goes by who won each hand.", "Give it banker, player or tie.")


def _how_to_get(wanted: ValueKind, found: Expression, node: ast.expr) -> str:
    text = ast.unparse(node)
    if wanted is ValueKind.FLAG and isinstance(found, Constant) and found.kind in (ValueKind.NUMBER, ValueKind.SIDE):
        example = f"run == 2 or run == {text}" if found.kind is ValueKind.NUMBER else f"last == {text}"
        return f"Write each comparison whole, as in `{example}`."
    if wanted is ValueKind.NUMBER and text == "last":
        return "A list's last number is at -1, as in `line[-1]`."
    if wanted is ValueKind.FLAG and found.kind in (ValueKind.NUMBER, ValueKind.SIDE, ValueKind.MARK):
        other = {ValueKind.NUMBER: "> 0", ValueKind.SIDE: "== banker", ValueKind.MARK: "== red"}[found.kind]
        return f"Compare it with something, as in `{text} {other}`."
    if wanted is ValueKind.LIST:
        return "In a rule, write a new list as [1, 2, 4]."
    if wanted is ValueKind.NUMBER and found.kind is ValueKind.LIST:
        return f"Take one of its numbers, as in `{text}[1]`."
    if wanted is ValueKind.SIDE and found.kind is ValueKind.MARK:
        return "Turn a mark into a side with `side_for(big_eye_boy, red)`."
    if wanted is ValueKind.ROAD:
        return "Write big_eye_boy, small_road or cockroach_pig."
    return "A value keeps the kind that it starts with."
