"""Builds a strategy around a few lines, and plays it compiled and interpreted."""

import math
import runpy
import textwrap
from dataclasses import replace

from fuzzing.expressions import PRELUDE
from helpers import write

from baccarat_lab import testing
from baccarat_lab.codegen.native import Effort
from baccarat_lab.engine.ledger import Ledger
from baccarat_lab.run.playing.audit import difference
from baccarat_lab.run.playing.compiling import translate_one
from baccarat_lab.run.playing.job import Job
from baccarat_lab.run.playing.play import play

RULES = {
    "table": {"decks": 1, "max_bet": 9000},
    "session": {"bankroll": 10**7, "shoes": 3, "when_over_max": "restart"},
}
TEMPLATE = """
{top}

class Sample(Strategy):
{members}

    def bet(self, table):
        n, x, H = table.hand_number, table.random() * 9 - 4, table.history
{lines}
        table.place(Bet.BANKER, 1 + mark(0, value) % 10000)
"""


def job_for(lines, members="pass", top=""):
    """`lines` set `value`, or are its expression. They see the hand number `n`, a random `x` and the history `H`."""
    lines = lines if "value =" in lines else f"value = {lines}"
    source = TEMPLATE.format(top=top, members=textwrap.indent(members, " " * 4), lines=textwrap.indent(lines, " " * 8))
    return Job.of(testing._plan(runpy.run_path(str(write("sample.py", PRELUDE + source)))["Sample"], RULES))


def in_groups(rows, size):
    """Lists of names. Rows without members of their own share a class, since most of a compile is the engine."""
    plain = [name for name, row in rows.items() if isinstance(row, str)]
    alone = [[name] for name in rows if name not in plain]
    return [plain[at : at + size] for at in range(0, len(plain), size)] + alone


def job_for_all(bodies, top=""):
    """Each of `bodies` is as `lines` above, and becomes a method."""
    methods = [body if "value =" in body else f"value = {body}" for body in bodies]
    members = "\n".join(
        f"def row_{at}(self, table, n, x, H):\n{textwrap.indent(body, '    ')}\n    return value"
        for at, body in enumerate(methods)
    )
    calls = "\n".join(f"value = mark(value, self.row_{at}(table, n, x, H))" for at in range(len(methods)))
    return job_for(f"value = 0\n{calls}", members, top)


def compiled(job):
    """The job with its program, which has been compared with the interpreter. No audit stands in for the test."""
    (contender,) = job.contenders
    program = replace(translate_one(job, contender), effort=Effort.NONE)
    assert difference(job, program, contender, 6, 1000, math.inf) == ""
    return replace(job, contenders=[replace(contender, program=program)])


def replays(job):
    return play(compiled(job), [0], Ledger(1, 6, 1)).replays.total()
