"""Quote the commands that a message offers the user to type."""

from __future__ import annotations

import os
import shlex
import subprocess


def command_line(words: list[str]) -> str:
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
