"""Write the dealer's functions as LLVM IR."""

from __future__ import annotations

from ..codegen.ir import GOLDEN, WORD, Function, Variable
from .playing import play_from_every_card, write_fresh_hands, write_shoe
from .shuffling import key_of, mix, shuffle
from .workspace import LAYOUT, MOST_CARDS_A_HAND
from .workspace_view import WorkspaceView

_MOST_BURNT = 12
_FLOAT_BITS = 53


def module() -> str:
    return "\n".join([_deal(), _deal_each(), _fill(), _stream(), _random_bits()])


def _deal() -> str:
    """Return the IR of `deal`, which writes one shoe at an address and returns its number of hands."""
    code = Function("deal", 4)
    workspace, session, number, address = code.arguments
    space, shoe = WorkspaceView(workspace), code.array_at(address, WORD)
    reshuffled, most_hands = space.setting("reshuffled"), space.setting("most_hands")
    in_hands = most_hands * MOST_CARDS_A_HAND
    cards = (reshuffled > 0).choose(in_hands, space.setting("cards").smaller_unsigned(in_hands + _MOST_BURNT))
    shuffle(space, key_of(space.setting("seed"), session, number), cards)
    play_from_every_card(space, cards)
    hands = Variable(most_hands)
    with code.only_if(reshuffled > 0):
        write_fresh_hands(space, shoe, most_hands)
    with code.only_if(reshuffled < 1):
        hands.value = write_shoe(space, shoe, cards, most_hands)
    return code.returning(hands.value)


def _deal_each() -> str:
    """Return the IR of `deal_each`, which writes `count` shoes end to end, and returns the number of words.

    Each has three words at `wanted`: its session, its number, and one that is set to where the shoe ends.
    """
    code = Function("deal_each", 4)
    workspace, wanted, count, address = code.arguments
    words = Variable(code.constant(WORD, 0))
    with code.counting(count * 3, 3) as at:
        shoe = code.array_at(wanted, WORD).start_at(at)
        words.value += code.call("deal", workspace, shoe[0], shoe[1], address + words.value * 8) + 1
        shoe[2] = words.value
    return code.returning(words.value)


def _fill() -> str:
    """Return the IR of `fill`, which deals shoes of given lengths and returns the number of seeded shoes used.

    Among `size` words, each header says how many hands are to follow it. They are the first hands of a new shoe, and no
    more are dealt. A length that one shoe cannot fill carries on into the next.
    """
    code = Function("fill", 4)
    workspace, session, address, size = code.arguments
    space, words = WorkspaceView(workspace), code.array_at(address, WORD)
    assert LAYOUT.fields is not None
    spare = workspace + LAYOUT.fields["spare"][1]
    most_hands = space.setting("most_hands")
    at, shoes = Variable(code.constant(WORD, 0)), Variable(code.constant(WORD, 0))
    with code.as_long_as(lambda: at.value < size):
        wanted = Variable(words[at.value])
        at.value += 1
        with code.as_long_as(lambda: wanted.value > 0):
            shoes.value += 1
            space["most_hands"][0] = most_hands.smaller_unsigned(wanted.value)
            dealt = code.call("deal", workspace, session, shoes.value, spare)
            with code.counting(dealt) as hand:
                words[at.value + hand] = space["spare"][hand + 1]
            at.value += dealt
            wanted.value -= dealt
    space["most_hands"][0] = most_hands
    return code.returning(shoes.value)


def _stream() -> str:
    """Return the IR of `stream`, which gives the key of a session's own random numbers."""
    code = Function("stream", 2)
    seed, session = code.arguments
    return code.returning(key_of(seed, session, code.constant(WORD, 0)))


def _random_bits() -> str:
    """Return the IR of `random_bits`, which gives the 53 bits of one numbered draw from a stream."""
    code = Function("random_bits", 2)
    stream, draw = code.arguments
    return code.returning(mix(stream + draw * GOLDEN) >> WORD.bits - _FLOAT_BITS)
