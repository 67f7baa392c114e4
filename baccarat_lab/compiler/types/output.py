"""Accept `print` and logging, which compiled play leaves out."""

from __future__ import annotations

import logging
import sys
from dataclasses import dataclass

from ..frame import Frame
from ..image import Image
from ..refusal import Unsupported
from ..values import Value
from .formatting import as_text
from .functions import builtin, method
from .none import NONE
from .numbers import boolean
from .static import Static, ZeroSized
from .text import Text

LEVELS = ("debug", "info", "warning", "error", "exception", "critical", "log")


class Stream(Static):
    """Represent `sys.stdout` or `sys.stderr`."""

    name = "the terminal"


@dataclass(frozen=True)
class Logger(ZeroSized):
    name = "a logger"
    kind = "logger"

    def classes(self) -> tuple[type, ...]:
        return logging.Logger, logging.RootLogger

    def truth(self, f: Frame, value: Value) -> Value:
        return boolean(True)

    def attribute(self, f: Frame, value: Value, name: str) -> Value:
        if name not in LEVELS:
            raise Unsupported(f"it uses .{name} of a logger", "Only write to it in play, and set it up beforehand.")
        return method(builtin(getattr(logging.Logger, name), lambda f, _, /, *args, **named: log(f, *args)), value)

    def image(self, thing: object, image: Image) -> int:
        return 0 if type(thing) in self.classes() else super().image(thing, image)


def log(f: Frame, message: Value, /, *arguments: Value, exc_info: Value = NONE, extra: Value = NONE) -> Value:
    """Skip a logging call. Its message needs no check, since logging never raises for one that it cannot format."""
    f.unit.skipped.append(f.code.place)
    return NONE


def print_(
    f: Frame, /, *values: Value, sep: Value = NONE, end: Value = NONE, file: Value = NONE, flush: Value = NONE
) -> Value:
    """Skip a call of `print`, but keep whatever in it could raise or have another effect."""
    if not isinstance(file.type, Stream) and file.type != NONE.type:
        raise Unsupported("it prints to a file", "Print to the terminal, or use a counter.")
    for gap in (sep, end):
        if not isinstance(gap.type, Text) and gap.type != NONE.type:
            gap.text(f)
    for at, value in enumerate(values):
        as_text(f.within(at), value)  # this may raise, or call a method
    f.unit.skipped.append(f.code.place)
    return NONE


def is_stream(thing: object) -> bool:
    return thing is sys.stdout or thing is sys.stderr
