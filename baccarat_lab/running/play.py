"""Plays some sessions of some contenders into a ledger, compiled where it can be."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from ..compiler.heap import Heap
from ..compiler.kinds import Unsupported
from ..config.plan import command_line
from ..engine.ledger import SESSION, Ledger
from ..engine.money import MAX_BANKROLL, TooRich
from ..engine.session import Session
from ..engine.shoes import Dealing, Shoes
from ..errors import StrategyError
from ..game.paytable import NotRecorded
from ..plugins import repeatable
from ..plugins.loading import describe_fault, place_of
from .job import Contender, Job, scratch


class SessionFailed(StrategyError):
    """A strategy's fault, in one session."""

    session = 0


def play(job: Job, which: Sequence[int], ledger: Ledger) -> dict[int, str]:
    """Fill one column of the ledger for each of `which`. Returns why any of them will not repeat.

    Of several faults, that of the earliest session is raised, so the message does not depend on batches.
    """
    by_dealing: dict[Dealing | None, list[int]] = defaultdict(list)
    for column, index in enumerate(which):
        by_dealing[job.contenders[index].dealing if job.recording is None else None].append(column)
    sessions, failure, doubts = range(ledger.first, ledger.first + ledger.count), None, {}
    for columns in by_dealing.values():
        shoes = job.shoes_for([job.contenders[which[column]] for column in columns], sessions)
        desk = _Desk(job, shoes, ledger)
        for column in columns:
            contender = job.contenders[which[column]]
            watch = None if contender.program else repeatable.Watch(start.cls for start in contender.starts)
            try:
                desk.play(which[column], column, sessions)
            except SessionFailed as fault:
                failure, sessions = fault, range(sessions.start, fault.session)
            if watch and (why := watch.change()):
                doubts[which[column]] = why
    if failure:
        raise failure
    return doubts


def new_ledger(sessions: range, columns: int, log_rows: int = 0) -> Ledger:
    """A ledger that nothing will cancel. With `log_rows`, every hand is logged."""
    return Ledger(sessions.start, len(sessions), columns, log_until=sessions[-1] if log_rows else 0, log_rows=log_rows)


class _Desk:
    """One set of shoes and one ledger, with their images."""

    def __init__(self, job: Job, shoes: Shoes, ledger: Ledger) -> None:
        self.job, self.shoes, self.ledger = job, shoes, ledger
        self._images: dict[object, list[np.ndarray]] = {}

    def play(self, index: int, column: int, sessions: range) -> None:
        contender, first, last = self.job.contenders[index], sessions.start, sessions.stop - 1
        program, images = contender.program, self._images_of(index)
        if program is None or images is None:
            self._interpret(contender, contender.session(), column, first, last)
            return
        addresses, session = [image.ctypes.data for image in images], None
        while first <= last:
            self.ledger.open(column, first)  # in case the code gives up before it opens a session itself
            if not program.function(*addresses, column, first, last):
                break
            if self.ledger.failures:
                raise self.ledger.failures[0]
            doubtful, session = self.ledger.rewind(), session or contender.session()
            self._interpret(contender, session, column, doubtful, doubtful)
            first = doubtful + 1

    def _images_of(self, index: int) -> list[np.ndarray] | None:
        """None also for a cell whose own values do not fit the program it shares."""
        contender = self.job.contenders[index]
        program = contender.program
        if program is None:
            return None
        if index not in self.job.images:
            try:
                self.job.images[index] = program.image(0, contender.session())
            except Unsupported:
                self.job.images[index] = None
        if program not in self._images:
            roots = self.shoes, self.ledger, scratch("heap", Heap)
            self._images[program] = [program.image(at, root) for at, root in enumerate(roots, 1)]
        return None if self.job.images[index] is None else [self.job.images[index], *self._images[program]]

    def _interpret(self, contender: Contender, session: Session, column: int, first: int, last: int) -> None:
        try:
            session.play_all(self.shoes, self.ledger, column, first, last)
        except (Exception, SystemExit) as fault:
            if self.ledger.failures:
                raise
            number = self.ledger.status[SESSION]
            where = f"{contender.label} failed in session {number}, at hand {session.hand}"
            failure = SessionFailed(f"{where}: {_cause(fault)}\n{self._replay(contender, number)}".strip())
            failure.session = number
            raise failure from fault

    def _replay(self, contender: Contender, number: int) -> str:
        if self.job.trace_command is None:
            return ""
        if not self.job.trace_command:
            return f"To replay it: baccarat_lab.trace(config, session={number}), or `lab trace` with a config file."
        only = ["--strategy", contender.label] if len(self.job.contenders) > 1 else []
        return f"To replay it: {command_line([*self.job.trace_command, '--session', str(number), *only])}"


def _cause(fault: BaseException) -> str:
    if isinstance(fault, TooRich):
        limit = f"a bankroll of {MAX_BANKROLL / 100:.0e}, or {2**63 / 100:.0e} wagered"
        return f"its money passed what one session can hold ({limit}). Set max_bet or stop_win, or use smaller amounts."
    if isinstance(fault, NotRecorded):
        place = place_of(fault)
        return f"{fault}{f' ({place})' if place else ''}. Use hands with full cards, or keep to Banker, Player and Tie."
    return describe_fault(fault)
