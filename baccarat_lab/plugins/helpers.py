"""Find the files beside a plugin that it imports, itself or through one another."""

from __future__ import annotations

import ast
import contextlib
import os
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..errors import StrategyError
from .hooks import PROJECT
from .loading import read_source


def helpers_of(plugin: Path, text: str) -> dict[str, str]:
    """Return the text of each file that a plugin imports, by its path from the plugin's folder."""
    roots = plugin.parents[:2]
    texts = {plugin: text}
    waiting = [plugin]
    while waiting:
        file = waiting.pop()
        for helper in _imported_by(file, texts[file], roots):
            if helper not in texts and os.path.isfile(helper):
                with contextlib.suppress(StrategyError):  # the plugin loaded, so it never imports this one
                    texts[helper] = read_source(helper)
                    waiting.append(helper)
    del texts[plugin]
    return {Path(os.path.relpath(file, plugin.parent)).as_posix(): texts[file] for file in sorted(texts)}


def _imported_by(file: Path, text: str, roots: Sequence[Path]) -> Iterator[Path]:
    """Yield every file that its import statements could mean."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
    except (SyntaxError, ValueError):  # a helper that is never reached
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                yield from _files_of(alias.name, roots)
        elif isinstance(node, ast.ImportFrom):
            folders = file.parents[node.level - 1 : node.level] if node.level else roots
            for alias in node.names:
                yield from _files_of(f"{node.module}.{alias.name}" if node.module else alias.name, folders)


def _files_of(module: str, folders: Sequence[Path]) -> Iterator[Path]:
    """Yield the possible files of a module, and of the packages that hold it."""
    if module.split(".")[0] == PROJECT:
        return
    for folder in folders:
        for part in module.split("."):
            yield folder / f"{part}.py"
            folder = folder / part
            yield folder / "__init__.py"
