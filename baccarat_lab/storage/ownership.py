"""Tell a file that a run wrote from one of the user's, by how it begins."""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

_BEGINNING = 2**23  # bytes; a chart's title comes after all its marks


class OutputFile(NamedTuple):
    """An `OutputFile` has the name of a file that a command writes, and a test of how such a file begins."""

    name: str
    is_beginning: Callable[[str], object]

    @classmethod
    def matching(cls, name: str, pattern: str) -> OutputFile:
        return cls(name, re.compile(pattern, re.DOTALL).match)

    def was_written_at(self, path: Path) -> bool:
        """Return whether a run wrote the file at this path. No run writes a link or a folder."""
        try:
            if path.is_symlink() or not path.is_file():
                return False
            with path.open("rb") as file:
                return bool(self.is_beginning(file.read(_BEGINNING).decode("utf-8-sig", "replace")))
        except OSError:
            return False
