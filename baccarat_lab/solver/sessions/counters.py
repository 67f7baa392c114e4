"""Define a stand-in for an author's counter, so that a count which play never reads does not multiply the states."""

from __future__ import annotations

from typing import NoReturn

from .detail import Detail

_OPERATORS = ("sub", "mul", "truediv", "floordiv", "mod", "divmod", "pow", "and", "or", "xor", "lshift", "rshift")
_USES = (
    *("bool", "int", "float", "index", "round", "trunc", "floor", "ceil", "hash", "repr", "format", "getattr"),
    *("eq", "ne", "lt", "le", "gt", "ge", "neg", "pos", "abs", "invert", "reduce_ex"),
    *_OPERATORS,
    *(f"r{name}" for name in _OPERATORS),
)


class Uncounted:
    """An `Uncounted` stands in for a counter, and can only be added to.

    Any other use starts the solver again, with real counters.
    """

    def __init__(self, detail: Detail) -> None:
        self._detail = detail

    def __add__(self, more: object) -> Uncounted:
        return self if isinstance(more, int) else self._use()

    __radd__ = __add__

    def _use(self, *_: object) -> NoReturn:
        self._detail.counters = True
        self._detail.start_again()


for _name in _USES:
    setattr(Uncounted, f"__{_name}__", Uncounted._use)
