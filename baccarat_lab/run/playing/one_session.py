"""Plays one session again, hand by hand. In a career, the visits before it are played too."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ...engine.drain import Take
from ...engine.ledger import LOG_ROW, Ledger
from ...engine.terms import Terms
from .job import Job
from .output import muted
from .play import play


def ledger_for(terms: Terms, place: int, rows: int, drain: Take, stop: np.ndarray | None = None) -> Ledger:
    """Its last place is the one asked for, and only that is logged."""
    first = place if terms.career is None else place - (place - 1) % terms.career.rows
    return Ledger(first, place - first + 1, 1, stop, log_from=place, log_until=place, log_rows=rows, drain=drain)


def last_hands(job: Job, index: int, place: int, most: int, stop: np.ndarray) -> np.ndarray:
    """Rows of the log."""
    earlier = np.empty(0, LOG_ROW)

    def keep(log: np.ndarray) -> None:
        nonlocal earlier
        earlier = log.copy()

    ledger = ledger_for(job.contenders[index].terms, place, most, keep, stop)
    with muted():
        play(replace(job, contenders=[job.contenders[index]]), [0], ledger)
    return np.concatenate([earlier, ledger.logged()])[-most:]
