"""Finds the syntax tree of a function, and checks that it is the code that is really running."""

from __future__ import annotations

import ast
import dis
import linecache
import warnings
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType, FunctionType
from typing import NamedTuple

from .kinds import Unsupported

# These differ between a file compiled whole and a notebook cell compiled a statement at a time.
_INCIDENTAL = {"PUSH_NULL", "EXTENDED_ARG", "NOP", "PRECALL"}


class Definition(NamedTuple):
    tree: ast.FunctionDef
    assigned: frozenset[str]  # local names that the body binds
    returns_early: bool


def definition_of(function: FunctionType, check: bool) -> Definition:
    code = function.__code__
    if code.co_name == "<lambda>":
        raise Unsupported("it calls a lambda", "Write it with def.")
    linecache.checkcache(code.co_filename)
    found = _define("".join(linecache.getlines(code.co_filename, function.__globals__)), code, check)
    if found is None:
        advice = "Define it in a file or a notebook cell, and import it again after editing it."
        raise Unsupported(f"the source of {function.__qualname__} cannot be had", advice)
    return found


@lru_cache(maxsize=2048)
def _define(text: str, code: CodeType, check: bool) -> Definition | None:
    tree = _functions(text).get(code.co_firstlineno)
    if tree is None or tree.name != code.co_name:
        return None
    if check and not any(_steps(twin) == _steps(code) for twin in _compiled(text) if _same_place(twin, code)):
        return None
    nodes = [node for statement in tree.body for node in ast.walk(statement)]
    assigned = frozenset(node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
    return Definition(tree, assigned, any(isinstance(node, ast.Return) and node is not tree.body[-1] for node in nodes))


@lru_cache(maxsize=128)
def _functions(text: str) -> dict[int, ast.FunctionDef]:
    """By first line, which is a decorator's if there is one."""
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = list(_definitions(ast.parse(text)))
    except (SyntaxError, ValueError):
        return {}
    return {min([node.lineno, *(item.lineno for item in node.decorator_list)]): node for node in nodes}


def _definitions(parent: ast.AST) -> Iterator[ast.FunctionDef]:
    for node in ast.iter_child_nodes(parent):
        if isinstance(node, ast.FunctionDef):
            yield node
        if not isinstance(node, ast.expr):
            yield from _definitions(node)


@lru_cache(maxsize=128)
def _compiled(text: str) -> list[CodeType]:
    try:
        with warnings.catch_warnings(action="ignore"):
            found = [compile(text, "<source>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)]
    except SyntaxError:
        return []
    for code in found:
        found += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
    return found


def _same_place(first: CodeType, second: CodeType) -> bool:
    return (first.co_name, first.co_firstlineno) == (second.co_name, second.co_firstlineno)


def _steps(code: CodeType) -> list[object]:
    steps: list[object] = [code.co_varnames]
    for step in dis.get_instructions(code):
        if isinstance(step.argval, CodeType):
            steps.append(_steps(step.argval))
        elif step.opname not in _INCIDENTAL:
            jumps = step.opcode in dis.hasjrel
            steps.append((step.opname.replace("LOAD_METHOD", "LOAD_ATTR"), None if jumps else repr(step.argval)))
    return steps
