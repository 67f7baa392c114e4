"""Define a stand-in for a shoe's results, of which a state holds only the last few."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, NoReturn, SupportsIndex

from ...game.bets import Bet
from .detail import Detail, Kept

_CHANGING = ("append", "clear", "extend", "insert", "pop", "remove", "reverse", "sort")


class Window(NamedTuple):
    length: int  # up to the cap
    last: tuple[Bet, ...]


EMPTY = Window(0, ())


def _as_a_list(operation: Callable[..., object]) -> Callable[..., object]:
    return lambda self, *others: operation(self[:], *(o[:] if type(o) is Recent else o for o in others))


class Recent:
    """A `Recent` behaves as the list of results does.

    At the cap the true length is unknown, so each use of it is counted.
    """

    def __init__(self, detail: Detail, kept: Kept) -> None:
        self.detail = detail
        self.kept = kept
        self.show(EMPTY)

    def show(self, window: Window) -> None:
        self.length, self.last = window
        self.open_ended = self.length >= self.kept.cap
        self.length_reads = 0

    def after(self, window: Window, winner: Bet) -> Window:
        depth = self.kept.depth
        return Window(min(window.length + 1, self.kept.cap), (*window.last, winner)[-depth:] if depth else ())

    def __len__(self) -> int:
        self.length_reads += self.open_ended
        return self.length

    def __bool__(self) -> bool:
        if not self.kept.cap:
            self.detail.widen(self.kept, cap=1)
        return self.length > 0

    def __getitem__(self, index: SupportsIndex | slice) -> Bet | list[Bet]:
        if isinstance(index, slice):
            return self._slice(index)
        at = operator.index(index)
        return self._from_the_end(-at if at < 0 else len(self) - at)

    def __iter__(self) -> Iterator[Bet]:
        return (self._from_the_end(back) for back in range(len(self), 0, -1))

    def __reversed__(self) -> Iterator[Bet]:
        """Yield the latest results first, reading only as far back as the caller goes."""
        back = 1
        while self._reaches(back):
            yield self._from_the_end(back)
            back += 1

    def __getattr__(self, name: str) -> object:
        if name in _CHANGING:
            self._refuse_change()
        if not hasattr(list, name) or name.startswith("__"):
            raise AttributeError(f"'list' object has no attribute {name!r}")
        return getattr(self[:], name)

    def _reaches(self, back: int) -> bool:
        """Return whether there are this many results."""
        if back > self.length and self.open_ended:
            self.detail.widen(self.kept, depth=back)
        return back <= self.length

    def _from_the_end(self, back: int) -> Bet:
        if back < 1 or not self._reaches(back):
            raise IndexError("list index out of range")
        if back > len(self.last):
            self.detail.widen(self.kept, depth=back)
        return self.last[-back]

    def _slice(self, bounds: slice) -> list[Bet]:
        """Return a slice. One that counts only from the end, as `[-3:]` does, needs no length."""
        counts_back = bounds.start is not None and bounds.start < 0 and (bounds.stop is None or bounds.stop < 0)
        if counts_back and (bounds.step is None or bounds.step > 0):
            length = -bounds.start if self._reaches(-bounds.start) else self.length
        else:
            length = len(self)
        return [self._from_the_end(length - at) for at in range(length)[bounds]]

    def _refuse_change(self, *_: object) -> NoReturn:
        self.detail.refuse("it changes the table's own list")

    def __reduce_ex__(self, protocol: SupportsIndex) -> NoReturn:
        self.detail.refuse("it keeps the table's own list")

    __class__ = property(lambda self: list)  # for isinstance
    __hash__ = None  # type: ignore[assignment]
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse_change
    __eq__ = _as_a_list(operator.eq)  # type: ignore[assignment]
    __lt__ = _as_a_list(operator.lt)
    __le__ = _as_a_list(operator.le)
    __gt__ = _as_a_list(operator.gt)
    __ge__ = _as_a_list(operator.ge)
    __add__ = _as_a_list(operator.add)
    __radd__ = _as_a_list(lambda ours, other: other + ours)
    __mul__ = __rmul__ = _as_a_list(operator.mul)
    __copy__ = __deepcopy__ = _as_a_list(lambda ours, *_: ours)
    __repr__ = _as_a_list(repr)  # type: ignore[assignment]


Sequence.register(Recent)  # for match
