"""Serve the engine shoes that are dealt from a seed."""

from __future__ import annotations

import ctypes

import numpy as np

from ..codegen.dialect import Shared, part, unchecked
from ..engine.shoes import Dealing, WholeShoes, hands_in
from .dealer import dealer
from .workspace import new_workspace

_NOT_KEPT = -1


@part
class DealtShoes:
    """Each shoe is dealt when it is first asked for, and kept for the next strategy while the `pool` has room.

    The pool opens with a link to each session's first shoe, then a spare place for a shoe that is not kept. Each kept
    shoe follows a word that links to the session's next one.
    """

    words: Shared
    used: Shared

    def __init__(
        self, seed: int, dealing: Dealing, most_hands: int, sessions: range, pool: np.ndarray | None = None
    ) -> None:
        most_hands = min(most_hands, dealing.most_hands)
        self.seed = seed
        self.deal = dealer().deal
        self.stream_of = dealer().stream
        self._workspace = new_workspace(seed, dealing, most_hands)
        self.workspace = self._workspace.ctypes.data
        self.first = sessions.start
        self.spare = len(sessions) + 1
        self.room = most_hands + 2
        words = np.empty(self.spare + self.room, np.int64) if pool is None else pool
        words[: len(sessions)] = 0
        self.words = words.data
        self.size = len(words)
        self.address = ctypes.addressof(ctypes.c_int64.from_buffer(self.words))
        self.used = np.array([self.spare + self.room], np.int64).data
        self.link = 0

    def stream(self, session: int) -> int:
        """Return the key of the session's own random numbers."""
        return self.stream_of(self.seed, session)

    @unchecked
    def find(self, session: int, shoe: int) -> int:
        """Return where a shoe starts in `words`, dealing it if need be. A session must ask for its shoes in order."""
        link = session - self.first if shoe == 1 else self.link
        at = 0 if link == _NOT_KEPT else self.words[link]
        if at == 0:
            keep = link != _NOT_KEPT and self.used[0] + self.room <= self.size
            at = self.used[0] + 1 if keep else self.spare
            self.deal(self.workspace, session, shoe, self.address + 8 * at)
            if keep:
                self.words[link] = at
                self.words[at - 1] = 0
                self.used[0] = at + 1 + hands_in(self.words[at])
        self.link = _NOT_KEPT if at == self.spare else at - 1
        return at


def deal_whole(seed: int, dealing: Dealing, sessions: np.ndarray, numbers: np.ndarray) -> WholeShoes:
    """Deal these shoes of these sessions, each to its end."""
    workspace = new_workspace(seed, dealing, dealing.most_hands)
    wanted = np.stack([sessions, numbers, np.zeros_like(numbers)], axis=1)
    words = np.empty(len(wanted) * (dealing.most_hands + 2), np.int64)  # the `room` that `DealtShoes` gives a shoe
    size = dealer().deal_each(workspace.ctypes.data, wanted.ctypes.data, len(wanted), words.ctypes.data)
    return WholeShoes(words[:size], wanted[:, 2])
