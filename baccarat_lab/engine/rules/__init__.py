"""Collect the rules of the table and the session. Every `Rule` in a file of this folder is found automatically."""

from __future__ import annotations

import pkgutil
from importlib import import_module

from ..rule import Rule

_MODULES = [import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__)]

# The rules go by file name, and then as they are written. Stops are checked in this order.
RULES: tuple[type[Rule], ...] = tuple(
    cls
    for module in _MODULES
    for name, cls in vars(module).items()
    if isinstance(cls, type) and issubclass(cls, Rule) and cls.__module__ == module.__name__ and name[0] != "_"
)
