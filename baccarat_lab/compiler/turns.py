"""Generate the entry of a program, which plays several cells in turn.

One call for them all lets go of the GIL once. With a call for each, the threads of a sweep mostly wait for each other.
"""

from __future__ import annotations

from functools import cache

from ..codegen.ir import WORD, Function, Variable

ENTRY, ARGUMENTS = "play_in_turn", 6
# The words of a turn: the address of the cell's image, its column, its first session, and what the loop returned.
IMAGE, COLUMN, FIRST, GAVE_UP = WORDS = range(4)


@cache
def entry_for(loop: str) -> str:
    """Return a function that takes turns until the session `loop` gives one up, and returns how many it began."""
    code = Function(ENTRY, ARGUMENTS)
    address, count, shoes, ledger, heap, last = code.arguments
    turns = code.array_at(address, WORD)
    begun, gave_up = (Variable(code.constant(WORD, 0)) for _ in range(2))
    with code.as_long_as(lambda: (begun.value < count) & (gave_up.value < 1)):
        turn = turns.start_at(begun.value * len(WORDS))
        turn[GAVE_UP] = gave_up.value = code.call(
            loop, turn[IMAGE], shoes, ledger, heap, turn[COLUMN], turn[FIRST], last
        )
        begun.value += 1
    return code.returning(begun.value)
