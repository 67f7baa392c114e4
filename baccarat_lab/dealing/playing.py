"""Emit the dealer's last stages, from the shuffled cards to a shoe's coups.

It works out the hand that would start at every card. That is five times the work, but 64 are done at once. Then it
walks from each hand that is really dealt to the next.
"""

from __future__ import annotations

from itertools import pairwise

from ..codegen.ir import BYTE, WORD, Array, IntType, Number, Variable
from ..engine.shoes import BURN_AT
from ..game import coup, drawing
from ..game.bets import Bet
from .workspace import MOST_CARDS_A_HAND
from .workspace_view import WorkspaceView

_BYTES = IntType(BYTE.bits, 64)
_RANK = 0b1111
_TEN = 10
_FEWEST_CARDS = 4


def play_from_every_card(space: WorkspaceView, cards: Number) -> None:
    """Emit code that fills `keys` and `lengths` for the hand that would start at each card."""
    code, lanes = space.code, _BYTES.lanes
    with code.counting(cards + MOST_CARDS_A_HAND, lanes) as at:
        rank = space["dealt"].read(_BYTES, at) & _RANK
        space["points"][at] = (rank < _TEN).choose(rank, 0)
    with code.counting(cards, lanes) as at:
        first, second, third, fourth, fifth, sixth = (
            space["points"].read(_BYTES, at + place) for place in range(MOST_CARDS_A_HAND)
        )
        player, banker = _total(first, third), _total(second, fourth)
        no_natural = _where(player.larger_unsigned(banker) < drawing.NATURAL)
        player_draws = no_natural & _where(player < drawing.STANDS_ON)
        banker_draws = no_natural & _where(banker < _banker_stands_on(player_draws, fifth & player_draws))
        player = _total(player, fifth & player_draws)
        banker = _total(banker, (player_draws < 0).choose(sixth, fifth) & banker_draws)
        drew = player_draws & coup.PLAYER_DREW | banker_draws & coup.BANKER_DREW
        low_byte = _winner(player, banker) | drew | player << coup.PLAYER_TOTAL_AT
        in_turn = [lane + side for lane in range(lanes) for side in (0, lanes)]
        space["keys"][at] = low_byte.shuffled(banker, in_turn)
        space["lengths"][at] = code.constant(_BYTES, _FEWEST_CARDS) - player_draws - banker_draws


def _where(condition: Number) -> Number:
    return condition.mask(BYTE.bits)


def _total(left: Number, right: Number) -> Number:
    """Emit the sum of two points or totals, modulo ten."""
    both = left + right
    return both.smaller_unsigned(both - _TEN)


def _banker_stands_on(player_draws: Number, third: Number) -> Number:
    """Emit the lowest total on which Banker stands, adding up the drawing table's steps by Player's third card."""
    rule = drawing.BANKER_DRAWS_UP_TO
    total = (player_draws & rule[0] + 1 - drawing.STANDS_ON) + drawing.STANDS_ON
    for points, (before, after) in enumerate(pairwise(rule)):
        if after != before:
            total += _where(third > points) & after - before
    return total


def _winner(player: Number, banker: Number) -> Number:
    player_wins = _where(player > banker) & Bet.PLAYER - Bet.TIE
    banker_wins = _where(banker > player) & Bet.BANKER - Bet.TIE
    return player_wins + banker_wins + Bet.TIE


def _coup_at(space: WorkspaceView, card: Number) -> Number:
    return space["keys"][card] | space["dealt"].read(WORD, card) << coup.CARDS_AT


def write_fresh_hands(space: WorkspaceView, shoe: Array, hands: Number) -> None:
    """Emit code that writes a shoe in which every hand is reshuffled, and so has six cards of its own."""
    with space.code.counting(hands) as hand:
        shoe[hand + 1] = _coup_at(space, hand * MOST_CARDS_A_HAND)
    shoe[0] = hands


def write_shoe(space: WorkspaceView, shoe: Array, cards: Number, most_hands: Number) -> Number:
    """Emit code that writes the hands from the burn to the one after the cut card, and return their number."""
    code, lengths = space.code, space["lengths"]
    _add_next_lengths(space, cards)
    burn_card = space["dealt"][0]
    card = Variable((burn_card & _RANK).smaller_unsigned(_TEN) + 1)
    hands = Variable(code.constant(WORD, 0))
    last_start = space.setting("cards") - MOST_CARDS_A_HAND
    cut_at = space.setting("cards") - space.setting("cut_card")

    # Each step waits for the last, so it takes two hands while both surely come before the cut card.
    two_fit_before = cut_at.smaller_unsigned(last_start) - MOST_CARDS_A_HAND
    with code.as_long_as(lambda: (card.value < two_fit_before) & (hands.value + 1 < most_hands)):
        at, done = card.value, hands.value
        card.value = at + space["two_lengths"][at]
        shoe[done + 1] = _coup_at(space, at)
        shoe[done + 2] = _coup_at(space, at + lengths[at])
        hands.value = done + 2

    goes_on = Variable(code.constant(IntType(1), True))
    with code.as_long_as(lambda: goes_on.value & (hands.value < most_hands) & (card.value < last_start + 1)):
        at = card.value
        goes_on.value = at < cut_at
        hands.value += 1
        shoe[hands.value] = _coup_at(space, at)
        card.value = at + lengths[at]
    shoe[0] = hands.value | burn_card << BURN_AT
    return hands.value


def _add_next_lengths(space: WorkspaceView, cards: Number) -> None:
    """Emit code that fills `two_lengths` with the number of cards in each hand and the next together."""
    lengths = space["lengths"]
    with space.code.counting(cards, _BYTES.lanes) as at:
        own = lengths.read(_BYTES, at)
        following = lengths.read(_BYTES, at + MOST_CARDS_A_HAND)
        for length in range(MOST_CARDS_A_HAND - 1, _FEWEST_CARDS - 1, -1):
            following = (own > length).choose(following, lengths.read(_BYTES, at + length))
        space["two_lengths"][at] = own + following
