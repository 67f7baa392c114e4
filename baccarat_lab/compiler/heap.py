"""The memory of lists. These methods are never run: they are compiled into the loop, like the engine's."""

from __future__ import annotations

import numpy as np

HALF = 1 << 22  # words; only those touched take real memory
SPARE = 1 << 12

# A list is the index of these four words. Its items lie between START and END, and may grow up to LIMIT.
START, END, LIMIT, MOVED_TO = range(4)


class Heap:
    """Two halves. New lists go on top of one, and those still in use are moved to the other when it has grown."""

    def __init__(self) -> None:
        self.words = np.empty(2 * HALF, np.int64).data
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
        self.words[at + START] = self.words[at + END] = at + 4
        self.words[at + LIMIT] = at + 4 + room
        self.words[at + MOVED_TO] = -1
        return at

    def length(self, at: int) -> int:
        return self.words[at + END] - self.words[at + START]

    def place(self, at: int, index: int) -> int:
        """Where an item is."""
        start, end = self.words[at + START], self.words[at + END]
        found = (end if index < 0 else start) + index
        if found < start or found >= end:
            raise IndexError
        return found

    def get(self, at: int, index: int) -> int:
        return self.words[self.place(at, index)]

    def put(self, at: int, index: int, bits: int) -> None:
        self.words[self.place(at, index)] = bits

    def append(self, at: int, bits: int) -> None:
        end = self.words[at + END]
        if end == self.words[at + LIMIT]:
            start = self.words[at + START]
            room = 2 * (end - start) + 64
            moved = self.claim(room)
            end = self.copy(start, end, moved)
            self.words[at + START] = moved
            self.words[at + LIMIT] = moved + room
        self.words[end] = bits
        self.words[at + END] = end + 1

    def copy(self, start: int, end: int, target: int) -> int:
        while start < end:
            self.words[target] = self.words[start]
            start += 1
            target += 1
        return target

    def delete(self, at: int, index: int) -> None:
        found = self.place(at, index)
        if found == self.words[at + START]:
            self.words[at + START] = found + 1
        else:
            self.words[at + END] = self.copy(found + 1, self.words[at + END], found)

    def clear(self, at: int) -> None:
        self.words[at + END] = self.words[at + START]

    def unpack(self, image: memoryview, start: int) -> int:
        """A new list from one laid out as its length and then its items."""
        length = image[start]
        at = self.new(length + 8)
        for index in range(length):
            self.words[at + 4 + index] = image[start + 1 + index]
        self.words[at + END] = at + 4 + length
        return at

    def start_moving(self) -> None:
        self.base = self.top = HALF - self.base

    def move(self, at: int) -> int:
        if self.words[at + MOVED_TO] < 0:
            start = self.words[at + START]
            moved = self.new(self.words[at + LIMIT] - start)
            self.words[moved + END] = self.copy(start, self.words[at + END], moved + 4)
            self.words[at + MOVED_TO] = moved
        return self.words[at + MOVED_TO]

    def finish_moving(self) -> None:
        self.tidy_at = self.top + 2 * (self.top - self.base) + SPARE
