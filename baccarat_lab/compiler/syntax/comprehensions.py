"""Translate generator expressions, from which every comprehension is made."""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from .. import scopes
from ..emitter import OpenTry
from ..frame import Frame
from ..source import mangled
from ..types import lists
from ..types.iterators import Iterator, push_iterator
from ..types.tuples import MOST_UNROLLED, Tuple
from ..values import Body, Value
from . import names


class Syntax(NamedTuple):
    """`Syntax` passes in the functions of `expressions` that a comprehension needs, which avoids a circular import."""

    evaluate: Callable[[Frame, ast.expr], Value]
    condition: Callable[[Frame, ast.expr], Value]
    assign: Callable[[Frame, ast.expr, Value], None]


def generator(f: Frame, element: ast.expr, loops: Sequence[ast.comprehension], syntax: Syntax) -> Value:
    """Return the iterator for `(element for ...)`. As in Python, the outermost iterable is evaluated at once."""
    outermost = syntax.evaluate(f, loops[0].iter)
    source = outermost.iterator(f.within("source"))
    assert isinstance(source.type, Iterator)
    is_unrolled = isinstance(outermost.type, Tuple) and len(outermost.items) <= MOST_UNROLLED
    room = source.type.room if outermost is source else lists.room_for(f, outermost)
    made = _Generator(_scope(f, element, loops), element, loops, syntax)
    step = partial(made.step, source, f.code.tries) if len(loops) == 1 and source.type.step else None
    if step and not is_unrolled and source.type.run is None:
        return Value(Iterator(step, room=room))
    return push_iterator(f, partial(made.run, outermost if is_unrolled else source, 0), step, room)


def _scope(f: Frame, element: ast.expr, loops: Sequence[ast.comprehension]) -> Frame:
    """Return the comprehension's own frame, with its targets declared."""

    def find() -> list[frozenset[str]]:
        targets = scopes.written(loop.target for loop in loops)
        groups = targets, scopes.targets_set_once(element, loops), scopes.captured([element, *loops])
        return [frozenset(mangled(name, f.class_name) for name in group) for group in groups]

    targets, set_once, captured = f.unit.remember(("scope", element), find)
    scope = f.nested()
    scope.in_comprehension = True
    scope.set_once = set_once
    for name in sorted(targets - set_once):
        names.declare(scope, name, may_be_unset=len(loops) > 1, is_captured=name in captured)
    return scope


@dataclass
class _Generator:
    scope: Frame
    element: ast.expr
    loops: Sequence[ast.comprehension]
    syntax: Syntax

    def step(self, source: Value, made_in: tuple[OpenTry, ...], done: str) -> Value:
        with self.scope.code.resuming(made_in):
            return self._next_item(source, done)

    def _next_item(self, source: Value, done: str) -> Value:
        scope, (loop,) = self.scope, self.loops
        again = scope.code.name()
        scope.code.jump(again)
        scope.code.start(again)
        self.syntax.assign(scope, loop.target, source.iterate(scope)(done))
        for test in loop.ifs:
            holds = self.syntax.condition(scope, test)
            if holds.known is False:
                scope.code.jump_away(again)
            scope.code.jump_unless(holds.ir, again)
        return self.syntax.evaluate(scope, self.element)

    def run(self, source: Value, depth: int, body: Body) -> None:
        scope, loop = self.scope, self.loops[depth]

        def filtered(tests: Sequence[ast.expr]) -> None:
            if tests:
                scope.fork(self.syntax.condition(scope, tests[0]), lambda: filtered(tests[1:]), lambda: None)
            elif depth + 1 < len(self.loops):
                self.run(self.syntax.evaluate(scope, self.loops[depth + 1].iter), depth + 1, body)
            else:
                body(self.syntax.evaluate(scope, self.element))

        def take(item: Value) -> None:
            self.syntax.assign(scope, loop.target, item)
            filtered(loop.ifs)

        source.each(scope.at(loop), take)
