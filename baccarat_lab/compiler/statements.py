"""Translates statements."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from . import arithmetic, attributes, calls, comparisons, expressions, iteration, lists, prelude
from .frame import Frame, Slot
from .kinds import ListKind, TupleKind, Unreachable, Unsupported, Value, thing_of
from .objects import Buffer, field_of
from .scalars import as_int, constant

_SHARED = "Keep state in underscored fields of self."
_REFUSED: dict[type, tuple[str, str]] = {
    ast.Global: ("it keeps state in a global", _SHARED),
    ast.Nonlocal: ("it keeps state in a closure", _SHARED),
    ast.Try: ("it uses try", "Test with `if` beforehand."),
    ast.Import: ("it imports inside a function", "Import at the top of the file."),
    ast.ImportFrom: ("it imports inside a function", "Import at the top of the file."),
    ast.FunctionDef: ("it defines a function inside another", "Make it a method, or move it to the top level."),
}


def straight_body(f: Frame, body: Sequence[ast.stmt]) -> Value:
    """Translate a function's body, and give the value of the `return` that ends it."""
    last = body[-1]
    if not isinstance(last, ast.Return):
        block(f, body)
        return constant(None)
    block(f, body[:-1])
    with _placed(f, last):
        return _returned(f, last)


def block(f: Frame, body: Sequence[ast.stmt]) -> None:
    for node in body:
        with _placed(f, node):
            _statement(f.at(node), node)


@contextmanager
def _placed(f: Frame, node: ast.stmt) -> Iterator[None]:
    """Give a refusal the innermost line of the user's that led to it."""
    earlier = f.unit.refusal
    try:
        yield
    except Unsupported as refusal:
        _place(f, node, refusal)
        raise
    finally:
        if f.unit.refusal is not None and earlier is None:
            _place(f, node, f.unit.refusal)


def _place(f: Frame, node: ast.stmt, refusal: Unsupported) -> None:
    if refusal.place is None and f.author == "user":
        refusal.place = f.function.__code__.co_filename, node.lineno


def _returned(f: Frame, node: ast.Return) -> Value:
    return constant(None) if node.value is None else expressions.evaluate(f, node.value)


def _statement(f: Frame, node: ast.stmt) -> None:
    evaluate = partial(expressions.evaluate, f)
    match node:
        case ast.Pass() | ast.Expr(ast.Constant()) | ast.AnnAssign(value=None):
            pass
        case ast.Expr(value):
            if not _is_unread(f, value):
                evaluate(value)
        case ast.Assign(targets, value):
            result = evaluate(value)
            for target in targets:
                assign(f, target, result)
        case ast.AnnAssign(target, _, ast.expr() as value):
            assign(f, target, evaluate(value))
        case ast.AugAssign():
            _update(f, node)
        case ast.If(test, body, orelse):
            f.fork(expressions.condition(f, test), partial(block, f, body), partial(block, f, orelse))
        case ast.For() | ast.While():
            _loop(f, node)
        case ast.Break() | ast.Continue():
            f.loops[-1](isinstance(node, ast.Break))
        case ast.Return():
            assert f.give_back is not None
            f.give_back(_returned(f, node))
        case ast.Raise():
            f.code.leave("replay")
        case ast.Assert(test):
            if __debug__:
                f.code.require(expressions.condition(f, test).ir)
        case ast.Delete(targets) if all(isinstance(target, ast.Subscript) for target in targets):
            for target in targets:
                _delete(f.at(target), target)
        case ast.Match(subject, cases):
            _match(f, evaluate(subject), cases)
        case _:
            unknown = f"it uses `{ast.unparse(node).splitlines()[0][:40]}`", ""
            raise Unsupported(*_REFUSED.get(type(node), unknown))


def _is_unread(f: Frame, node: ast.expr) -> bool:
    """Whether this only keeps up an engine list that nothing reads, so that a strategy pays for none it ignores."""
    match node:
        case ast.Call(ast.Attribute(ast.Attribute(owner, name), "append" | "clear")) if f.author == "engine":
            return not field_of(f.unit, thing_of(expressions.evaluate(f, owner)), name).read
    return False


def assign(f: Frame, target: ast.expr, value: Value) -> None:
    f = f.at((target, "assign"))
    match target:
        case ast.Name(name):
            if isinstance(thing_of(value), iteration.View | iteration.Generator | calls.Bound):
                raise Unsupported("it keeps an iterator or a method in a variable", "Use it in place, or list() it.")
            slot = f.names[name]
            assert isinstance(slot, Slot)
            f.unit.store(slot, value)
        case ast.Tuple(parts) | ast.List(parts):
            if not isinstance(value.kind, TupleKind) or len(value.items) != len(parts):
                wanted = constant(len(parts))
                f.code.require(comparisons.compare(f, ast.Eq, iteration.length(f, value), wanted).ir)
            items = [lists.get(f, value, constant(at)) for at in range(len(parts))]
            for part, item in zip(parts, items, strict=True):
                assign(f, part, item)
        case _:
            _location(f, target)[1](value)


def _location(f: Frame, target: ast.expr) -> tuple[Callable[[], Value], Callable[[Value], None]]:
    """How to read and write a target, whose owner and index are evaluated just once."""
    if isinstance(target, ast.Name):
        return partial(expressions.evaluate, f, target), partial(assign, f, target)
    if isinstance(target, ast.Attribute):
        owner, name = expressions.evaluate(f, target.value), expressions.mangled(f, target.attr)
        return partial(attributes.load, f, owner, name), partial(attributes.store, f, owner, name)
    if not isinstance(target, ast.Subscript) or isinstance(target.slice, ast.Slice):
        raise Unsupported(f"it assigns to `{ast.unparse(target)[:40]}`", "Assign a new list, or one item at a time.")
    owner, index = expressions.evaluate(f, target.value), expressions.evaluate(f, target.slice)

    def write(value: Value) -> None:
        if isinstance(thing_of(owner), Buffer):
            thing_of(owner).put(f, as_int(f.code, index), as_int(f.code, value))
        else:
            lists.put(f, owner, index, value)

    return partial(expressions.item, f, owner, index), write


def _update(f: Frame, node: ast.AugAssign) -> None:
    read, write = _location(f, node.target)
    old, operand = read(), expressions.evaluate(f, node.value)
    if not isinstance(old.kind, ListKind):
        write(arithmetic.binary(f.within("update"), type(node.op), old, operand))
    elif isinstance(node.op, ast.Add):
        calls.inline(f, prelude.extend, [old, operand])
    else:
        raise Unsupported("it repeats a list in place", "Assign a new list.")


def _delete(f: Frame, target: ast.expr) -> None:
    assert isinstance(target, ast.Subscript)
    owner = expressions.evaluate(f, target.value)
    if not isinstance(target.slice, ast.Slice):
        lists.delete(f, owner, expressions.evaluate(f, target.slice))
    elif target.slice.step is None:
        calls.inline(f, prelude.delete_slice, [owner, *expressions.slice_bounds(f, target.slice)[:2]])
    else:
        raise Unsupported("it deletes a slice with a step", "Assign a new list.")


def _loop(f: Frame, node: ast.For | ast.While) -> None:
    code, after, breaks = f.code, f.code.name(), list[bool]()

    def run_body() -> None:
        again, continues = code.name(), list[bool]()

        def leave(breaking: bool) -> None:
            (breaks if breaking else continues).append(True)
            code.leave(after if breaking else again)

        f.loops.append(leave)
        falls_through = f.unit.passes(partial(block, f, node.body))
        f.loops.pop()
        if falls_through:
            code.jump(again)
        elif not continues:
            raise Unreachable
        code.start(again)

    def run_for(node: ast.For) -> None:
        def step(item: Value) -> None:
            assign(f, node.target, item)
            run_body()

        iteration.each(f, expressions.evaluate(f, node.iter), step)
        block(f, node.orelse)

    def run_while(node: ast.While) -> None:
        test = code.name()

        def step() -> None:
            run_body()
            code.leave(test)

        code.jump(test)
        code.start(test)
        f.fork(expressions.condition(f, node.test), step, partial(block, f, node.orelse))

    if f.unit.passes(lambda: run_for(node) if isinstance(node, ast.For) else run_while(node)):
        code.jump(after)
    elif not breaks:
        raise Unreachable
    code.start(after)


def _match(f: Frame, subject: Value, cases: Sequence[ast.match_case]) -> None:
    if cases:
        case, here = cases[0], f.at(cases[0])
        holds = _matches(here, subject, case.pattern)
        if (guard := case.guard) is not None:
            holds = here.choose(holds, partial(expressions.condition, f, guard), lambda: constant(False))
        f.fork(holds, partial(block, f, case.body), partial(_match, f, subject, cases[1:]))


def _matches(f: Frame, subject: Value, pattern: ast.pattern) -> Value:
    f = f.at(pattern)
    match pattern:
        case ast.MatchValue(value):
            return comparisons.compare(f, ast.Eq, subject, expressions.evaluate(f, value))
        case ast.MatchSingleton(singleton):
            return comparisons.compare(f, ast.Is, subject, constant(singleton))
        case ast.MatchAs(None, None):
            return constant(True)
        case ast.MatchOr(options):
            holds = constant(False)
            for at, option in enumerate(options):
                holds = f.within(at).choose(holds, lambda: constant(True), partial(_matches, f, subject, option))
            return holds
    raise Unsupported(f"it matches the pattern `{ast.unparse(pattern)[:40]}`", "Match plain values, or use if.")
