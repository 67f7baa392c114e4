"""Faults and warnings that are written for the user to read."""

from __future__ import annotations

import difflib
import warnings
from collections.abc import Callable, Iterable

Notify = Callable[[str], None]
Progress = Callable[[str, int, int], None]  # the stage, how much is done, and of how much


class LabError(Exception):
    """A fault whose message names the place, the cause and the fix."""


class ConfigError(LabError):
    """A config or an option is wrong."""


class StrategyError(LabError):
    """A strategy failed to load or to play."""


class DataError(LabError):
    """Recorded shoes cannot be read."""


class ResultsError(LabError):
    """A results folder cannot be read or written."""


class LabWarning(UserWarning):
    """What a command would print as a note."""


class Notes:
    """Passes each note on once, and remembers them."""

    def __init__(self, notify: Notify) -> None:
        self._notify = notify
        self.seen: list[str] = []

    def __call__(self, message: str) -> None:
        if message not in self.seen:
            self.seen.append(message)
            self._notify(message)


def warn(message: str) -> None:
    warnings.warn(message, LabWarning, stacklevel=2)


def ignore(message: str) -> None:
    """Drop a note that the caller has no use for."""


def suggest(word: object, choices: Iterable[str]) -> str:
    """A sentence that offers the nearest choice, or else all of them."""
    names = list(choices)
    close = difflib.get_close_matches(str(word)[:100].lower(), names, n=1)
    if close:
        return f"Did you mean '{close[0]}'?"
    return f"Choose from: {', '.join(names)}." if names else "There are none to choose from."


def quote(value: object) -> str:
    """A user's value, short and printable, for a message."""
    text = repr(str(value)) if isinstance(value, str) else repr(value)
    return text if len(text) <= 60 else text[:57] + "..."
