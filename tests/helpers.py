import os
import subprocess
import sys
import textwrap
import time
import warnings
from pathlib import Path

import baccarat_lab

ROOT = Path(__file__).parents[1]
CSVS = ("summary.csv", "sessions.csv", "trajectories.csv", "bands.csv", "comparison.csv")
LAB = [sys.executable, "-m", "baccarat_lab"]


def run(*strategies, table=None, session=None, config=None, **options):
    """A backtest whose notes are kept on the result, not raised as warnings."""
    settings = {"strategies": list(strategies), "table": table, "session": session, "sessions": 200, **(config or {})}
    return quietly(baccarat_lab.backtest, settings, **{"report": False, **options})


def quietly(function, *arguments, **options):
    with warnings.catch_warnings(action="ignore", category=baccarat_lab.LabWarning):
        return function(*arguments, **options)


def lab(*words, code=0, **environment):
    done = subprocess.run(
        [*LAB, *map(str, words)],
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        env=os.environ | {"COLUMNS": "80", "PYTHONIOENCODING": "utf-8"} | environment,
        timeout=200,
    )
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == code, done.stderr
    return done


def write(path, text):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
    return path


def plugin(name, body, top="", folder="strategies"):
    """Write a plugin whose class body starts on line 5."""
    head = f"from baccarat_lab import Bet, Strategy, hookimpl\n{top}\nclass Mine(Strategy):\n    name = {name!r}\n"
    body = textwrap.indent(textwrap.dedent(body).strip("\n"), "    ")
    return write(f"{folder}/{name}.py", f"{head}{body}\n@hookimpl\ndef lab_strategies():\n    return [Mine]\n")


def csvs(folder):
    return {name: Path(folder, name).read_bytes() for name in CSVS}


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found
