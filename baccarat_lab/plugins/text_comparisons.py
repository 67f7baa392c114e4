"""Finds where a strategy compares a `Bet` or a `Mark` with text, which it never equals."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from ..engine.strategy import Strategy, fields_of
from ..game.bets import Bet
from ..game.names import NamedEnum, plain_name
from ..game.roads import Mark
from .syntax import Method, methods_of


@dataclass(frozen=True)
class _Held:
    """What an expression surely holds: one member of an enumeration, or a sequence of them."""

    enumeration: type[NamedEnum]
    many: bool = False


_OF_TABLE = {
    "history": _Held(Bet, many=True),
    "decisions": _Held(Bet, many=True),
    "big_eye_boy": _Held(Mark, many=True),
    "small_road": _Held(Mark, many=True),
    "cockroach_pig": _Held(Mark, many=True),
    "road": _Held(Mark, many=True),
    "next_mark": _Held(Mark),
}
_OF_HAND = {"winner": _Held(Bet)}
_SAME_ITEMS = ("list", "tuple", "set", "reversed", "sorted")


def comparisons_with_text(cls: type[Strategy]) -> Iterator[str]:
    methods = methods_of(cls)
    fields = _fields_held(cls, methods)
    for method in methods:
        if method.tree is None:
            continue
        scope = _Scope(cls, method, fields)
        for value, other in _compared(method.tree):
            held = scope.held(value)
            text = scope.text(other)
            if held and text is not None:
                problem = (
                    f'A `{held.enumeration.__name__}` never equals the text "{text}" ({method.place(other.lineno)}).'
                )
                yield f"{problem} Write `{_meant(held.enumeration, text)!r}` in its place."
                return


def _meant(enumeration: type[NamedEnum], text: str) -> NamedEnum:
    members = list(enumeration)
    return next((member for member in members if str(member).startswith(plain_name(text))), members[0])


def _compared(tree: ast.AST) -> Iterator[tuple[ast.expr, ast.expr]]:
    """Each pair of expressions that is tested for being equal."""
    for node in ast.walk(tree):
        match node:
            case ast.Compare():
                for left, right in pairwise([node.left, *node.comparators]):
                    yield left, right
                    yield right, left
            case ast.Call(func=ast.Attribute(value=sequence, attr="count" | "index"), args=[item]):
                yield sequence, item
            case ast.Match():
                patterns = (pattern for case in node.cases for pattern in ast.walk(case.pattern))
                yield from ((node.subject, one.value) for one in patterns if isinstance(one, ast.MatchValue))


def _fields_held(cls: type[Strategy], methods: list[Method]) -> dict[str, _Held]:
    """By `self.name`: parameters of type Bet, and state that is only ever given bets or marks."""
    declared = {f"self.{name}": _Held(Bet) for name, field in fields_of(cls).items() if field.annotation is Bet}
    given: dict[str, set[_Held | None]] = {}
    for method in methods:
        scope = _Scope(cls, method, declared)
        for target, values in scope.given.items():
            if target.startswith("self."):
                given.setdefault(target, set()).update(map(scope.held, values))
    texts = {f"self.{name}" for name, field in fields_of(cls).items() if isinstance(field.default, str)}
    found = {target: held for target, kinds in given.items() if len(kinds) == 1 and (held := kinds.pop())}
    return {target: held for target, held in found.items() if target not in texts} | declared


class _Scope:
    """What the expressions of one method hold, as far as its text shows."""

    def __init__(self, cls: type[Strategy], method: Method, fields: dict[str, _Held]) -> None:
        self.cls = cls
        self.fields = fields
        self.globals = method.function.__globals__
        self.locals = {*method.function.__code__.co_varnames, *method.function.__code__.co_cellvars}
        self.views = {"table": _OF_TABLE, "hand": _OF_HAND}
        if method.name in ("bet", "observe") and method.arguments:
            self.views[method.arguments[0]] = _OF_TABLE if method.name == "bet" else _OF_HAND
        self.given: dict[str, list[ast.expr]] = {name: [ast.Constant(...)] for name in method.arguments}
        if method.tree:
            for node in ast.walk(method.tree):
                self._note_assignment(node)

    def held(self, value: ast.expr, following: frozenset[str] = frozenset()) -> _Held | None:
        """`following` has the variables already being followed."""
        match value:
            case ast.Attribute(value=ast.Name(id="Bet")):
                return _Held(Bet)
            case ast.Attribute(value=ast.Name(id="self")):
                return self.fields.get(ast.unparse(value))
            case ast.Attribute(value=inner, attr="opposite"):
                return self.held(inner, following)
            case ast.Attribute(value=ast.Name(id=owner), attr=member) if owner in self.views:
                return self.views[owner].get(member)
            case ast.Call(func=ast.Attribute(attr="road" | "next_mark") as method):
                return self.held(method, following)
            case ast.Call(func=ast.Name(id=function), args=[inner]) if function in _SAME_ITEMS:
                return self.held(inner, following)
            case ast.Subscript(value=inner, slice=index) if (held := self.held(inner, following)) and held.many:
                return _Held(held.enumeration, many=isinstance(index, ast.Slice))
            case ast.IfExp(body=first, orelse=ast.Constant(value=None)):
                return self.held(first, following)
            case ast.IfExp(body=first, orelse=second):
                return self._held_by_all([first, second], following)
            case ast.Name(id=name) if name in self.given and name not in following:
                return self._held_by_all(self.given[name], following | {name})
        return None

    def text(self, value: ast.expr) -> str | None:
        """The text that it is, or the first of a list of nothing else."""
        match value:
            case ast.List(elts=items) | ast.Tuple(elts=items) | ast.Set(elts=items) if items:
                texts = [self.text(item) for item in items]
                return None if None in texts else texts[0]
            case ast.BinOp(left=ast.List() as repeated, op=ast.Mult()):
                return self.text(repeated)
            case ast.Constant(value=str(text)):
                return text
            case ast.Name(id=name) if name not in self.locals and isinstance(self.globals.get(name), str):
                return str(self.globals[name])
            case ast.Attribute(value=ast.Name(id="self"), attr=name) if not name.startswith("_"):
                field = fields_of(self.cls).get(name)
                if field and field.annotation is str and isinstance(field.default, str):
                    return field.default
        return None

    def _held_by_all(self, values: list[ast.expr], following: frozenset[str]) -> _Held | None:
        kinds = {self.held(value, following) for value in values}
        return kinds.pop() if len(kinds) == 1 else None

    def _note_assignment(self, node: ast.AST) -> None:
        match node:
            case ast.Assign(targets=targets, value=value):
                for target in targets:
                    self._give(target, value)
            case ast.AnnAssign(target=target, value=ast.expr() as value) | ast.NamedExpr(target=target, value=value):
                self._give(target, value)
            case ast.For(target=target, iter=items) | ast.comprehension(target=target, iter=items):
                self._give(target, ast.Subscript(items, ast.Constant(0)))

    def _give(self, target: ast.expr, value: ast.expr) -> None:
        if isinstance(target, ast.Tuple | ast.List):
            paired = isinstance(value, ast.Tuple) and len(value.elts) == len(target.elts)
            for at, part in enumerate(target.elts):
                item = (
                    value.elts[at]
                    if isinstance(value, ast.Tuple) and paired
                    else ast.Subscript(value, ast.Constant(at))
                )
                self._give(part, item)
        elif not (isinstance(value, ast.Constant) and value.value is None):
            self.given.setdefault(ast.unparse(target), []).append(value)
