"""Where a session's hands come from.

A shoe is a run of `words`: a header (its number of hands, and above that the burn card shown), then one coup a hand.
"""

from __future__ import annotations

import ctypes
from collections.abc import Callable
from typing import NamedTuple, Protocol

import numpy as np

from ..game.cards import DECK
from ..game.drawing import BANKER_DRAWS_UP_TO, HANDS_PER_FRESH_SHOE

BURN_AT = 40
HAND_COUNT = (1 << BURN_AT) - 1

# The dealer's workspace: these settings as words, then arrays that are PLANE bytes apart.
SEED, CARDS, CUT_CARD, RESHUFFLED, MOST_HANDS = range(5)
PLANE = 1344
RULE, ORDERED, LEFT, FAIR_FROM, SCRATCH = range(PLANE, 6 * PLANE, PLANE)
WORKSPACE = SCRATCH + 8 * PLANE


class Dealing(NamedTuple):
    """The settings that decide the cards, with the seed."""

    decks: int
    reshuffled: bool
    cut_card: int

    @property
    def most_hands(self) -> int:
        """No shoe holds more."""
        return HANDS_PER_FRESH_SHOE if self.reshuffled else (52 * self.decks - self.cut_card) // 4 + 2

    @property
    def usual_hands(self) -> float:
        return HANDS_PER_FRESH_SHOE if self.reshuffled else max(1, (52 * self.decks - self.cut_card - 8) / 4.94 + 1.5)


class Shoes(Protocol):
    words: memoryview

    def find(self, session: int, shoe: int) -> int:
        """Where that shoe starts in `words`, or -1 if there is none. A session's shoes are asked for in order."""

    def stream(self, session: int) -> int:
        """The key of the session's `table.random()`."""


class _Seeded:
    def __init__(self, seed: int) -> None:
        from .dealer import kernels

        self.seed = seed
        self.deal: Callable[[int, int, int, int], int] = kernels().deal
        self.stream_of: Callable[[int, int], int] = kernels().stream

    def stream(self, session: int) -> int:
        return self.stream_of(self.seed, session)


class DealtShoes(_Seeded):
    """Seeded shoes, dealt when first asked for. They are kept for the next strategy while the `pool` has room."""

    def __init__(
        self, seed: int, dealing: Dealing, most_hands: int, sessions: range, pool: np.ndarray | None = None
    ) -> None:
        super().__init__(seed)
        most_hands = min(most_hands, dealing.most_hands)
        self._workspace = _workspace(seed, dealing, most_hands)
        self.workspace = self._workspace.ctypes.data
        # Each kept shoe follows a word that links to the session's next one. The pool opens with each session's first
        # link, then one shoe's room for those that are not kept.
        self.first, self.spare, self.room = sessions.start, len(sessions) + 1, most_hands + 2
        words = np.empty(self.spare + self.room, np.int64) if pool is None else pool
        words[: len(sessions)] = 0
        self.words, self.size = words.data, len(words)
        self.address = ctypes.addressof(ctypes.c_int64.from_buffer(self.words))
        self.used = np.array([self.spare + self.room], np.int64).data
        self.link = 0

    def find(self, session: int, shoe: int) -> int:
        link = session - self.first if shoe == 1 else self.link
        at = self.words[link] if link >= 0 else 0
        if at == 0:
            keep = link >= 0 and self.used[0] + self.room <= self.size
            at = self.used[0] + 1 if keep else self.spare
            self.deal(self.workspace, session, shoe, self.address + 8 * at)
            if keep:
                self.words[link] = at
                self.words[at - 1] = 0
                self.used[0] = at + 1 + (self.words[at] & HAND_COUNT)
        self.link = -1 if at == self.spare else at - 1
        return at


def _workspace(seed: int, dealing: Dealing, most_hands: int) -> np.ndarray:
    space, cards, lanes = np.zeros(WORKSPACE, np.uint8), 52 * dealing.decks, np.arange(PLANE // 4)
    space.view(np.int64)[:5] = seed, cards, dealing.cut_card, dealing.reshuffled, most_hands
    space[RULE : RULE + 10] = BANKER_DRAWS_UP_TO
    space[ORDERED : ORDERED + cards] = np.tile(DECK, dealing.decks)
    left = np.maximum(cards - 2 * (lanes % 3 if dealing.reshuffled else lanes), 2)  # cards to pick from, by lane
    space[LEFT : LEFT + PLANE].view(np.uint32)[:] = left
    space[FAIR_FROM : FAIR_FROM + PLANE].view(np.uint32)[:] = 2**32 % (left * (left - 1))
    return space


class Recording(NamedTuple):
    """Shoes that were written down, laid out as `words`, with where each starts."""

    words: np.ndarray
    starts: np.ndarray

    @classmethod
    def of(cls, coups: np.ndarray, lengths: np.ndarray) -> Recording:
        before = np.cumsum(lengths) - lengths
        return cls(np.insert(coups.astype(np.int64), before, lengths), before + np.arange(len(lengths)))

    @property
    def lengths(self) -> np.ndarray:
        return np.asarray(self.words[self.starts])


class RecordedShoes(_Seeded):
    """A recording's shoes in order, `per_session` to a session."""

    def __init__(self, seed: int, recording: Recording, per_session: int) -> None:
        super().__init__(seed)
        self.words = np.ascontiguousarray(recording.words, np.int64).data
        self.starts = np.ascontiguousarray(recording.starts, np.int64).data
        self.count = len(recording.starts)
        self.per_session = per_session

    def find(self, session: int, shoe: int) -> int:
        index = (session - 1) * self.per_session + shoe - 1
        return self.starts[index] if index < self.count and shoe <= self.per_session else -1
