"""Draw a short run's report in a process of its own, which loads matplotlib while the run is compiled and played."""

from __future__ import annotations

import pickle
import subprocess
from collections.abc import Mapping
from pathlib import Path

from .machine import cores, start

_MOST_SESSIONS = 100_000  # a longer run gains too little for the memory


class Drawer:
    """A `Drawer` draws one report in another process. Close it afterwards."""

    def __init__(self, is_wanted: bool) -> None:
        self._process = start("baccarat_lab.report", errors=subprocess.DEVNULL) if is_wanted and cores() > 1 else None

    def expect(self, sessions: int) -> None:
        """Give up the process if the run is long. `sessions` counts those of all cells together."""
        if sessions > _MOST_SESSIONS:
            self.close()

    def draw(self, sources: Mapping[str, Path | bytes]) -> bytes | None:
        """Return the report, or None to leave the drawing to the caller, who then sees any error."""
        if self._process is None:
            return None
        page, _ = self._process.communicate(pickle.dumps(sources))
        return None if self._process.returncode else page

    def close(self) -> None:
        if self._process:
            with self._process:  # which closes its pipes, and waits for it
                self._process.terminate()
        self._process = None
