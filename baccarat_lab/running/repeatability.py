"""Refuse a strategy whose bets depend on more than the config and the seed, by playing its sessions twice."""

from __future__ import annotations

import contextlib
import io
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from ..engine.ledger import Ledger
from ..errors import StrategyError
from ..planning.plan import Plan
from ..plugins.isolation.generators import seeded_generators
from ..plugins.isolation.reachable import ReachableState
from .job import Contender, Job
from .output import muted
from .play import SessionFailed, play

_TRIAL_HANDS = 100  # of each session
_SESSIONS = 3
_SESSIONS_WITH_A_TWIN = 24
_MOST_CELLS = 8  # of one strategy in a sweep
_MOST_PLACES_NAMED = 3


def check_first_sessions(job: Job, contenders: Iterable[Contender], stop: np.ndarray | None = None) -> None:
    """Play a few sessions in order, and then again from the last to the first, with the twin where there is one.

    Raises:
        StrategyError: The two plays differ.
    """
    by_classes = defaultdict(list)
    for contender in contenders:
        if contender.needs_isolation:
            by_classes[tuple(start.cls for start in contender.starts)].append(contender)
    for cells in by_classes.values():
        for cell in cells[:: math.ceil(len(cells) / _MOST_CELLS)]:
            terms = replace(cell.terms, hands=min(cell.terms.hands, _TRIAL_HANDS), career=None)
            trial = replace(cell, terms=terms, program=None)
            numbers = range(1, 1 + (_SESSIONS_WITH_A_TWIN if cell.twin else _SESSIONS))
            with contextlib.suppress(SessionFailed):  # the run itself reports that
                first = [_hands_of(job, trial, number, stop) for number in numbers]
                second = [_hands_of(job, _twin_of(trial), number, stop) for number in reversed(numbers)]
                if not all(map(np.array_equal, first, reversed(second))) and not (stop is not None and stop[0]):
                    raise _refusal(cell)


def check_twins(plan: Plan) -> None:
    """Check the first sessions of each cell that has a twin, for a command that plays no batches."""
    job = Job.of(plan)
    check_first_sessions(job, (contender for contender in job.contenders if contender.twin))


def check_every_session(job: Job, contenders: Sequence[Contender], ledger: Ledger) -> None:
    """Play a finished batch again with each twin that is interpreted, since that can read a clock on any hand.

    Raises:
        StrategyError: A twin's results are not those in the ledger.
    """
    for column, contender in enumerate(contenders):
        if contender.twin is None or contender.program is not None:
            continue
        again = Ledger(ledger.first, ledger.count, 1, np.asarray(ledger.stop))
        with contextlib.suppress(SessionFailed):
            _play_alone(job, _twin_of(contender), again)
            played = ledger.by_record()
            is_same = all(np.array_equal(values[0], played[name][column]) for name, values in again.by_record().items())
            if not is_same and not ledger.cancelled():
                raise _refusal(contender)


def _twin_of(contender: Contender) -> Contender:
    if (twin := contender.twin) is None:
        return contender
    terms = replace(contender.terms, paytable=twin.paytable)
    return replace(contender, starts=twin.starts, terms=terms, other_clocks=twin.suspects.names)


def _hands_of(job: Job, contender: Contender, session: int, stop: np.ndarray | None) -> np.ndarray:
    ledger = Ledger(session, 1, 1, stop, log_until=session, log_rows=_TRIAL_HANDS)
    _play_alone(job, contender, ledger)
    return ledger.logged()


def _play_alone(job: Job, contender: Contender, ledger: Ledger) -> None:
    with seeded_generators(), muted(), contextlib.redirect_stdout(io.StringIO()):  # the first keeps other threads out
        play(replace(job, contenders=[contender], trace_command=None), [0], ledger)


def _refusal(contender: Contender) -> StrategyError:
    places = contender.twin.suspects.places[:_MOST_PLACES_NAMED] if contender.twin else ()
    first_line = ReachableState([start.cls for start in contender.starts], quick=True).place_of("bet")
    where = f"Look at {', and '.join(places)}." if places else f"Look at what {first_line} and its helpers read."
    problem = f"{contender.label} is not repeatable: the same session, played twice, gave different bets. {where}"
    fix = (
        "For chance, use table.random(), the functions of `random`, or a generator with a seed, as in default_rng(1)."
        " Keep the clock and files out of its bets, and its state in underscored fields."
    )
    return StrategyError(problem, fix)
