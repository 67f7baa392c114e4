"""Recognise the libraries whose Python is not worth trying to compile.

The refusal "it calls solve()" tells the user more than one about a line inside the library would.
"""

from __future__ import annotations

import sys

_LIBRARIES = {*sys.stdlib_module_names, "numpy", "scipy", "polars", "pandas", "sklearn", "torch", "numba"}

USE_RANDOM = "Use table.random(), or call the usual functions of Python's own random module directly."
_IN_START = "Do that in start(), or leave it out."
# Advice by name or by module, for cases where a cached function would not help.
_ADVICE = {
    "copy": "Build the copy with .copy() or a comprehension.",
    "partial": "Use a lambda.",
    "OrderedDict": "Use a dict, which keeps its order too.",
    "SimpleNamespace": "Use a dataclass.",
    "heapq": "Use sorted(), min() or max().",
    "random": USE_RANDOM,
    **dict.fromkeys(("time", "datetime", "io", "os", "posix", "pathlib", "input", "id", "vars"), _IN_START),
}


def advice_on(code: object) -> str:
    """Return what to write instead of a library's function or class, or an empty string if the usual advice holds."""
    module = str(getattr(code, "__module__", "")).lstrip("_")
    return _ADVICE.get(getattr(code, "__name__", "")) or _ADVICE.get(module, "")


def is_library(code: object) -> bool:
    return is_library_module(str(code.__module__))


def is_library_module(name: str) -> bool:
    return name.partition(".")[0] in _LIBRARIES
