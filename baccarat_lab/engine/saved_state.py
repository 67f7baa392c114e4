"""Save the contents of some objects, tell which have changed, and put those back in place."""

from __future__ import annotations

import operator
from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

LARGE = 1000  # items or bytes

Container = list[Any] | dict[Any, Any] | set[Any] | deque[Any] | bytearray
CONTAINERS = (list, dict, set, deque, bytearray)


@dataclass
class Saved:
    """A `Saved` is one saved thing, such as a global or the items of a list.

    `read` returns a shallow copy of it, and `write` puts such a copy back. `write` is None where nothing can.
    `key` is the same wherever the thing is saved, and `label` is its name in the author's code.
    """

    key: Hashable
    label: str
    read: Callable[[], Any]
    write: Callable[[Any], object] | None
    size: int = 1
    was: Any = None

    def put_back(self) -> None:
        if self.write is not None:
            self.write(self.was)
            self.was = self.read()


class SavedState:
    """A `SavedState` is a set of saved things.

    `size` counts their items, to which the cost of looking at them all is proportional.
    """

    def __init__(self) -> None:
        self.by_key: dict[Hashable, Saved] = {}
        self.size = 0
        self._small: list[Saved] = []
        self._large: list[Saved] = []

    def add(self, saved: Saved) -> None:
        if saved.key not in self.by_key:
            saved.was = saved.read()
            self.by_key[saved.key] = saved
            self.size += saved.size
            (self._large if saved.size > LARGE else self._small).append(saved)

    def add_container(self, label: str, container: Container) -> None:
        read, write = partial(contents_of, container), partial(_refill, container)
        self.add(Saved(id(container), label, read, write, 1 + len(container)))

    def changed(self, look: int = 0) -> list[Saved]:
        """Return what has changed. A caller that numbers its looks has each large thing read only at intervals."""
        due = [saved for saved in self._large if look % (saved.size // LARGE) == 0]
        return [saved for saved in (*self._small, *due) if differs(saved.read(), saved.was)]

    def put_back(self) -> None:
        for saved in self.changed():
            saved.put_back()


def contents_of(container: Container, most: int | None = None) -> list[object]:
    """Return a container's items as a flat list, in which each key of a dict is followed by its value."""
    if not isinstance(container, dict):
        return list(islice(container, most))
    flat: list[Any] = [None] * 2 * min(len(container), most or len(container))
    flat[::2] = islice(container, most)
    flat[1::2] = islice(container.values(), most)
    return flat


def _refill(container: Container, contents: list[Any]) -> None:
    container.clear()
    if isinstance(container, dict):
        for key, value in zip(contents[::2], contents[1::2], strict=True):
            container[key] = value
    elif isinstance(container, set):
        container.update(contents)
    else:
        container.extend(contents)


def differs(now: object, was: object) -> bool:
    try:
        return now is not was and operator.ne(now, was) is not False
    except Exception:  # an array has been put in another's place
        return True
