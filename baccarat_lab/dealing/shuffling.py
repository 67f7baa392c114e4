"""Emit the dealer's first stages, from a seed to the cards in the order dealt.

Each shoe has its own SplitMix64 stream, keyed on the seed, the session and the shoe. Each half of a draw gives two
Fisher-Yates picks by Lemire's method, and the few halves that would bias them are drawn again.
"""

from __future__ import annotations

from ..codegen.ir import BYTE, GOLDEN, HALF, SHORT, WORD, IntType, Number, Variable
from .workspace import CARDS_A_DRAW, MOST_CARDS_A_HAND
from .workspace_view import WorkspaceView

_REDRAW_STEP = 1344  # how far along the stream a biased half looks next; the cards of every seed depend on it
_LOW_HALF = 2**HALF.bits - 1
_WORDS = IntType(WORD.bits, 8)
_DECK_PART = IntType(HALF.bits, 32)


def mix(word: Number) -> Number:
    """Emit SplitMix64's output function."""
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9
    word = (word ^ word >> 27) * 0x94D049BB133111EB
    return word ^ word >> 31


def key_of(seed: Number, session: Number, shoe: Number) -> Number:
    """Emit the key of one shoe's random stream."""
    return mix(mix(mix(seed + GOLDEN) + session * GOLDEN) + shoe * GOLDEN)


def shuffle(space: WorkspaceView, key: Number, cards: Number) -> None:
    """Emit code that leaves the shoe's first `cards` in `dealt`. They do not depend on how many are asked for."""
    code = space.code
    draws = (cards + (2 * CARDS_A_DRAW - 1) & -2 * CARDS_A_DRAW) >> 2
    _draw(space, key, draws)
    with code.only_if(_pick(space, draws)):
        _pick_again_where_biased(space, key, draws)
    with code.counting(space.setting("cards"), _DECK_PART.lanes) as at:
        space["deck"][at] = space["new_deck"].read(_DECK_PART, at)
    reshuffled = space.setting("reshuffled")
    with code.only_if(reshuffled > 0):
        _swap(space, cards, MOST_CARDS_A_HAND, puts_back=True)
    with code.only_if(reshuffled < 1):
        _swap(space, cards, WORD.bits // BYTE.bits, puts_back=False)


def _draw(space: WorkspaceView, key: Number, draws: Number) -> None:
    """Emit code that fills `draws` with random words."""
    code, lanes = space.code, _WORDS.lanes
    steps = code.vector(WORD.bits, [GOLDEN * (lane + 1) for lane in range(lanes)])
    counter = Variable(key.spread(lanes) + steps)
    with code.counting(draws, lanes) as at:
        space["draws"][at] = mix(counter.value)
        counter.value += GOLDEN * lanes


def _two_picks(space: WorkspaceView, bits: Number, at: Number, half: int) -> tuple[Number, Number]:
    """Emit two picks from 32 random bits. Return them packed in 32 bits, and a margin that is negative if biased."""
    left = space.row("left", half).read(bits.kind, at)
    first = (bits & _LOW_HALF) * (left & _LOW_HALF)
    second = (first & _LOW_HALF) * (left - 1 & _LOW_HALF)
    margin = (second & _LOW_HALF) - space.row("fair_from", half).read(bits.kind, at)
    return first >> HALF.bits | second >> HALF.bits << SHORT.bits, margin


def _pick(space: WorkspaceView, draws: Number) -> Number:
    """Emit code that fills `picks` with the position in the deck that each card comes from.

    Return whether any pick is biased, which happens in under 1% of shoes.
    """
    code = space.code
    margins = Variable(code.constant(_WORDS, 0))
    with code.counting(draws, _WORDS.lanes) as at:
        bits = space["draws"].read(_WORDS, at)
        low, low_margin = _two_picks(space, bits, at, 0)
        high, high_margin = _two_picks(space, bits >> HALF.bits, at, 1)
        card = at * CARDS_A_DRAW
        space["picks"][card] = (low | high << HALF.bits) + space["places"].read(_WORDS, card)
        margins.value |= low_margin | high_margin
    return (margins.value < 0).in_any_lane()


def _pick_again_where_biased(space: WorkspaceView, key: Number, draws: Number) -> None:
    with space.code.counting(draws) as at:
        for half in range(2):
            _pick_fairly(space, key, at, half)


def _pick_fairly(space: WorkspaceView, key: Number, at: Number, half: int) -> None:
    bits = Variable(space["draws"][at] >> HALF.bits * half)
    draw = Variable(at * 2 + half)
    with space.code.as_long_as(lambda: _two_picks(space, bits.value, at, half)[1] < 0):
        draw.value += _REDRAW_STEP
        bits.value = mix(key + draw.value * GOLDEN)
    picks, _ = _two_picks(space, bits.value, at, half)
    card = at * CARDS_A_DRAW + 2 * half
    space["picks"][card] = picks.resized(HALF.bits) + space["places"].read(HALF, card)


def _swap(space: WorkspaceView, cards: Number, at_once: int, puts_back: bool) -> None:
    """Emit the shuffle's swaps, `at_once` cards a round. With `puts_back`, each round deals from the whole deck.

    The cards gather in one word, since a store for each would double the time. The picks are read a round early, so
    that the processor knows in good time where each swap writes.
    """
    code, deck, picks = space.code, space["deck"], space["picks"]
    starts = range(0, at_once, CARDS_A_DRAW)
    coming = [Variable(picks.read(WORD, start)) for start in starts]
    with code.counting(cards, at_once) as at:
        held = [word.value for word in coming]
        for word, start in zip(coming, starts, strict=True):
            word.value = picks.read(WORD, at + (at_once + start))
        top = deck if puts_back else deck.start_at(at)
        dealt = code.constant(WORD, 0)
        for step in range(at_once):
            word_at, place = divmod(step, CARDS_A_DRAW)
            pick = held[word_at] >> SHORT.bits * place & 2**SHORT.bits - 1
            card = deck.read(HALF, pick)
            deck[pick] = top.read(HALF, step)
            if puts_back:
                top[step] = card
            dealt |= card.resized(WORD.bits) << BYTE.bits * step
        space["dealt"][at] = dealt
