"""Work out which numbers are always whole or above 0, so that the written strategy does only what it must."""

from __future__ import annotations

from enum import IntEnum

from .tree import Call, Constant, Expression, System, Variable, parts_of
from .vocabulary import FUNCTIONS_OF_THIS_SHOE, MONEY, ValueKind


class Precision(IntEnum):
    COUNT = 0  # an int, which grows only by steps, and so stays small
    WHOLE = 1  # a float, since it may be multiplied without end
    FRACTION = 2


class Precisions:
    """`Precisions` has that of each number and list of a system: the widest of all that its rules give it."""

    def __init__(self, system: System) -> None:
        numeric = {
            name: value for name, value in system.start.items() if value.kind in (ValueKind.NUMBER, ValueKind.LIST)
        }
        self.lists = {name for name, value in numeric.items() if value.kind is ValueKind.LIST}
        self.by_name = {name: self.of(value) for name, value in numeric.items()}
        changes = [
            (action.changed.name, action.arguments[1])
            for action in system.actions()
            if action.changed and action.changed.name in numeric and action.name != "remove"
        ]
        while widened := {name: found for name, value in changes if (found := self.of(value)) > self.by_name[name]}:
            self.by_name |= widened
        self._positive = set(numeric)  # assume that all are, and strike out any that a start or a change disproves
        while (
            others := {name for name, value in (*numeric.items(), *changes) if not self.is_positive(value)}
            & self._positive
        ):
            self._positive -= others

    def of(self, expression: Expression) -> Precision:
        match expression:
            case Constant(kind, value):
                numbers = value if kind is ValueKind.LIST else [value]
                return Precision.COUNT if all(type(one) is int for one in numbers) else Precision.FRACTION
            case Variable(_, name):
                return self.by_name[name]
            case Call(_, name) if name == "/" or name in MONEY:
                return Precision.FRACTION
            case Call(_, name) if name == "len" or name in FUNCTIONS_OF_THIS_SHOE:
                return Precision.COUNT
            case Call(_, "floor" | "ceil"):
                return Precision.WHOLE
            case Call(_, "item", (numbers, _)):
                return self.of(numbers)
            case Call(_, name, arguments):
                # A number that can double on every hand outgrows 64 bits, so it is kept as a float.
                may_double = name in ("*", "sum") or (name in ("+", "-") and all(map(_has_variable, arguments)))
                return max([Precision.WHOLE if may_double else Precision.COUNT, *map(self.of, arguments)])

    def is_positive(self, expression: Expression) -> bool:
        """Return whether a number, or every number of a list, is surely above 0. Then no bet of it is on paper."""
        match expression:
            case Constant(kind, value):
                return all(one >= 1e-6 for one in (value if kind is ValueKind.LIST else [value]))
            case Variable(_, name):
                return name in self._positive
            case Call(_, "+" | "min" | "list", arguments):
                return all(map(self.is_positive, arguments))
            case Call(_, "*", arguments):  # a product of fractions could be rounded to 0
                has_whole = any(self.of(one) < Precision.FRACTION for one in arguments)
                return has_whole and all(map(self.is_positive, arguments))
            case Call(_, "max", arguments):
                return any(map(self.is_positive, arguments))
            case Call(_, "item" | "ceil", (numbers, *_)):
                return self.is_positive(numbers)
        return False

    def is_float(self, expression: Expression) -> bool:
        """Return whether Python surely gives a float for it."""
        match expression:
            case Call(_, "+" | "-" | "*" | "%" | "negative" | "abs", arguments):
                return any(map(self.is_float, arguments))
            case Call(_, "min" | "max", arguments):
                return all(map(self.is_float, arguments))
            case Call(_, "sum"):
                return False
            case Call(_, "item", (Call(), _)):
                return False
        return self.of(expression) > Precision.COUNT


def is_worked_out(expression: Expression) -> bool:
    """Return whether arithmetic may have left it with more decimals than a stored number has."""
    match expression:
        case Call(_, "item", (Variable(), _)) | Variable():
            return False
        case Call(_, "min" | "max" | "abs" | "negative", arguments):
            return any(map(is_worked_out, arguments))
        case Constant(_, value):
            return bool(value != round(value, 6))
    return True


def may_be_undefined(expression: Expression) -> bool:
    """Return whether it could be infinity less infinity, or the like."""
    return any(
        one.name in ("%", "sum") or not any(isinstance(part, Constant) and part.value for part in one.arguments)
        for one in parts_of([expression])
        if isinstance(one, Call) and one.name in ("+", "-", "*", "%", "sum") and _has_variable(one)
    )


def _has_variable(expression: Expression) -> bool:
    return any(isinstance(one, Variable) for one in parts_of([expression]))
