"""Hold what a layout reads from one file, sheet or table."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ..errors import DataError
from ..game import coup
from .limits import check_hands

WAGER = np.dtype([("side", np.uint8), ("stake", np.float64)])
_MOST_LISTED = 10


class NoHands(DataError):
    """Raised when a file, sheet or table holds nothing that looks like a hand."""


class Stamp(NamedTuple):
    """A `Stamp` is a hand with what its row says of it. What the row does not say is empty or 0."""

    coup: int
    shoe: str
    number: int
    time: str
    id: str


@dataclass
class Hands:
    """`Hands` holds coups, shoe after shoe, with each shoe's length and an account of how they were read."""

    coups: np.ndarray
    lengths: np.ndarray
    how: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)  # each hand whose cards break the rules
    wagers: np.ndarray | None = None  # the player's own bet on each hand
    is_marked: bool = True  # false if the hands are one shoe only because nothing divides them
    opening: list[Stamp] = field(default_factory=list)  # a table's first hands
    closing: list[Stamp] = field(default_factory=list)  # and its last

    @property
    def digest(self) -> int:
        return hash((self.coups.astype(np.int64).tobytes(), self.lengths.astype(np.int64).tobytes()))

    def reverse(self, within_shoes: bool) -> None:
        """Put the last shoe first, and with `within_shoes` the last hand too."""
        shoes = [self.coups[::-1]] if within_shoes else np.split(self.coups, np.cumsum(self.lengths)[:-1])[::-1]
        self.coups, self.lengths = np.concatenate(shoes), self.lengths[::-1]


def hands_in(source: str, shoes: Iterable[bytes | bytearray], how: list[str], notes: list[str]) -> Hands:
    """Return the hands of shoes of which only the winners are known, a byte each."""
    winners = bytearray()
    lengths = []
    for shoe in filter(None, shoes):
        winners += shoe
        lengths.append(len(shoe))
        check_hands(source, len(winners))
    if not winners:
        raise NoHands(f"{source} holds no hands.", "Write a shoe a line, such as BPBBT.", about=source)
    coups = coup.all_without_cards(np.frombuffer(winners, np.uint8).astype(np.int16))
    return Hands(coups, np.array(lengths), how, notes)


def listed(numbers: Sequence[int] | np.ndarray) -> str:
    return ", ".join(map(str, numbers[:_MOST_LISTED])) + (", ..." if len(numbers) > _MOST_LISTED else "")
