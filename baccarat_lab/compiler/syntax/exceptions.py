"""Translate `try` and `raise`.

An exception is a jump to a handler in the same LLVM function. Where there is none, the session is replayed, and the
interpreter then does whatever Python does. So a handler that nothing jumps to is never translated.
"""

from __future__ import annotations

import ast
import contextlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NoReturn

from ..emitter import OpenTry
from ..frame import Author, Frame, Loop, Slot
from ..refusal import Unreachable, Unsupported
from ..runtime.catching import AS_IN_PYTHON
from ..scopes import own_nodes
from ..source import mangled
from ..types.caught import Caught
from ..types.classes import Class, Module
from ..values import Value
from . import names
from .expressions import evaluate

Block = Callable[[Frame, Sequence[ast.stmt]], None]  # translates statements

# Making one of these cannot fail, and no generator turns it into another.
_PLAIN = (Exception, ArithmeticError, AssertionError, LookupError, RuntimeError, TypeError, ZeroDivisionError)


def try_statement(f: Frame, node: ast.Try, block: Block) -> None:
    if any(isinstance(inner, ast.Yield | ast.YieldFrom) for inner in own_nodes([node])):
        raise Unsupported("it yields inside a try", "Move the yield after the try.")
    if node.finalbody:
        _with_finally(f, node, block)
    else:
        _with_handlers(f, node, block)


def raise_statement(f: Frame, node: ast.Raise) -> NoReturn:
    call = node.exc if isinstance(node.exc, ast.Call) else None
    raised = _class_named(f, call.func if call else node.exc) if f.code.tries else None
    if raised is None or not _is_plain(f, raised) or not f.code.catches(raised):
        f.code.replay()
    if (call and call.keywords) or not _is_a_usual_cause(f, node.cause):
        f.code.replay()

    def throw() -> None:
        for argument in call.args if call else []:
            evaluate(f, argument)
        f.code.throw(raised)

    _translate_or_replay(f, node, throw)
    raise Unreachable


def _is_a_usual_cause(f: Frame, cause: ast.expr | None) -> bool:
    """Return whether a `raise` is from nothing, from None or from a caught exception. No other is surely allowed."""
    if isinstance(cause, ast.Name):
        named = f.names.get(mangled(cause.id, f.class_name))
        return isinstance(named, Value) and isinstance(named.type, Caught)
    return cause is None or (isinstance(cause, ast.Constant) and cause.value is None)


def _with_handlers(f: Frame, node: ast.Try, block: Block) -> None:
    """Translate all of a `try` but its `finally`."""
    code = f.code
    classes = [_caught_by(f, handler.type) for handler in node.handlers]
    if not all(classes):  # what a handler catches is not known until play
        with code.inside(()):
            block(f, node.body)
        block(f, node.orelse)
        return
    opened, after = OpenTry(tuple(cls for some in classes for cls in some)), code.name()

    def body() -> None:
        with code.inside((*code.tries, opened)):
            block(f, node.body)
        block(f, node.orelse)

    def handle(raised: type[BaseException]) -> None:
        handlers = [handler for handler, some in zip(node.handlers, classes, strict=True) if issubclass(raised, some)]
        if not handlers:
            code.throw(raised)
        _translate_or_replay(f, handlers[0], partial(_handler, f, handlers[0], raised, block))

    goes_on = _then_jump(f, body, after)
    for raised, label in opened.labels.items():
        code.start(label)
        goes_on |= _then_jump(f, partial(handle, raised), after)
    if not goes_on:
        raise Unreachable
    code.start(after)


def _handler(f: Frame, handler: ast.ExceptHandler, raised: type[BaseException], block: Block) -> None:
    if handler.name:
        name = mangled(handler.name, f.class_name)
        variable = f.names.get(name)
        if not isinstance(variable, Slot) or not variable.may_be_unset:
            raise Unsupported("it shares an exception's name with an inner function")
        f.unset(variable)  # as Python does when the handler ends
        f = f.nested(handler)
        f.names[name] = Value(Caught(raised))
    block(f, handler.body)


def _with_finally(f: Frame, node: ast.Try, block: Block) -> None:
    """Translate a `try`, and then a copy of its `finally` for each way in which control leaves it."""
    code = f.code
    opened, loop = OpenTry(()), Loop(after=code.name(), again=code.name())
    returning, ended = code.name(), code.name()
    result = f.once("returned", f.unit.new_slot)
    ways_out: dict[str, Callable[[], object]] = {}  # what follows the `finally`, by the label that leads to it

    def on_return(value: Value) -> NoReturn:
        outer = f.on_return
        assert outer is not None
        f.store(result, value)
        ways_out[returning] = lambda: outer(f.load(result))
        code.jump_away(returning)

    def leave(then: Callable[[], object]) -> None:
        block(f, node.finalbody)
        then()

    with code.inside((*code.tries, opened)):
        goes_on = _then_jump(
            f, partial(_with_handlers, replace(f, loops=[loop], on_return=on_return), node, block), ended
        )
    if loop.after in loop.used:
        ways_out[loop.after] = partial(f.leave_loop, is_break=True)
    if loop.again in loop.used:
        ways_out[loop.again] = partial(f.leave_loop, is_break=False)
    ways_out |= {label: partial(code.throw, raised) for raised, label in opened.labels.items()}
    for label, then in ways_out.items():
        code.start(label)
        f.unit.falls_through(partial(leave, then))
    if not goes_on:
        raise Unreachable
    code.start(ended)
    block(f, node.finalbody)


def _then_jump(f: Frame, step: Callable[[], None], label: str) -> bool:
    """Translate `step` and a jump to `label`, and return whether control reaches that jump."""
    falls_through = f.unit.falls_through(step)
    if falls_through:
        f.code.jump(label)
    return falls_through


def _translate_or_replay(f: Frame, node: ast.AST, step: Callable[[], None]) -> None:
    """Translate code that runs only on an exception. If it is refused, later passes emit a replay in its place."""
    unit, fact = f.unit, ("is refused", node)
    if fact in unit.facts:
        f.code.replay()
    earlier, unit.refusal = unit.refusal, None
    falls_through = unit.falls_through(step)
    if unit.refusal and not unit.learned:  # otherwise wider types may yet lift the refusal
        unit.learn(fact)
    unit.refusal = earlier or unit.refusal
    if not falls_through:
        raise Unreachable


def _caught_by(f: Frame, node: ast.expr | None) -> tuple[type, ...]:
    """Return the classes that an `except` names, or nothing if they are not known while compiling."""
    if node is None:
        return (BaseException,)
    found = [_class_named(f, one) for one in (node.elts if isinstance(node, ast.Tuple) else [node])]
    return () if None in found else tuple(filter(None, found))


def _class_named(f: Frame, node: ast.expr | None) -> type[BaseException] | None:
    """Return the exception class that a global name such as `KeyError` or `json.JSONDecodeError` stands for."""
    match node:
        case ast.Name(name) | ast.Attribute(ast.Name(name)) if name not in f.names:
            with contextlib.suppress(Unsupported):
                if isinstance(node, ast.Attribute) and not isinstance(names.read(f, name).type, Module):
                    return None
                held = evaluate(f, node).type
                if isinstance(held, Class) and type(held.thing) is type and issubclass(held.thing, BaseException):
                    return held.thing
    return None


def _is_plain(f: Frame, raised: type) -> bool:
    """Return whether raising this class does nothing but choose a handler."""
    if f.author is not Author.USER:
        return raised in AS_IN_PYTHON
    own = [home for home in raised.__mro__ if home not in (*_PLAIN, *AS_IN_PYTHON, BaseException, object)]
    return not any(callable(member) for home in own for member in vars(home).values())
