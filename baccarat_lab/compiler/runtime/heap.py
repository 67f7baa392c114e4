"""Implement the heap, which holds lists, long text and objects, and its copying garbage collector."""

from __future__ import annotations

import numpy as np

from ...codegen.dialect import Shared, called, part, rare, unchecked, unrolled
from ..words import INDEX, is_reference
from .intrinsics import move_words
from .memo import Memo

HALF = 1 << 22  # words; only those touched take real memory
FIXED = 2 * HALF  # from here on lies what never changes, which is never moved
SPARE = 1 << 12
FEW_WORDS = 4  # `extend` is quickest with this much room to spare, and may read as many past the last object
_OFFSETS = tuple(range(FEW_WORDS))

# An object is the index of its header, which has these HEAD words. Its items begin START words on, and may fill ROOM.
START, LENGTH, ROOM, MOVED_TO, HEAD = range(5)
NOT_MOVED = -1


def head_of(length: int, room: int) -> list[int]:
    """Return the header words of a new heap object."""
    return [HEAD, length, room, NOT_MOVED]


@part
class Heap:
    """The heap has two halves. New objects go on top of one, and when it has grown, those in use move to the other.

    `heads` and `items` are the same memory under two names, so that LLVM knows that writing an item changes no length.
    An `eager` heap collects at every chance, which is how the audit finds what the collector misses.
    """

    heads: Shared
    items: Shared

    def __init__(self, eager: bool = False, half: int = HALF) -> None:
        """Make a heap whose halves hold `half` words each. Larger ones would overlap FIXED, so they come after it."""
        first = 0 if half == HALF else FIXED + HALF
        self.heads = self.items = np.empty(max(first + 2 * half, FIXED + HALF) + FEW_WORDS, np.int64).data
        self.memo = Memo()
        self.half = half
        self.sum_of_bases = first + (first + half)  # less one half's base, it gives the other's
        self.base = first
        self.top = first
        self.eager = eager
        self.collect_at = -1 if eager else first + SPARE

    @unchecked
    def claim(self, size: int) -> int:
        """Allocate `size` words, and return the index of the first."""
        at = self.top
        self.top = at + size
        if self.top > self.base + self.half:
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
        """Return where a list's item is, checking an index that may count from the end."""
        length = self.heads[at + LENGTH]
        found = index + length if index < 0 else index
        if found < 0 or found >= length:
            raise IndexError
        return at + self.heads[at + START] + found

    def get(self, at: int, index: int) -> int:
        return self.items[self.place(at, index)]

    @unchecked
    def get_inside(self, at: int, position: int) -> int:
        """Return the item at a position that is known to be in range."""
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
        """Append a word if `count` is 1, and not if it is 0. It is written either way, so this takes no branch."""
        self.append(at, word)
        self.heads[at + LENGTH] += count - 1

    @unchecked
    def put_next(self, at: int, length: int, word: int) -> None:
        """Write a word after the `length` items of a list that is being built, whose own length is set at the end."""
        if length == self.heads[at + ROOM]:
            self.heads[at + LENGTH] = length
            self.grow(at, length)
        self.items[at + self.heads[at + START] + length] = word

    @unchecked
    def extend(self, at: int, source: int, first: int, count: int) -> None:
        length = self.heads[at + LENGTH]
        if length + count > self.heads[at + ROOM]:
            self.grow(at, length + count)
        start, target = self.start(source) + first, self.start(at) + length
        if count <= FEW_WORDS <= self.heads[at + ROOM] - length:  # copying too many is quicker than a call or a loop
            for offset in unrolled(_OFFSETS):
                self.items[target + offset] = self.items[start + offset]
        else:
            self.copy(start, count, target)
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
        """Delete `count` items from position `first`, which are known to be in range."""
        start = self.start(at)
        length = self.heads[at + LENGTH] = self.heads[at + LENGTH] - count
        if first == 0:
            self.heads[at + START] += count
            self.heads[at + ROOM] -= count
        elif first < length:
            self.copy(start + first + count, length - first, start + first)

    @unchecked
    def bring_forward(self, at: int, position: int, to: int) -> None:
        """Move the item at `position` to the earlier position `to`, shifting those between."""
        start = self.start(at)
        word = self.items[start + position]
        self.copy(start + to, position - to, start + to + 1)
        self.items[start + to] = word

    @unchecked
    def set_length(self, at: int, length: int) -> None:
        self.heads[at + LENGTH] = length

    # Blocks from Python, each laid out as its size and then its words

    @unchecked
    def load_fixed(self, image: memoryview, start: int) -> None:
        move_words(image, start + 1, self.items, FIXED, image[start])

    @unchecked
    def load(self, image: memoryview, start: int) -> int:
        """Copy a block onto the heap, and return where it now begins."""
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
        """Relocate a word of a block that was loaded at `base`, if it is a reference into that block."""
        return word + base if is_reference(word) and word & INDEX < FIXED else word

    @unchecked
    def load_answer(self, found: int) -> int:
        """Copy an answer's block from the memo onto the heap, and return the answer's word."""
        words = self.memo.words
        return self.shifted(words[found], self.load(words, found + 1))

    # The collector

    def can_skip_collection(self) -> bool:
        return self.top <= self.collect_at

    @unchecked
    def start_collection(self) -> None:
        self.base = self.top = self.sum_of_bases - self.base

    @called
    @unchecked
    def move(self, word: int) -> int:
        """Copy what a word refers to into the new half, unless that is already done, and return the new word."""
        at = word & INDEX
        if not is_reference(word) or FIXED <= at < FIXED + HALF:
            return word
        if self.heads[at + MOVED_TO] == NOT_MOVED:
            length = self.heads[at + LENGTH]
            moved = self.heads[at + MOVED_TO] = self.new(length, self.heads[at + ROOM])
            self.copy(self.start(at), length, moved + HEAD)
        return word - at + self.heads[at + MOVED_TO]

    @called
    @unchecked
    def finish_collection(self) -> None:
        """Move all that can be reached from what has been moved."""
        at = self.base
        while at < self.top:
            for place in range(at + HEAD, at + HEAD + self.heads[at + LENGTH]):
                if is_reference(self.items[place]):
                    self.items[place] = self.move(self.items[place])
            at += HEAD + self.heads[at + ROOM]
        used = self.top - self.base
        self.collect_at = -1 if self.eager else self.top + min(2 * used + SPARE, (self.half - used) // 2)
