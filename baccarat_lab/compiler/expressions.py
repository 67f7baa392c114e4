"""Translates expressions."""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence
from functools import partial

from ..engine import session
from . import arithmetic, attributes, calls, comparisons, iteration, lists, mappings, statements
from .frame import Frame
from .kinds import Unsupported, Value, static, thing_of, tuple_of
from .objects import Buffer
from .scalars import as_int, constant

_REFUSED: dict[type, str] = {
    ast.Dict: "it makes a dict",
    ast.DictComp: "it makes a dict",
    ast.Set: "it makes a set",
    ast.SetComp: "it makes a set",
    ast.JoinedStr: "it builds text",
    ast.Lambda: "it uses a lambda",
    ast.Starred: "it unpacks with *",
}


def evaluate(f: Frame, node: ast.expr) -> Value:
    f = f.at(node)
    match node:
        case ast.Name(name):
            return _name(f, name)
        case ast.Attribute(owner, name):
            return attributes.load(f, evaluate(f, owner), mangled(f, name))
        case ast.Constant(value):
            return calls.lift(f, value)
        case ast.BinOp(left, op, right):
            return arithmetic.binary(f, type(op), evaluate(f, left), evaluate(f, right))
        case ast.Call(function, arguments, keywords) if all(keyword.arg for keyword in keywords):
            callee, given = evaluate(f, function), [evaluate(f, argument) for argument in arguments]
            return calls.call(f, callee, given, {str(word.arg): evaluate(f, word.value) for word in keywords})
        case ast.Subscript(owner, ast.Slice() as bounds):
            return _slice(f, evaluate(f, owner), slice_bounds(f, bounds))
        case ast.Subscript(owner, index):
            return item(f, evaluate(f, owner), evaluate(f, index))
        case ast.Compare(left, ops, others):
            return _chain(f, evaluate(f, left), ops, others)
        case ast.UnaryOp(ast.Not(), operand):
            return comparisons.negate(f, condition(f, operand))
        case ast.UnaryOp(op, operand):
            return arithmetic.unary(f, type(op), evaluate(f, operand))
        case ast.BoolOp(op, values):
            return _short_circuit(f, isinstance(op, ast.And), values, evaluate)
        case ast.IfExp(test, yes, no):
            return f.choose(condition(f, test), partial(evaluate, f, yes), partial(evaluate, f, no))
        case ast.Tuple(items):
            return tuple_of([evaluate(f, each) for each in items])
        case ast.List(items):
            return _list(f, items)
        case ast.ListComp(element, loops):
            made = lists.new(f)
            thing_of(_generator(f, element, loops)).run(lambda value: lists.append(f, made, value))
            return made
        case ast.GeneratorExp(element, loops):
            return _generator(f, element, loops)
        case ast.NamedExpr(target, assigned):
            result = evaluate(f, assigned)
            statements.assign(f, target, result)
            return result
    raise Unsupported(_REFUSED.get(type(node), f"it uses `{ast.unparse(node)[:40]}`"))


def condition(f: Frame, node: ast.expr) -> Value:
    """The truth of an expression. The operands of `and` and `or` may then be of different kinds."""
    if isinstance(node, ast.BoolOp):
        return _short_circuit(f.at(node), isinstance(node.op, ast.And), node.values, condition)
    return comparisons.truth(f.at(node), evaluate(f, node))


def item(f: Frame, owner: Value, index: Value) -> Value:
    thing = thing_of(owner)
    if isinstance(thing, Buffer):
        return thing.get(f, as_int(f.code, index))
    if isinstance(thing, dict) and thing.__class__ is dict:
        return mappings.look_up(f, thing, index)
    if not lists.is_sequence(owner):
        raise Unsupported(f"it indexes {calls.describe(owner)}", "Make a list of it in start().")
    return lists.get(f, owner, index)


def slice_bounds(f: Frame, node: ast.Slice) -> list[Value]:
    return [constant(None) if part is None else evaluate(f, part) for part in (node.lower, node.upper, node.step)]


def mangled(f: Frame, name: str) -> str:
    """`__name`, as Python spells it inside a class."""
    scopes = f.function.__qualname__.split(".")
    private = name.startswith("__") and not name.endswith("__") and len(scopes) > 1
    return f"_{scopes[-2].lstrip('_')}{name}" if private else name


def _name(f: Frame, name: str) -> Value:
    found = f.names.get(name)
    if found is not None:
        return found if isinstance(found, Value) else f.unit.load(found)
    if name == "COMPILED" and f.function.__module__ == session.__name__:
        return constant(True)
    return calls.lift(f, f.outer(name))


def _slice(f: Frame, owner: Value, bounds: list[Value]) -> Value:
    if isinstance(thing_of(owner), Buffer):
        return iteration.buffer_slice(f, thing_of(owner), bounds[0], bounds[1])
    if not lists.is_sequence(owner):
        raise Unsupported(f"it slices {calls.describe(owner)}", "Keep a list of Bets or numbers in its place.")
    return lists.sliced(f, owner, bounds)


def _chain(f: Frame, left: Value, ops: Sequence[ast.cmpop], others: Sequence[ast.expr]) -> Value:
    node, f = others[0], f.within(len(ops))
    if isinstance(ops[0], ast.In | ast.NotIn) and isinstance(node, ast.Set | ast.List):
        right = tuple_of([evaluate(f, each) for each in node.elts])
    else:
        right = evaluate(f, node)
    holds = comparisons.compare(f, type(ops[0]), left, right)
    if len(ops) == 1:
        return holds
    return f.choose(holds, lambda: _chain(f, right, ops[1:], others[1:]), lambda: constant(False))


def _short_circuit(
    f: Frame, is_and: bool, nodes: Sequence[ast.expr], read: Callable[[Frame, ast.expr], Value]
) -> Value:
    first, f = read(f, nodes[0]), f.within(len(nodes))
    if len(nodes) == 1:
        return first
    rest = partial(_short_circuit, f, is_and, nodes[1:], read)
    holds = comparisons.truth(f, first)
    return f.choose(holds, rest, lambda: first) if is_and else f.choose(holds, lambda: first, rest)


def _list(f: Frame, nodes: Sequence[ast.expr]) -> Value:
    made = lists.new(f)
    for node in nodes:
        if isinstance(node, ast.Starred):
            iteration.each(f.at(node), evaluate(f, node.value), lambda value: lists.append(f, made, value))
        else:
            lists.append(f, made, evaluate(f, node))
    return made


def _generator(f: Frame, element: ast.expr, loops: Sequence[ast.comprehension]) -> Value:
    outermost, scope = evaluate(f, loops[0].iter), f.nested()
    for loop in loops:
        for target in ast.walk(loop.target):
            if isinstance(target, ast.Name):
                scope.local(target.id)
    used: list[bool] = []

    def run(depth: int, body: iteration.Body) -> None:
        if depth == len(loops):
            body(evaluate(scope, element))
            return
        loop = loops[depth]

        def filtered(tests: Sequence[ast.expr]) -> None:
            if tests:
                scope.fork(condition(scope, tests[0]), lambda: filtered(tests[1:]), lambda: None)
            else:
                run(depth + 1, body)

        def step(value: Value) -> None:
            statements.assign(scope, loop.target, value)
            filtered(loop.ifs)

        iteration.each(scope.at(loop), evaluate(scope, loop.iter) if depth else outermost, step)

    def once(body: iteration.Body) -> None:
        if used:
            raise Unsupported("it uses a generator twice", "Make it a list.")
        used.append(True)
        run(0, body)

    return static(iteration.Generator(once))
