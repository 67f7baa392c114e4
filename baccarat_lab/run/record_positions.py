"""Follow play along recorded shoes, or samples like them: which hand a logged row is, and the profit so far."""

from __future__ import annotations

import math

import numpy as np

from ..planning.stretches import Stretch

_MARKS = 300  # about as many as a chart can show
_MANY_SESSIONS = 100  # their ends alone then draw a smooth line


class RecordPositions:
    """A `RecordPositions` is a stretch's shoes, filled up with empty ones to whole sessions and careers.

    `marks` are the numbers of its hands after which the running profit is noted.
    """

    def __init__(self, stretch: Stretch) -> None:
        self.sessions = len(stretch.rows)
        self.per_session = min(stretch.per_session, len(stretch.shoes))
        self.lengths = np.pad(stretch.lengths, (0, self.sessions * self.per_session - len(stretch.shoes)))
        self.hands = len(stretch.hands)
        ends = np.cumsum(self.lengths)
        self._starts = ends - self.lengths
        session_ends = ends[self.per_session - 1 :: self.per_session]
        count = math.ceil(_MARKS * self.hands / stretch.data.hands)
        marks = -(-self.hands * np.arange(1, count + 1) // count)
        self.marks_hands = stretch.data.shoes < _MANY_SESSIONS * stretch.per_session  # or only the ends of sessions
        self.marks = np.unique(marks if self.marks_hands else session_ends[np.searchsorted(session_ends, marks)])
        self.mark_of_session = np.searchsorted(self.marks, session_ends)

    def mark_of(self, shoes: np.ndarray, hands: np.ndarray) -> np.ndarray:
        """Return the first mark that counts each of these hands. Both count from 0, and a hand within its shoe."""
        return np.asarray(np.searchsorted(self.marks, self._starts[shoes] + hands, "right"))


class Follower:
    """A `Follower` takes the parts of one ledger's log in order. A part may end in the middle of a shoe."""

    def __init__(self, positions: RecordPositions, first_session: int) -> None:
        self._per_session = positions.per_session
        self._first_session = first_session
        self._last = (-1, -1)  # column and shoe
        self._dealt = 0  # of that shoe

    def locate(self, log: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return each row's shoe, and its hand in that shoe, from 0."""
        columns = log["column"]
        shoes = (log["session"] - self._first_session) * self._per_session + log["shoe"] - 1
        opens = np.flatnonzero((shoes[1:] != shoes[:-1]) | (columns[1:] != columns[:-1])) + 1
        carried = self._dealt if (columns[0], shoes[0]) == self._last else 0
        sizes = np.diff(opens, prepend=0, append=len(log))
        hands = np.arange(len(log)) - np.repeat(np.append(-carried, opens), sizes)
        self._last = (columns[-1], shoes[-1])
        self._dealt = hands[-1] + 1
        return shoes, hands
