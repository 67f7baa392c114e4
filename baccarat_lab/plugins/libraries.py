"""Tell a strategy's own code from a library's, and which libraries may bring in chance."""

from __future__ import annotations

import sys
import sysconfig
import typing
from abc import ABC
from collections.abc import Iterable
from functools import cache
from pathlib import PurePath
from types import FunctionType, ModuleType, SimpleNamespace

from ..engine.fields import Pluggable
from ..engine.offer import Offer
from ..engine.strategy import Strategy
from ..system.locations import STRATEGIES

Code = ModuleType | type | FunctionType

_PACKAGE = __name__.partition(".")[0]
_STANDARD = sysconfig.get_path("stdlib")
_INSTALLED = {"site-packages", "dist-packages"}
_STATELESS = (object, SimpleNamespace, Pluggable, Strategy, Offer, ABC, typing.Generic, typing.Protocol)
_CHANCE_OR_CLOCK = ("random", "secrets", "uuid", "time", "numpy.random")

# The standard library's modules whose answers follow from their arguments.
PURE = {
    *("abc", "array", "bisect", "builtins", "cmath", "collections", "contextlib", "copy", "dataclasses", "datetime"),
    *("decimal", "enum", "fractions", "functools", "hashlib", "heapq", "itertools", "json", "logging", "math"),
    *("numbers", "operator", "pprint", "re", "reprlib", "statistics", "string", "struct", "sys", "textwrap"),
    *("types", "typing", "warnings", "zlib"),
}


class Authorship:
    """Code is the author's own if it is not installed, or is in the same package as one of the strategies."""

    def __init__(self, classes: Iterable[type[Pluggable]]) -> None:
        self._is_own: dict[str, bool] = {}
        self._packages = {base.__module__.partition(".")[0] for cls in classes for base in cls.__mro__}

    def is_own(self, code: Code) -> bool:
        return self.is_own_module(home_of(code))

    def is_own_module(self, name: str) -> bool:
        if name not in self._is_own:
            self._is_own[name] = self._judge(name)
        return self._is_own[name]

    def _judge(self, home: str) -> bool:
        package = home.partition(".")[0]
        if package == _PACKAGE:
            return home.startswith(f"{_PACKAGE}.strategies.")
        file = getattr(sys.modules.get(home), "__file__", None) or ""
        if package in sys.stdlib_module_names and (not file or file.startswith(_STANDARD)):
            return False
        return package in self._packages or _INSTALLED.isdisjoint(PurePath(file).parts)

    def is_plain(self, cls: type) -> bool:
        """Return whether all of an instance's state is in its fields."""
        return all(base in _STATELESS or self.is_own(base) for base in cls.__mro__)


def is_installed(file: str) -> bool:
    return file.startswith(_STANDARD) or not _INSTALLED.isdisjoint(PurePath(file).parts)


def is_bundled(cls: type[Pluggable]) -> bool:
    """Return whether a class is one of ours, which keep all their state in fields and use no chance of their own."""
    file = getattr(sys.modules.get(cls.__module__), "__file__", None)
    return file is not None and _folder_of(file) == STRATEGIES


@cache  # a sweep asks for each cell, and parsing a path is slow
def _folder_of(file: str) -> PurePath:
    return PurePath(file).parent


def home_of(code: Code) -> str:
    if isinstance(code, FunctionType):
        return str(code.__globals__.get("__name__"))  # which `functools.wraps` does not rewrite
    return code.__name__ if isinstance(code, ModuleType) else str(code.__module__)


def what_it_may_bring(home: str) -> str:
    """Return what is unsafe about a library's module, or an empty string.

    Outside the standard library, little is known.
    """
    package = home.partition(".")[0]
    is_standard = package in sys.stdlib_module_names
    if (is_standard or package == "numpy") and home.lstrip("_").startswith(_CHANCE_OR_CLOCK):
        return "a random module or the clock"
    if is_standard and package.lstrip("_") not in PURE:
        return f"part of {package}, which may bring in anything"
    return ""
