"""Play some of a run's own sessions both compiled and interpreted, and compare them hand by hand."""

from __future__ import annotations

import contextlib
import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...compiler.program import Program
from ...engine.ledger import LOG_ROW, Ledger
from ...plugins.libraries import is_bundled
from ...plugins.output import muted
from .background import interruptibly
from .job import Contender, Job
from .memory_limit import Outgrown
from .play import SessionFailed, play

HANDS = 2000  # of each cell that is audited
_BUNDLED_HANDS = 400  # are enough for a bundled system, since the tests compare far more of each
SECONDS = 0.2  # of interpreted play, for one program
MOST_CELLS = 8
_STEP = 16  # hands between looks at the clock


class _Enough(BaseException):
    """Raised from inside the log to end play."""


@dataclass
class _Played:
    log: np.ndarray
    finished: dict[str, np.ndarray]  # the tally of each session that ended
    fault: str
    has_outgrown: bool


def audit(job: Job, program: Program, cells: Sequence[Contender], sessions: int, seconds: float = SECONDS) -> str:
    """Return where compiled play first differs, or an empty string. Of a sweep's cells, an even spread is played."""
    chosen = cells[:: math.ceil(len(cells) / MOST_CELLS)]
    for cell in chosen:
        is_ours = all(is_bundled(start.cls) for start in cell.all_starts) and not cell.terms.plugin_bets
        hands = _BUNDLED_HANDS if is_ours else HANDS
        if where := difference(job, program, cell, min(sessions, hands), hands, seconds / len(chosen)):
            return where if len(cells) == 1 else f"{where} of {cell.label}"
    return ""


def difference(job: Job, program: Program, cell: Contender, sessions: int, hands: int, seconds: float) -> str:
    """Return where compiled play first differs for one cell, or an empty string.

    The first sessions are compared until they have had `hands`, or interpreting them has taken `seconds`.
    """
    slow = _play(job, replace(cell, program=None), sessions, hands, seconds)
    if slow.has_outgrown:  # at no fixed hand; the run itself will report it
        return ""
    fast = _play(job, replace(cell, program=program), sessions, hands if slow.fault else len(slow.log), np.inf)
    shared = min(len(slow.log), len(fast.log))
    unlike = np.flatnonzero(slow.log[:shared] != fast.log[:shared])
    if len(unlike) or len(slow.log) != len(fast.log):
        row = max(slow.log, fast.log, key=len)[unlike[0] if len(unlike) else shared]
        return f"in session {cell.terms.session_at(int(row['session']))}, at hand {row['hand']}"
    if slow.fault != fast.fault:
        return f"in that only one of the two failed ({slow.fault or fast.fault})"
    for name, values in slow.finished.items():
        if name != "replayed" and not np.array_equal(values, fast.finished[name]):
            return f"in a session's {name}"
    return ""


def _play(job: Job, cell: Contender, sessions: int, hands: int, seconds: float) -> _Played:
    deadline = time.perf_counter() + seconds
    logs: list[bytes] = []

    def keep(log: np.ndarray) -> None:
        if (len(logs) + 1) * _STEP >= hands or time.perf_counter() > deadline:
            raise _Enough
        logs.append(log.tobytes())

    ledger = Ledger(1, sessions, 1, log_until=sessions, log_rows=_STEP, drain=keep, counters=cell.counters)
    alone = replace(job, contenders=[cell], trace_command=None)
    fault, has_outgrown = "", False
    finished = None

    def play_muted() -> None:
        with muted():
            play(alone, [0], ledger, job.new_heap(eager=True))

    try:
        with contextlib.suppress(_Enough):
            interruptibly(alone, play_muted, ledger.stop)
            finished = sessions
    except SessionFailed as failure:
        fault, has_outgrown = str(failure), isinstance(failure.__cause__, Outgrown)
    tallies = {name: values[0, : finished or ledger.session() - 1] for name, values in ledger.by_record().items()}
    for at, counter in enumerate(ledger.by_counter()[0], 1):
        tallies[f"counter {at}"] = counter[: finished or ledger.session() - 1]
    return _Played(np.frombuffer(b"".join([*logs, ledger.logged().tobytes()]), LOG_ROW), tallies, fault, has_outgrown)
