"""Find the syntax tree of a function, and check that it is the code that is really running."""

from __future__ import annotations

import ast
import linecache
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from inspect import Parameter, Signature
from types import CodeType, FunctionType

from ..plugins.bytecode import is_same_code
from ..plugins.isolation.set_order import versions_of
from . import scopes
from .refusal import Unsupported

Span = tuple[tuple[int, int], tuple[int, int]]  # from one line and column to another

_LAMBDA = "<lambda>"


class Definition:
    """A `Definition` holds a function's syntax, and how it uses its names.

    `class_name` is the name of the innermost class around it.
    """

    def __init__(self, node: scopes.FunctionNode, class_name: str) -> None:
        tree = node if isinstance(node, ast.FunctionDef) else _as_def(node)
        nodes = scopes.own_nodes(tree.body)
        self.tree = tree
        self.class_name = class_name
        self.arguments = [mangled(name, class_name) for name in scopes.arguments_of(tree)]
        self.signature = _signature(tree.args, class_name)
        self.is_positional = not (tree.args.vararg or tree.args.kwonlyargs or tree.args.kwarg)
        self.set_once = self._mangled(scopes.set_once(tree))
        self.assigned = self._mangled(scopes.assignments(tree)) - self.set_once
        self.captured = self._mangled(scopes.captured(tree.body))
        self.outer_names = self._mangled(scopes.outer_names(tree))
        self.maybe_unset = self._mangled(scopes.maybe_unset(tree))
        self.returns_early = any(isinstance(inner, ast.Return) and inner is not tree.body[-1] for inner in nodes)
        self.is_generator = any(isinstance(inner, ast.Yield | ast.YieldFrom) for inner in nodes)

    def _mangled(self, names: Iterable[str]) -> frozenset[str]:
        return frozenset(mangled(name, self.class_name) for name in names)


def definition_of(function: FunctionType, check: bool) -> Definition:
    """Find a function's source, or raise `Unsupported`. With `check`, the source must match its bytecode."""
    code = function.__code__
    linecache.checkcache(code.co_filename)
    found = _define("".join(linecache.getlines(code.co_filename, function.__globals__)), code, check)
    if found is None:
        advice = "Define it in a file or a notebook cell, and import it again after editing it."
        raise Unsupported(f"the source of {function.__qualname__} cannot be found", advice)
    return found


def mangled(name: str, class_name: str) -> str:
    """Return a name as Python spells it inside a class, where `__name` becomes `_Class__name`."""
    if name[:2] != "__" or name.endswith("__") or not class_name.lstrip("_"):
        return name
    return f"_{class_name.lstrip('_')}{name}"


@lru_cache(maxsize=2048)
def _define(text: str, code: CodeType, check: bool) -> Definition | None:
    on_its_line = _functions(text, code.co_name == _LAMBDA).get(code.co_firstlineno, [])
    found = [(node, name) for node, name in on_its_line if _name(node) == code.co_name]
    if len(found) > 1:  # lambdas on one line, the innermost last
        found = [(node, name) for node, name in found if _is_source_of(node, code)][-1:]
    if not found:
        return None
    if check and not any(is_same_code(one, code) for pair in versions_of(text, code.co_filename) for one in pair):
        return None
    ((node, class_name),) = found
    return Definition(node, class_name)


def _name(node: scopes.FunctionNode) -> str:
    return node.name if isinstance(node, ast.FunctionDef) else _LAMBDA


def _as_def(node: ast.Lambda) -> ast.FunctionDef:
    (tree,) = ast.parse("def _(): pass").body
    assert isinstance(tree, ast.FunctionDef)
    tree.name = _name(node)
    tree.args = node.args
    tree.body = [ast.copy_location(ast.Return(node.body), node.body)]
    return ast.copy_location(tree, node)


def _signature(given: ast.arguments, class_name: str) -> Signature:
    """Return the signature without its defaults, which are values of the function and not of its source."""
    groups = {
        Parameter.POSITIONAL_ONLY: given.posonlyargs,
        Parameter.POSITIONAL_OR_KEYWORD: given.args,
        Parameter.VAR_POSITIONAL: [given.vararg] if given.vararg else [],
        Parameter.KEYWORD_ONLY: given.kwonlyargs,
        Parameter.VAR_KEYWORD: [given.kwarg] if given.kwarg else [],
    }
    return Signature([Parameter(mangled(one.arg, class_name), kind) for kind, group in groups.items() for one in group])


def _is_source_of(node: scopes.FunctionNode, code: CodeType) -> bool:
    """Return whether `code` was compiled from this lambda, judging by the positions of its instructions."""
    if not isinstance(node, ast.Lambda):
        return False
    spans = [
        ((line, column), (last_line, last_column))
        for line, last_line, column, last_column in code.co_positions()
        if line and last_line and column is not None and last_column
    ]
    return all(_holds(node, span) for span in spans) and any(_holds(node.body, span) for span in spans)


def _holds(node: ast.expr, span: Span) -> bool:
    start, end = span
    return (node.lineno, node.col_offset) <= start and end <= (node.end_lineno or 0, node.end_col_offset or 0)


@lru_cache(maxsize=128)
def _functions(text: str, with_lambdas: bool) -> dict[int, list[tuple[scopes.FunctionNode, str]]]:
    """Return each function in the text with its class's name, by first line, which is a decorator's if it has one."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
    except (SyntaxError, ValueError):
        return {}
    found = defaultdict(list)
    for node, class_name in _definitions(tree, "", with_lambdas):
        first = node.decorator_list[0] if isinstance(node, ast.FunctionDef) and node.decorator_list else node
        found[first.lineno].append((node, class_name))
    return found


def _definitions(parent: ast.AST, class_name: str, with_lambdas: bool) -> Iterator[tuple[scopes.FunctionNode, str]]:
    for node in ast.iter_child_nodes(parent):
        if isinstance(node, ast.expr) and not with_lambdas:
            continue
        if isinstance(node, scopes.FunctionNode):
            yield node, class_name
        yield from _definitions(node, node.name if isinstance(node, ast.ClassDef) else class_name, with_lambdas)
