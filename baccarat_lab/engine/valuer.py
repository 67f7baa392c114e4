"""Work out what one unit on a bet wins on average on the coming hand, given the unseen cards."""

from __future__ import annotations

import contextlib
import ctypes
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from ..codegen.dialect import COMPILED, Shared, address_of, call_at, part, unchecked
from ..game.all_hands import BY_POINTS
from ..game.bets import BET_SLOTS, Bet
from ..game.paytable import Paytable
from ..game.polynomials import CARDS, Polynomial, polynomial_of
from .unseen import Unseen
from .value_kernel import COUNT_BITS, COUNTS_IN_A_WORD, ONE, kernel

# The words that are kept for each bet, once it has been asked about.
_KERNEL, _COEFFICIENTS, _SCALE, _RANKS = _WORDS = range(4)
_WIDTH = len(_WORDS)
_Callback = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64)


@part
class Valuer:
    words: Shared

    def __init__(self, paytable: Paytable, unseen: Unseen) -> None:
        self.paytable = paytable
        self.unseen = unseen
        self.words = np.zeros(BET_SLOTS * _WIDTH, np.int64).data
        self.prepare = partial(_prepare, paytable, self.words, [])
        self.try_to_prepare: Callable[[int], int] = _Callback(partial(_quietly, self.prepare))

    @unchecked
    def expected(self, bet: int) -> float:
        if Bet.PLAYER_PAIR <= bet <= Bet.PERFECT_PAIR:
            chance = self._chance_of_pair(bet)
            return chance * (self.paytable.unit_result(self.paytable.first_lines[bet - 1]) + 1) - 1
        at = bet * _WIDTH
        if COMPILED:
            if not self.words[at + _KERNEL] and not self.try_to_prepare(bet):
                raise LookupError
        elif not self.words[at + _KERNEL]:
            self.prepare(bet)
        low, high = self._counts(self.words[at + _RANKS])
        mean = call_at(self.words[at + _KERNEL], self.words[at + _COEFFICIENTS], low, high)
        return float(mean) / ONE * self.words[at + _SCALE]

    @unchecked
    def _counts(self, ranks: int) -> tuple[int, int]:
        """Return the count of each rank, a byte each and ace first, in two words."""
        by_points = ranks == BY_POINTS
        counts = self.unseen.read() if by_points else self.unseen.read_ranks()
        low = high = cards = 0
        for rank in range(ranks):
            count = counts[(rank + 1) % BY_POINTS if by_points else rank]
            cards += count
            if rank < COUNTS_IN_A_WORD:
                low |= count << COUNT_BITS * rank
            else:
                high |= count << COUNT_BITS * (rank - COUNTS_IN_A_WORD)
        _check_enough(cards)
        return low, high

    def _chance_of_pair(self, bet: int) -> float:
        counts = self.unseen.read_cards() if bet == Bet.PERFECT_PAIR else self.unseen.read_ranks()
        _check_enough(sum(counts))
        return chance_of_pair(counts, bet)


@unchecked
def chance_of_pair(counts: Sequence[int], bet: int) -> float:
    """Return the chance that a pair bet wins, from the count of each rank, or of each card for Perfect Pair."""
    cards = pairs = overlaps = 0
    for count in counts:
        own = count * (count - 1)
        cards += count
        pairs += own
        overlaps += own * (own - (count - 2) * (count - 3))  # a second pair of one kind has fewer to come from
    one = pairs / (cards * (cards - 1))
    both = (pairs * pairs - overlaps) / (cards * (cards - 1) * (cards - 2) * (cards - 3))
    return 2 * one - both if bet >= Bet.EITHER_PAIR else one


def mean_of_each(polynomial: Polynomial, unseen: np.ndarray) -> np.ndarray:
    """Return the polynomial's value for each row of `unseen`, which has the count of each of its ranks, ace first."""
    counts = np.zeros((len(unseen), 2, 8), np.uint8)
    for rank in range(polynomial.ranks):
        counts[:, *divmod(rank, COUNTS_IN_A_WORD)] = unseen[:, rank]
    results = np.empty(len(unseen), np.int64)
    addresses = (array.ctypes.data for array in (polynomial.coefficients, counts, results))
    kernel(polynomial.ranks).each(*addresses, len(unseen))  # type: ignore[call-arg]
    return results / ONE * polynomial.scale


def _check_enough(cards: int) -> None:
    if cards < CARDS:
        raise ValueError("fewer than six cards are unseen, so the coming hand has no exact value")


def _prepare(paytable: Paytable, words: memoryview, alive: list[Polynomial], bet: int) -> None:
    """Fill a bet's words. Other threads may be reading, so the kernel's address is written last."""
    polynomial = polynomial_of(paytable, bet)
    alive.append(polynomial)
    at = bet * _WIDTH
    words[at + _COEFFICIENTS] = polynomial.coefficients.ctypes.data
    words[at + _SCALE] = polynomial.scale
    words[at + _RANKS] = polynomial.ranks
    words[at + _KERNEL] = address_of(kernel(polynomial.ranks).value)


def _quietly(prepare: Callable[[int], None], bet: int) -> bool:
    """Return whether it worked, since a callback cannot raise. The replay meets the fault again, and reports it."""
    with contextlib.suppress(BaseException):
        prepare(bet)
        return True
    return False
