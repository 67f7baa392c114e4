"""Cut recorded shoes into those that a run is judged on, and a holdout after them."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from ..config.source import Invalid
from ..engine.shoes import Recording
from ..recorded.data import RecordedData


@dataclass(frozen=True)
class Stretch:
    """A `Stretch` is recorded shoes that follow one another. No session or career runs on into the next stretch."""

    data: RecordedData
    shoes: range  # counted from 0
    first_session: int
    per_session: int  # shoes
    visits: int  # of a career, or 1

    @property
    def sessions(self) -> range:
        return range(self.first_session, self.first_session + math.ceil(len(self.shoes) / self.per_session))

    @property
    def rows(self) -> range:
        """Return the ledger's rows for the sessions, filled up to whole careers."""
        return range(self.first_session, self.first_session + math.ceil(len(self.sessions) / self.visits) * self.visits)

    @property
    def lengths(self) -> np.ndarray:
        return self.data.lengths[self.shoes.start : self.shoes.stop]

    @cached_property
    def hands(self) -> range:
        before = int(self.data.lengths[: self.shoes.start].sum())
        return range(before, before + int(self.lengths.sum()))

    @cached_property
    def recording(self) -> Recording:
        """Return the stretch's shoes for the engine. Empty shoes stand for the sessions before its own."""
        if len(self.shoes) == self.data.shoes:
            return self.data.recording
        lengths = np.pad(self.lengths, ((self.first_session - 1) * self.per_session, 0))
        return Recording.of(self.data.coups[self.hands.start : self.hands.stop], lengths)


def split(data: RecordedData, share: float, per_session: int, visits: int) -> tuple[Stretch, Stretch | None]:
    """Split a record into the main stretch and the holdout.

    The holdout is the nearest whole number of shoes, leaving one or more on each side.
    """
    if not share:
        return Stretch(data, range(data.shoes), 1, per_session, visits), None
    if data.shoes < 2:
        fix = "Record more shoes, or see with `lab shoes` whether they were told apart."
        raise Invalid(("recorded", "holdout"), f"{data.path} holds one shoe, so none can be kept apart.", fix)
    nearest = math.floor(Fraction(str(share)) * data.shoes + Fraction(1, 2))
    cut = data.shoes - min(max(nearest, 1), data.shoes - 1)
    first = Stretch(data, range(cut), 1, per_session, visits)
    return first, Stretch(data, range(cut, data.shoes), first.rows.stop, per_session, visits)
