"""Generate the entry of a program, which plays several cells in turn.

One call for them all lets go of the GIL once. With a call for each, the threads of a sweep mostly wait for each other.
"""

from __future__ import annotations

from functools import cache

import numpy as np

from ..codegen.ir import WORD, Function, Variable

ENTRY, ARGUMENTS = "play_in_turn", 6
# The words of a turn: the address of the cell's image, its column, its first session, and what the loop returned.
IMAGE, COLUMN, FIRST, GAVE_UP, WORDS = range(5)


def turns_of(images: dict[int, int], first: int) -> np.ndarray:
    """Return a row of words for each column in `images`, which has the address of its image."""
    turns = np.zeros((len(images), WORDS), np.int64)
    turns[:, IMAGE], turns[:, COLUMN], turns[:, FIRST] = [*images.values()], [*images], first
    return turns


@cache
def entry_for(loop: str) -> str:
    """Return a function that calls `loop` for each turn, and returns how many it began.

    It stops after a turn in which the loop gave up, since Python must first replay that session.
    The loop is marked `noinline`, or LLVM could compile it twice.
    """
    code = Function(ENTRY, ARGUMENTS)
    address, count, shoes, ledger, heap, last = code.arguments
    turns = code.array_at(address, WORD)
    begun, gave_up = (Variable(code.constant(WORD, 0)) for _ in range(2))
    with code.as_long_as(lambda: (begun.value < count) & (gave_up.value < 1)):
        turn = turns.start_at(begun.value * WORDS)
        turn[GAVE_UP] = gave_up.value = code.call(
            loop, turn[IMAGE], shoes, ledger, heap, turn[COLUMN], turn[FIRST], last
        )
        begun.value += 1
    return code.returning(begun.value)
