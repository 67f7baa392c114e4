"""Copy a strategy's own counters into the ledger when a session ends."""

from __future__ import annotations

from ..codegen.dialect import unrolled
from .chain import Picker
from .ledger import Ledger
from .seat import Seat

MOST_COUNTED = 2**40


class BadCounter(Exception):
    """Raised when a counter holds something other than a whole number that results can sum."""


def note_counters(holder: Seat | Picker, ledger: Ledger, first: int) -> None:
    """Record the strategy's counters from index `first` on, and then those of the strategies inside it."""
    at = first
    for name in unrolled(holder.start.counters):
        count = getattr(holder.strategy, name)
        if count != int(count) or abs(count) > MOST_COUNTED:
            raise BadCounter(f"its counter {name} is {count!r}, but must be a whole number up to {MOST_COUNTED:,}")
        ledger.note_counter(at, int(count))
        at += 1
    if holder.picker is not None:
        note_counters(holder.picker, ledger, at)
