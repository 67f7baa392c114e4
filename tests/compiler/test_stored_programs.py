"""A translation is kept on disk, and is never stale."""

import math
import string
import subprocess
import sys
import types
from pathlib import Path

import pytest
from helpers import plugin, run, write

from baccarat_lab.compiler.fingerprint import Fingerprint, TooMuchToDescribe
from baccarat_lab.run.playing import compiling

REACHED = """
import functools, math, string
from dataclasses import dataclass, field
from enum import Enum
import numpy as np
from baccarat_lab import Strategy

SIZE = 1
TABLE = {"a": [1, (2, 3)]}
WEIGHTS = np.array([1.0, 2.0])
CHOSEN = {"x", "y"}
UNUSED = 5

class Mood(Enum):
    CALM = 1

@dataclass
class Step:
    units: int = field(default=4, compare=True)

    @property
    def doubled(self):
        return self.units * FACTOR

FACTOR = 2

def scaled(times):
    return lambda stake, extra=7: stake * times + extra

scale = scaled(3)

@functools.cache
def cached():
    return 8

class Base(Strategy):
    LIMIT = 9

class Mine(Base):
    def bet(self, table):
        import math as again
        return (SIZE, TABLE, WEIGHTS, CHOSEN, Mood.CALM, Step().doubled, scale(1), cached(), again.pi, helper.RATE,
                string.digits, self.LIMIT)
"""


def loaded(text=REACHED):
    """The source is never read from a file here, so only what the code reaches can tell two apart."""
    module = types.ModuleType("mine")
    module.helper = types.ModuleType("helper")
    module.helper.RATE, module.helper.OTHER = 0.5, 1
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "mine", module)
        exec(text, vars(module))
    return module


def digest(module):
    return Fingerprint(module.Mine).digest


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("SIZE = 1", "SIZE = 1.0"),
        ("SIZE = 1", "SIZE = True"),
        ("(2, 3)", "(2, 4)"),
        ("(2, 3)", "[2, 3]"),
        ('{"a"', '{"b"'),
        ("1.0, 2.0", "1.0, 2.5"),
        ('"y"', '"z"'),
        ("CALM = 1", "CALM = 2"),
        ("default=4", "default=5"),
        ("compare=True", "compare=False"),
        ("FACTOR = 2", "FACTOR = 3"),
        ("scaled(3)", "scaled(4)"),
        ("extra=7", "extra=6"),
        ("times + extra", "times - extra"),
        ("return 8", "return 9"),
        ("LIMIT = 9", "LIMIT = 10"),
    ],
)
def test_whatever_a_strategy_can_reach_is_in_its_key(old, new):
    assert old in REACHED
    assert digest(loaded()) == digest(loaded()) != digest(loaded(REACHED.replace(old, new)))


def test_the_members_of_a_module_count_only_where_they_are_mentioned(monkeypatch):
    module = loaded()
    seen = {digest(module)}
    module.helper.OTHER = module.UNUSED = 2
    assert digest(module) in seen
    for home, name, value in ((module.helper, "RATE", 0.6), (math, "pi", 3), (string, "digits", "01")):
        monkeypatch.setattr(home, name, value)
        assert digest(module) not in seen
        seen.add(digest(module))


@pytest.mark.parametrize(
    "reading",
    ["getattr(helper, NAME)", "get(helper, NAME[:2] + NAME[2:])", "operator.attrgetter(NAME)(helper)", "pick(helper)"],
)
def test_a_member_that_is_read_by_name_counts(reading):
    top = "import operator\nNAME = 'OTHER'\nget, pick = getattr, operator.attrgetter(NAME)\n"
    module = loaded(top + REACHED.replace("helper.RATE", reading))
    seen = {digest(module)}
    module.helper.OTHER = 2
    assert digest(module) not in seen
    seen.add(digest(module))
    module.NAME, module.pick = "RATE", module.operator.attrgetter("RATE")
    assert digest(module) not in seen


def test_too_much_data_is_not_described():
    with pytest.raises(TooMuchToDescribe):
        Fingerprint(list(range(100_000)))


@pytest.mark.usefixtures("empty_cache")
def test_a_stored_program_is_audited_and_an_edited_helper_is_translated_again(monkeypatch):
    calls = []
    for name in ("translate_one", "audit"):
        real = getattr(compiling, name)
        monkeypatch.setattr(
            compiling, name, lambda *given, real=real, **named: calls.append(real.__name__) or real(*given, **named)
        )
    plugin(
        "mine", "def bet(self, table):\n    table.place(Bet.BANKER, SIZES['one'][0])", top="from _sizes import SIZES"
    )
    for size, wanted in ((2, ["translate_one", "audit"]), (2, ["audit"]), (3, ["translate_one", "audit"])):
        write("strategies/_sizes.py", f"SIZES = {{'one': [{size}]}}")
        calls.clear()
        summary = run("mine", sessions=5).summary
        assert (calls, summary["max_stake"][0], summary["sessions_replayed"][0]) == (wanted, size, 0)


@pytest.mark.slow
@pytest.mark.usefixtures("empty_cache")
def test_another_process_finds_the_same_translation():
    plugin("mine", "def bet(self, table):\n    table.place(Bet.BANKER, 'a' in NAMES)", top="NAMES = {'a', 'b', 'c'}")
    code = "import baccarat_lab; baccarat_lab.backtest({'strategies': ['mine', 'labouchere'], 'sessions': 5})"
    subprocess.run([sys.executable, "-c", code], check=True)
    stored = set(Path("cache").iterdir())
    subprocess.run([sys.executable, "-c", code], check=True)
    assert set(Path("cache").iterdir()) == stored
