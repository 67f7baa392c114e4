"""Serve recorded shoes to the engine."""

from __future__ import annotations

import numpy as np

from ..codegen.dialect import Shared, part
from ..engine.shoes import NO_SHOE, Recording, WholeShoes
from .dealer import dealer


@part
class RecordedShoes:
    """`RecordedShoes` gives out a recording's shoes in order, `per_session` to each session."""

    words: Shared
    starts: Shared

    def __init__(self, seed: int, recording: Recording, per_session: int) -> None:
        self.seed = seed
        self.stream_of = dealer().stream
        self.words = np.ascontiguousarray(recording.words, np.int64).data
        self.starts = np.ascontiguousarray(recording.starts, np.int64).data
        self.count = len(recording.starts)
        self.per_session = per_session

    def stream(self, session: int) -> int:
        """Return the key of the session's own random numbers."""
        return self.stream_of(self.seed, session)

    def find(self, session: int, shoe: int) -> int:
        """Return where a session's shoe starts in `words`, or NO_SHOE if there is none. Both count from 1."""
        index = (session - 1) * self.per_session + shoe - 1
        return self.starts[index] if index < self.count and shoe <= self.per_session else NO_SHOE

    def whole(self, sessions: np.ndarray, numbers: np.ndarray, most_hands: int) -> WholeShoes:
        """Return these shoes of these sessions, each cut short at `most_hands`."""
        words = np.asarray(self.words)
        starts = np.asarray(self.starts)[(sessions - 1) * self.per_session + numbers - 1]
        sizes = 1 + np.minimum(words[starts], most_hands)
        ends = np.cumsum(sizes)
        return WholeShoes(words[np.repeat(starts + sizes - ends, sizes) + np.arange(ends[-1])], ends)
