"""Shuffles and deals, compiled with numba.

Each shoe has its own SplitMix64 stream, keyed on the seed, the session and the shoe. One word of it gives six
Fisher-Yates swaps, and the few words that would bias them are rejected.
"""

from __future__ import annotations

from functools import cache
from typing import Any, NamedTuple

import numba
from llvmlite import ir
from numba import int64, uint8, uint64
from numba.extending import intrinsic

from ..compiler import native
from ..game import coup, drawing
from . import shoes
from .shoes import (
    BURN_AT,
    CARDS,
    CUT_CARD,
    DEALT,
    KEY_HIGH,
    KEY_LOW,
    LENGTHS,
    MOST_HANDS,
    ORDERED,
    RESHUFFLED,
    RULE,
    SEED,
    SHUFFLED,
)

GOLDEN = 0x9E3779B97F4A7C15
_inline: Any = numba.njit(forceinline=True, error_model="numpy", _nrt=False, no_cpython_wrapper=True)
_intrinsic: Any = intrinsic


@_intrinsic
def _pointer(context: Any, address: Any, item: Any) -> Any:
    kind = numba.types.CPointer(item.instance_type)
    return kind(int64, item), lambda context, builder, _, args: builder.inttoptr(args[0], context.get_value_type(kind))


@_intrinsic
def _high_product(context: Any, left: Any, right: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        wide = ir.IntType(128)
        product = builder.mul(builder.zext(args[0], wide), builder.zext(args[1], wide))
        return builder.trunc(builder.lshr(product, wide(64)), ir.IntType(64))

    return uint64(uint64, uint64), emit


@_intrinsic
def _eight_bytes(context: Any, address: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(builder.inttoptr(args[0], ir.IntType(64).as_pointer()), align=1)

    return int64(int64), emit


@_inline
def _mix(word: Any) -> Any:
    word = (word ^ word >> uint64(30)) * uint64(0xBF58476D1CE4E5B9)
    word = (word ^ word >> uint64(27)) * uint64(0x94D049BB133111EB)
    return word ^ word >> uint64(31)


@_inline
def _key(seed: int, session: int, shoe: int) -> Any:
    key = _mix(uint64(seed) + uint64(GOLDEN))
    return _mix(_mix(key + uint64(session) * uint64(GOLDEN)) + uint64(shoe) * uint64(GOLDEN))


@_inline
def _shuffle_six(cards: Any, at: int, total: int, state: Any) -> Any:
    """Fill six places from `at` with cards drawn from there on. Returns the stream's new state."""
    left = total - at
    ways = uint64(left * (left - 1) * (left - 2) * (left - 3) * (left - 4) * (left - 5))
    while True:
        state += uint64(GOLDEN)
        word = _mix(state)
        if word * ways >= ways or word * ways >= (uint64(0) - ways) % ways:
            break
    for step in range(6):
        other = at + step + int64(_high_product(word, uint64(left - step)))
        word *= uint64(left - step)
        cards[at + step], cards[other] = cards[other], cards[at + step]
    return state


@_inline
def _points(card: Any) -> Any:
    rank = uint8(card & uint8(15))
    return rank if rank < uint8(10) else uint8(0)


@_inline
def _total(left: Any, right: Any) -> Any:
    both = uint8(left + right)
    return min(both, uint8(both - uint8(10)))


@_inline
def _play_everywhere(space: Any, count: int) -> None:
    """Work out the hand that would start at every card. That is five times the work, but it vectorises."""
    rule = (space[RULE], space[RULE + 1], space[RULE + 2], space[RULE + 3], space[RULE + 4])
    more = (space[RULE + 5], space[RULE + 6], space[RULE + 7], space[RULE + 8], space[RULE + 9])
    for at in range((count + 127) & ~127):
        player = _total(_points(space[DEALT + at]), _points(space[DEALT + at + 2]))
        banker = _total(_points(space[DEALT + at + 1]), _points(space[DEALT + at + 3]))
        fifth, sixth = _points(space[DEALT + at + 4]), _points(space[DEALT + at + 5])
        no_natural = max(player, banker) < uint8(drawing.NATURAL)
        player_draws = no_natural & (player < uint8(drawing.STANDS_ON))
        up_to = rule[0]
        for points in range(5):
            up_to = rule[points] if fifth == uint8(points) else up_to
            up_to = more[points] if fifth == uint8(points + 5) else up_to
        banker_draws = no_natural & (banker <= (up_to if player_draws else uint8(drawing.STANDS_ON - 1)))
        player = _total(player, fifth if player_draws else uint8(0))
        banker = _total(banker, (sixth if player_draws else fifth) if banker_draws else uint8(0))
        winner = uint8(banker >= player) | uint8(player >= banker) << uint8(1)
        drew = uint8(player_draws) * uint8(coup.PLAYER_DREW) | uint8(banker_draws) * uint8(coup.BANKER_DREW)
        space[LENGTHS + at] = uint8(4) + uint8(player_draws) + uint8(banker_draws)
        space[KEY_LOW + at] = winner | drew | player << uint8(4)
        space[KEY_HIGH + at] = banker


@_inline
def _coup_at(space: Any, workspace: int, at: int) -> Any:
    return _eight_bytes(workspace + DEALT + at) << coup.CARDS_AT | space[KEY_HIGH + at] << 8 | space[KEY_LOW + at]


def _deal(workspace: int, session: int, shoe: int, address: int) -> Any:
    """Write one shoe at `address`, and return its number of hands."""
    settings, space, out = _pointer(workspace, int64), _pointer(workspace, uint8), _pointer(address, int64)
    total, most, reshuffled = settings[CARDS], settings[MOST_HANDS], settings[RESHUFFLED]
    state = _key(settings[SEED], session, shoe)
    plane = SHUFFLED if reshuffled else DEALT
    cards = _pointer(workspace + plane, uint8)
    for word in range((total + 7) >> 3):
        settings[(plane >> 3) + word] = settings[(ORDERED >> 3) + word]
    if reshuffled:
        for hand in range(most):
            state = _shuffle_six(cards, 0, total, state)
            for place in range(6):
                space[DEALT + 6 * hand + place] = cards[place]
        _play_everywhere(space, 6 * most)
        for hand in range(most):
            out[1 + hand] = _coup_at(space, workspace, 6 * hand)
        out[0] = most
        return most
    needed = min(total, 11 + 6 * most)
    for at in range(0, needed, 6):
        # The last step may overlap the one before it; shuffling a place twice adds no bias.
        state = _shuffle_six(cards, min(at, total - 6), total, state)
    _play_everywhere(space, needed)
    at, hands, last = 1 + min(int64(cards[0] & 15), 10), 0, False
    while not last and hands < most and total - at >= 6:
        last = total - at <= settings[CUT_CARD]
        hands += 1
        out[hands] = _coup_at(space, workspace, at)
        at += int64(space[LENGTHS + at])
    out[0] = hands | int64(cards[0]) << BURN_AT
    return hands


def _stream(seed: int, session: int) -> Any:
    return int64(_key(seed, session, 0))


def _random_bits(stream: int, draw: int) -> Any:
    return int64(_mix(uint64(stream) + uint64(draw) * uint64(GOLDEN)) >> uint64(11))


class Kernels(NamedTuple):
    deal: Any
    stream: Any
    random_bits: Any


@cache
def kernels() -> Kernels:
    sources = [__file__, shoes.__file__, coup.__file__, drawing.__file__]
    return Kernels(*(native.from_numba(function, sources) for function in (_deal, _stream, _random_bits)))
