"""Implement what dicts and sets share: keys in insertion order, and a hash index of them."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import Generic, TypeVar

from ...codegen.dialect import called, unchecked
from .intrinsics import bit_length, hash_of, hash_step, step_iterator, storage
from .sequences import same

K = TypeVar("K")

FEW = 8  # up to this many keys are tried in turn
FIRST_ROOM = 4
ABSENT = -1
_FEWEST_SLOTS = 64
_HASH_BITS = 63  # since `hash_step` is never negative


class Keyed(Generic[K]):
    """`Keyed` searches a few keys in turn, and more through a hash table with linear probing.

    A slot holds a key's position plus 1. Only the first `_indexed` keys have one, until a search needs the rest.
    """

    def __init__(self) -> None:
        self._keys: list[K] = storage(FIRST_ROOM)
        self._slots: list[int] = storage(0)
        self._indexed = 0
        self._version = 0

    @staticmethod
    def keys_of(thing: Collection[object]) -> dict[str, object]:
        """Return the fields that stand for a Python collection's keys. This runs in Python, before play.

        There are slots enough for all the keys, since an object that never changes must never grow.
        """
        slots = 0 if len(thing) <= FEW else max(_FEWEST_SLOTS, 2 << len(thing).bit_length())
        return {"_keys": list(thing), "_slots": [0] * slots, "_indexed": 0, "_version": 0}

    def __len__(self) -> int:
        return len(self._keys)

    def __contains__(self, key: object) -> bool:
        return self._find(key) != ABSENT

    @unchecked
    def _find(self, key: object) -> int:
        """Return the position of a key, or ABSENT."""
        keys = self._keys
        if len(keys) > FEW:
            return self._search(key)
        if not isinstance(key, str):  # hashing long text takes a loop
            hash_of(key)  # refuses an unhashable key
        for at, other in enumerate(keys):
            if same(other, key):
                return at
        return ABSENT

    @called
    @unchecked
    def _search(self, key: object) -> int:
        if self._indexed < len(self._keys):
            self._index()
        slots = self._slots
        slot = _first_slot(key, slots)
        while taken := slots[slot]:
            if same(self._keys[taken - 1], key):
                return taken - 1
            slot = (slot + 1) & (len(slots) - 1)
        return ABSENT

    @called
    def _index(self) -> None:
        """Add the keys that have no slot to the hash table, rebuilding it if it is stale or too small."""
        keys, slots = self._keys, self._slots
        if not self._indexed or len(slots) < 2 * len(keys):
            size = max(len(slots), _FEWEST_SLOTS)
            while size < 2 * len(keys):
                size *= 2
            slots.clear()
            for _ in range(size):
                slots.append(0)
            self._indexed = 0
        for at in range(self._indexed, len(keys)):
            slot = _first_slot(keys[at], slots)
            while slots[slot]:
                slot = (slot + 1) & (len(slots) - 1)
            slots[slot] = at + 1
        self._indexed = len(keys)

    def _add_key(self, key: K) -> None:
        self._keys.append(key)
        self._version += 1

    def _delete_key(self, at: int) -> None:
        del self._keys[at]
        self._indexed = 0
        self._version += 1

    def _clear_keys(self) -> None:
        self._keys.clear()
        self._indexed = 0
        self._version += 1

    def _positions(self, backwards: bool) -> Iterator[int]:
        """Return an iterator of the keys' positions.

        It replays if keys are added or removed meanwhile, since Python then raises, or does what depends on its table.
        """
        version = self._version
        at = len(self._keys) if backwards else -1

        def more() -> bool:
            nonlocal at
            if self._version != version:
                raise RuntimeError
            at += -1 if backwards else 1
            return 0 <= at < len(self._keys)

        return step_iterator(more, lambda: at)


@unchecked
def _first_slot(key: object, slots: list[int]) -> int:
    """Return the top bits of a hash, which are the best mixed. The number of slots is a power of two."""
    return hash_step(hash_of(key), 0) >> (_HASH_BITS - bit_length(len(slots) - 1))
