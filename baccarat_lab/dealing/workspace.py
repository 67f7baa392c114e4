"""Lay out the dealer's workspace: its settings, its tables, and what each stage leaves for the next."""

from __future__ import annotations

import numpy as np

from ..codegen.aligned import aligned_zeros
from ..engine.shoes import Dealing
from ..game.cards import DECK

MOST_CARDS_A_HAND = 6
CARDS_A_DRAW = 4  # a random word has two halves, and each picks two cards
ROOM = 704  # cards: twelve decks, and what a vector of 64 may read past them
_DRAWS = ROOM // CARDS_A_DRAW

LAYOUT = np.dtype(
    [
        ("seed", np.uint64),
        ("cards", np.int64),
        ("cut_card", np.int64),
        ("reshuffled", np.int64),
        ("most_hands", np.int64),
        ("to_a_cache_line", np.int64, 3),
        # For the low half of each draw, then for the high half:
        ("left", np.int64, (2, _DRAWS)),  # cards to pick from
        ("fair_from", np.int64, (2, _DRAWS)),  # a remainder under this would bias the picks
        ("places", np.uint16, ROOM),  # the position in the deck that each pick fills
        ("new_deck", np.uint32, ROOM),  # swaps are quicker with four bytes a card
        # What the stages write, in their order:
        ("draws", np.uint64, _DRAWS),
        ("picks", np.uint16, ROOM),
        ("deck", np.uint32, ROOM),
        ("dealt", np.uint8, ROOM),
        ("points", np.uint8, ROOM),
        ("keys", np.uint16, ROOM),  # the key of the coup that would start at each card
        ("lengths", np.uint8, ROOM),  # the number of cards in that hand
        ("two_lengths", np.uint8, ROOM),  # the number of cards in it and the next
        ("spare", np.int64, ROOM // 4),  # one shoe's words
    ]
)


def new_workspace(seed: int, dealing: Dealing, most_hands: int) -> np.ndarray:
    workspace = aligned_zeros(1, LAYOUT)
    cards = len(DECK) * dealing.decks
    places = np.arange(ROOM) % (MOST_CARDS_A_HAND if dealing.reshuffled else ROOM)
    left = np.maximum(cards - places[::2], 2).reshape(_DRAWS, 2).T
    workspace["seed"] = seed
    workspace["cards"] = cards
    workspace["cut_card"] = dealing.cut_card
    workspace["reshuffled"] = dealing.reshuffled
    workspace["most_hands"] = most_hands
    workspace["left"] = left
    workspace["fair_from"] = 2**32 % (left * (left - 1))
    workspace["places"] = places
    workspace["new_deck"][0, :cards] = np.tile(DECK, dealing.decks)
    return workspace
