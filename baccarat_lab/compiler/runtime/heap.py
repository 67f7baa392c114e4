"""The memory of lists, long text and objects."""

from __future__ import annotations

import numpy as np

from ...dialect import Shared, called, part, rare, unchecked
from ..words import INDEX, is_reference
from .intrinsics import move_words
from .memo import Memo

HALF = 1 << 22  # words; only those touched take real memory
FIXED = 2 * HALF  # from here on lies what never changes, which is never moved
SPARE = 1 << 12

# Whatever is on the heap is the index of these words. Its items begin START words later, and may fill its ROOM.
START, LENGTH, ROOM, MOVED_TO, HEAD = range(5)
NOT_MOVED = -1


def head_of(length: int, room: int) -> list[int]:
    return [HEAD, length, room, NOT_MOVED]


@part
class Heap:
    """Two halves. New things go on top of one, and those still in use are moved to the other when it has grown.

    `heads` and `items` are the same memory under two names, so that LLVM knows that writing an item changes no length.
    An `eager` heap moves everything at every chance, which is how the audit finds what the collector misses.
    """

    heads: Shared
    items: Shared

    def __init__(self, eager: bool = False) -> None:
        self.heads = self.items = np.empty(FIXED + HALF, np.int64).data
        self.memo = Memo()
        self.base = 0
        self.top = 0
        self.eager = eager
        self.tidy_at = -1 if eager else SPARE

    @unchecked
    def claim(self, size: int) -> int:
        at = self.top
        self.top = at + size
        if self.top > self.base + HALF:
            raise MemoryError
        return at

    @unchecked
    def new(self, length: int, room: int) -> int:
        at = self.claim(HEAD + room)
        self.heads[at + START] = HEAD
        self.heads[at + LENGTH] = length
        self.heads[at + ROOM] = room
        self.heads[at + MOVED_TO] = NOT_MOVED
        return at

    # Objects and tuples, which never grow

    @unchecked
    def field(self, at: int, position: int) -> int:
        return self.items[at + HEAD + position]

    @unchecked
    def set_field(self, at: int, position: int, word: int) -> None:
        self.items[at + HEAD + position] = word

    # Lists

    @unchecked
    def length(self, at: int) -> int:
        return self.heads[at + LENGTH]

    @unchecked
    def start(self, at: int) -> int:
        return at + self.heads[at + START]

    @unchecked
    def place(self, at: int, index: int) -> int:
        """Where an item is."""
        length = self.heads[at + LENGTH]
        found = index + length if index < 0 else index
        if found < 0 or found >= length:
            raise IndexError
        return at + self.heads[at + START] + found

    def get(self, at: int, index: int) -> int:
        return self.items[self.place(at, index)]

    @unchecked
    def get_inside(self, at: int, position: int) -> int:
        return self.items[at + self.heads[at + START] + position]

    def put(self, at: int, index: int, word: int) -> None:
        self.items[self.place(at, index)] = word

    @unchecked
    def append(self, at: int, word: int) -> None:
        length = self.heads[at + LENGTH]
        if length == self.heads[at + ROOM]:
            self.grow(at, length)
        self.items[at + self.heads[at + START] + length] = word
        self.heads[at + LENGTH] = length + 1

    @unchecked
    def append_if(self, at: int, word: int, count: int) -> None:
        """`count` is 0 or 1. The word is written either way, so no branch follows it."""
        self.append(at, word)
        self.heads[at + LENGTH] += count - 1

    @unchecked
    def extend(self, at: int, source: int, first: int, count: int) -> None:
        length = self.heads[at + LENGTH]
        if length + count > self.heads[at + ROOM]:
            self.grow(at, length + count)
        self.copy(self.start(source) + first, count, self.start(at) + length)
        self.heads[at + LENGTH] = length + count

    @called
    @rare
    @unchecked
    def grow(self, at: int, needed: int) -> None:
        room = 2 * needed + 16
        moved = self.claim(room)
        self.copy(self.start(at), self.heads[at + LENGTH], moved)
        self.heads[at + START] = moved - at
        self.heads[at + ROOM] = room

    def copy(self, start: int, count: int, target: int) -> None:
        move_words(self.items, start, self.items, target, count)

    @unchecked
    def delete(self, at: int, first: int, count: int) -> None:
        """Items that are known to be there."""
        start = self.start(at)
        length = self.heads[at + LENGTH] = self.heads[at + LENGTH] - count
        if first == 0:
            self.heads[at + START] += count
            self.heads[at + ROOM] -= count
        elif first < length:
            self.copy(start + first + count, length - first, start + first)

    @unchecked
    def bring_forward(self, at: int, position: int, to: int) -> None:
        start = self.start(at)
        word = self.items[start + position]
        self.copy(start + to, position - to, start + to + 1)
        self.items[start + to] = word

    @unchecked
    def shorten(self, at: int, length: int) -> None:
        self.heads[at + LENGTH] = length

    # Blocks from Python, each laid out as its size and then its words

    @unchecked
    def load_fixed(self, image: memoryview, start: int) -> None:
        move_words(image, start + 1, self.items, FIXED, image[start])

    @unchecked
    def load(self, image: memoryview, start: int) -> int:
        """Returns where it now begins."""
        size = image[start]
        at = self.claim(size)
        if size:
            move_words(image, start + 1, self.items, at, size)
            self.shift_all(at, size)
        return at

    @called
    @unchecked
    def shift_all(self, base: int, size: int) -> None:
        for at in range(base, base + size):
            if is_reference(self.items[at]):
                self.items[at] = self.shifted(self.items[at], base)

    @unchecked
    def shifted(self, word: int, base: int) -> int:
        """A word of a block that was loaded at `base`."""
        return word + base if is_reference(word) and word & INDEX < FIXED else word

    @unchecked
    def load_answer(self, found: int) -> int:
        words = self.memo.words
        return self.shifted(words[found], self.load(words, found + 1))

    # The collector

    def is_tidy(self) -> bool:
        return self.top <= self.tidy_at

    @unchecked
    def start_moving(self) -> None:
        self.base = self.top = HALF - self.base

    @called
    @unchecked
    def move(self, word: int) -> int:
        at = word & INDEX
        if not is_reference(word) or at >= FIXED:
            return word
        if self.heads[at + MOVED_TO] == NOT_MOVED:
            length = self.heads[at + LENGTH]
            moved = self.heads[at + MOVED_TO] = self.new(length, self.heads[at + ROOM])
            self.copy(self.start(at), length, moved + HEAD)
        return word - at + self.heads[at + MOVED_TO]

    @called
    @unchecked
    def finish_moving(self) -> None:
        """Move all that can be reached from what has been moved."""
        at = self.base
        while at < self.top:
            for place in range(at + HEAD, at + HEAD + self.heads[at + LENGTH]):
                if is_reference(self.items[place]):
                    self.items[place] = self.move(self.items[place])
            at += HEAD + self.heads[at + ROOM]
        used = self.top - self.base
        self.tidy_at = -1 if self.eager else self.top + min(2 * used + SPARE, (HALF - used) // 2)
