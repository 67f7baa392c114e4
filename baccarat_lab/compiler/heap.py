"""The memory of lists. These methods are never run: they are compiled into the loop, like the engine's."""

from __future__ import annotations

import numpy as np

HALF = 1 << 22  # words; only those touched take real memory
SPARE = 1 << 12

# A list is the index of these four words in `heads`. Its items are in `items`, and may grow to fill its ROOM.
START, LENGTH, ROOM, MOVED_TO = range(4)


class Heap:
    """Two halves. New lists go on top of one, and those still in use are moved to the other when it has grown.

    Heads and items are in separate arrays, so that LLVM knows that writing an item changes no length.
    """

    def __init__(self) -> None:
        self.heads = np.empty(2 * HALF, np.int64).data
        self.items = np.empty(2 * HALF, np.int64).data
        self.base = self.top = 0
        self.tidy_at = SPARE

    def claim(self, size: int) -> int:
        at = self.top
        self.top = at + size
        if self.top > self.base + HALF:
            raise MemoryError
        return at

    def new(self, room: int) -> int:
        at = self.claim(4 + room)
        self.heads[at + START] = at
        self.heads[at + LENGTH] = 0
        self.heads[at + ROOM] = room
        self.heads[at + MOVED_TO] = -1
        return at

    def length(self, at: int) -> int:
        return self.heads[at + LENGTH]

    def place(self, at: int, index: int) -> int:
        """Where an item is."""
        length = self.heads[at + LENGTH]
        found = index + length if index < 0 else index
        if found < 0 or found >= length:
            raise IndexError
        return self.heads[at + START] + found

    def get(self, at: int, index: int) -> int:
        return self.items[self.place(at, index)]

    def put(self, at: int, index: int, bits: int) -> None:
        self.items[self.place(at, index)] = bits

    def append(self, at: int, bits: int) -> None:
        start, length = self.heads[at + START], self.heads[at + LENGTH]
        if length == self.heads[at + ROOM]:
            room = self.heads[at + ROOM] = 2 * length + 64
            moved = self.heads[at + START] = self.claim(room)
            self.copy(start, length, moved)
            start = moved
        self.items[start + length] = bits
        self.heads[at + LENGTH] = length + 1

    def copy(self, start: int, count: int, target: int) -> None:
        for step in range(count):
            self.items[target + step] = self.items[start + step]

    def delete(self, at: int, index: int) -> None:
        found, start = self.place(at, index), self.heads[at + START]
        self.heads[at + LENGTH] -= 1
        if found == start:
            self.heads[at + START] += 1
            self.heads[at + ROOM] -= 1
        else:
            self.copy(found + 1, start + self.heads[at + LENGTH] - found, found)

    def clear(self, at: int) -> None:
        self.heads[at + LENGTH] = 0

    def unpack(self, image: memoryview, start: int) -> int:
        """A new list from one laid out as its length and then its items."""
        length = image[start]
        at = self.new(length + 8)
        for index in range(length):
            self.items[at + index] = image[start + 1 + index]
        self.heads[at + LENGTH] = length
        return at

    def start_moving(self) -> None:
        self.base = self.top = HALF - self.base

    def move(self, at: int) -> int:
        if self.heads[at + MOVED_TO] < 0:
            moved = self.heads[at + MOVED_TO] = self.new(self.heads[at + ROOM])
            length = self.heads[moved + LENGTH] = self.heads[at + LENGTH]
            self.copy(self.heads[at + START], length, moved)
        return self.heads[at + MOVED_TO]

    def finish_moving(self) -> None:
        self.tidy_at = self.top + 2 * (self.top - self.base) + SPARE
