"""Remember what Python has answered, so that compiled code asks each question once."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol
from weakref import WeakValueDictionary

import numpy as np

from ...codegen.dialect import Shared, called, part, unchecked
from .intrinsics import hash_step

SIZE = 1 << 22  # words
SLOTS = 1 << 19
LONGEST = 1 << 17  # words in a question, and in an answer

# The memo's words are two counts, a hash table of the entries' positions, and then the entries.
# Each entry is the question's size, the question and the answer.
USED, COUNT, TABLE = range(3)
ENTRIES = TABLE + SLOTS
NO_ANSWER = 0


class CanAnswer(Protocol):
    """`CanAnswer` is what the memo needs of `answers.Answerer`."""

    def answer(self, question: Sequence[int]) -> list[int]: ...


ANSWERERS: WeakValueDictionary[int, CanAnswer] = WeakValueDictionary()  # by the token that opens their questions


@part
class Memo:
    """A `Memo` is a hash table of questions and answers. When it is full, all of them are forgotten.

    A question is built directly in the place where it would be kept.
    """

    words: Shared

    def __init__(self) -> None:
        words = np.zeros(SIZE, np.int64)
        self.words = words.data
        self.ask_python: Callable[[int], int] = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64)(partial(_ask, words))
        self.token = 0
        self.entry = 0
        self.size = 0
        self.hash = 0

    def open(self, token: int) -> None:
        self.token = token

    @unchecked
    def begin(self) -> None:
        self.entry = ENTRIES + self.words[USED]
        self.size = self.hash = 0
        self.add_to_question(self.token)

    @unchecked
    def add_to_question(self, word: int) -> None:
        if self.size == LONGEST:
            raise MemoryError
        self.size += 1
        self.words[self.entry + self.size] = word
        self.hash = hash_step(self.hash, word)

    @called
    @unchecked
    def find(self) -> int:
        """Return where the answer to the question just built is, asking Python if it is new.

        An answer is its word, followed by the block that this word may point into.
        """
        self.words[self.entry] = self.size
        slot = self.hash % SLOTS
        while known := self.words[TABLE + slot]:
            if self.is_asked_at(known):
                return known + 1 + self.size
            slot = (slot + 1) % SLOTS
        found = self.ask_python(slot)
        if found == NO_ANSWER:
            raise LookupError
        return found

    def word_at(self, found: int) -> int:
        return self.words[found]

    @unchecked
    def is_asked_at(self, known: int) -> bool:
        """Return whether the entry at `known` holds the question just built."""
        for at in range(self.size + 1):
            if self.words[known + at] != self.words[self.entry + at]:
                return False
        return True


def _ask(words: np.ndarray, slot: int) -> int:
    """Answer the question just built, store the answer, and return where it is. Compiled code calls back into this."""
    entry = ENTRIES + int(words[USED])
    found = entry + 1 + int(words[entry])
    token, *question = words[entry + 1 : found].tolist()
    try:
        answer = ANSWERERS[token].answer(question)
    except BaseException:  # the replay meets it again, and reports it
        return NO_ANSWER
    if len(answer) > LONGEST:
        return NO_ANSWER
    end = found + len(answer)
    words[found:end] = answer
    if end > SIZE - 3 * LONGEST or words[COUNT] >= SLOTS // 2:
        words[:ENTRIES] = 0
    else:
        words[TABLE + slot] = entry
        words[USED] = end - ENTRIES
        words[COUNT] += 1
    return found
