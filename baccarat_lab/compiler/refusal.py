"""Define the two exceptions that stop the translation of a piece of code."""

from __future__ import annotations

from typing import NamedTuple

_USUAL_ADVICE = "Do that in a function under functools.cache, which may use any Python."


class SourceLine(NamedTuple):
    """A `SourceLine` is a line in the user's source."""

    file: str
    line: int


class Unsupported(Exception):
    """Raised for Python that does not compile. It says what the code does, what to write instead, and where."""

    def __init__(self, reason: str, advice: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        self.advice = advice or _USUAL_ADVICE
        self.place: SourceLine | None = None


class Unreachable(Exception):
    """Raised when control never passes the point being translated, as after a `return` or a replay."""
