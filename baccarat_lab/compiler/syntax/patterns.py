"""Translate the patterns of a `match` statement."""

from __future__ import annotations

import ast
from collections import deque
from collections.abc import Sequence
from functools import partial

from ..frame import Frame
from ..refusal import Unsupported
from ..types import lists
from ..types.lists import ListOrTuple
from ..types.numbers import boolean
from ..types.sum_types import SumType
from ..values import Value
from . import names
from .expressions import condition, evaluate


def applies(f: Frame, subject: Value, case: ast.match_case) -> Value:
    """Emit a test of whether a case and its guard match.

    Python binds names only once the whole pattern fits, so a pattern with names is translated twice.
    """
    matches = _matches(f, subject, case.pattern, binds=False)
    if any(isinstance(node, ast.MatchAs | ast.MatchStar) and node.name for node in ast.walk(case.pattern)):
        again = partial(_matches, f, subject, case.pattern, binds=True)
        matches = f.at((case, "names")).choose(matches, again, lambda: boolean(False))
    if case.guard is None:
        return matches
    return f.at(case).choose(matches, partial(condition, f, case.guard), lambda: boolean(False))


def _matches(f: Frame, subject: Value, pattern: ast.pattern, binds: bool) -> Value:
    f = f.at(pattern)
    match pattern:
        case ast.MatchValue(value):
            return subject.equals(f, evaluate(f, value))
        case ast.MatchSingleton(singleton):
            return subject.equals(f, f.lift(singleton), identical=True)
        case ast.MatchAs(None, name) | ast.MatchStar(name):
            return _captured(f, binds and name, subject)
        case ast.MatchAs(ast.pattern() as inner, name):
            capture = partial(_captured, f, binds and name, subject)
            return f.choose(_matches(f, subject, inner, binds), capture, lambda: boolean(False))
        case ast.MatchSequence(patterns):
            return _sequence(f, subject, patterns, binds)
        case ast.MatchOr(options):
            matches = boolean(False)
            for at, option in enumerate(options):
                fits = partial(_matches, f, subject, option, binds)
                matches = f.within(at).choose(matches, lambda: boolean(True), fits)
            return matches
    raise Unsupported(f"it matches the pattern `{ast.unparse(pattern)[:40]}`", "Match values and sequences, or use if.")


def _captured(f: Frame, name: str | bool | None, subject: Value) -> Value:
    if isinstance(name, str):
        names.bind(f, name, subject)
    return boolean(True)


def _sequence(f: Frame, subject: Value, patterns: Sequence[ast.pattern], binds: bool) -> Value:
    if isinstance(subject.type, SumType) and subject.type.options:
        return subject.type.cases(f, subject, lambda f, one: _sequence(f, one, patterns, binds))
    classes = subject.type.classes()
    if classes and not any(issubclass(cls, Sequence) and not issubclass(cls, str) for cls in classes):
        return boolean(False)
    if not isinstance(subject.type, ListOrTuple) and classes not in ((deque,), (range,)):
        raise Unsupported(f"it matches {subject.type.name} as a sequence", "Make a list of it first.")
    star = next((at for at, pattern in enumerate(patterns) if isinstance(pattern, ast.MatchStar)), None)

    def items_match() -> Value:
        items = subject if isinstance(subject.type, ListOrTuple) else lists.copy_of(f, subject)
        matches = boolean(True)
        for at, (item, pattern) in enumerate(zip(names.split(f, items, len(patterns), star), patterns, strict=True)):
            matches = f.within(at).choose(matches, partial(_matches, f, item, pattern, binds), lambda: boolean(False))
        return matches

    return f.choose(names.has_length(f, subject, len(patterns), star), items_match, lambda: boolean(False))
