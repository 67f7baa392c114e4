"""Translate tests of equality, order and membership."""

from __future__ import annotations

import ast

from ..frame import Frame
from ..types.numbers import negated
from ..values import Value

Comparison = type[ast.cmpop]
_ORDERS: dict[Comparison, str] = {ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge"}
_NEGATED: dict[Comparison, Comparison] = {ast.NotEq: ast.Eq, ast.IsNot: ast.Is, ast.NotIn: ast.In}


def compare(f: Frame, comparison: Comparison, left: Value, right: Value) -> Value:
    if comparison in _NEGATED:
        return negated(f, compare(f, _NEGATED[comparison], left, right))
    if comparison is ast.In:
        return right.contains(f, left)
    if comparison in _ORDERS:
        return left.order(f, _ORDERS[comparison], right)
    return left.equals(f, right, identical=comparison is ast.Is)
