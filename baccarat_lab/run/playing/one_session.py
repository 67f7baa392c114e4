"""Play one session again, hand by hand. In a career, the visits before it are played too."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ...engine.drain import Take
from ...engine.ledger import LOG_ROW, Ledger
from ...engine.terms import Terms
from ...plugins.output import muted
from .job import Job
from .play import play


def ledger_for(terms: Terms, row: int, log_rows: int, drain: Take, stop: np.ndarray | None = None) -> Ledger:
    """Return a ledger that ends at `row`, and logs only that row."""
    first = row if terms.career is None else row - (row - 1) % terms.career.rows
    return Ledger(first, row - first + 1, 1, stop, log_from=row, log_until=row, log_rows=log_rows, drain=drain)


def last_hands(job: Job, index: int, row: int, most: int, stop: np.ndarray) -> np.ndarray:
    """Replay a session, and return the log of its last hands, up to `most` of them."""
    earlier = np.empty(0, LOG_ROW)

    def keep(log: np.ndarray) -> None:
        nonlocal earlier
        earlier = log.copy()

    ledger = ledger_for(job.contenders[index].terms, row, most, keep, stop)
    with muted():
        play(replace(job, contenders=[job.contenders[index]]), [0], ledger)
    return np.concatenate([earlier, ledger.logged()])[-most:]
