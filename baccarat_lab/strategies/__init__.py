"""The bundled strategies: `from baccarat_lab.strategies import Martingale`."""

from __future__ import annotations

from importlib import import_module
from typing import Any

from ..locations import STRATEGIES

__path__ = [str(STRATEGIES)]


def __getattr__(name: str) -> Any:
    """A class is found in the file of the same name."""
    for path in STRATEGIES.glob("*.py"):
        if path.stem.replace("_", "") == name.lower() and name[0].isupper():
            return import_module(f"{__name__}.{path.stem}").lab_strategies()[0]
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
