"""List the words of the language, with the kind of value that each takes and gives."""

from __future__ import annotations

import keyword
from enum import Enum
from typing import NamedTuple

from ..game.bets import Bet
from ..game.roads import Mark, Road

SECTIONS = NEW_SHOE, BEFORE_HAND, AFTER_BET, AFTER_HAND = "new_shoe", "before_hand", "after_bet", "after_hand"
KEYS = ("start", *SECTIONS)  # of an entry, beside `unit` and `side`


class ValueKind(Enum):
    """A `ValueKind` of value, with the words that a message has for it."""

    NUMBER = "a number"
    FLAG = "true or false"
    SIDE = "a side"
    MARK = "a mark"
    LIST = "a list"
    ROAD = "a road"
    PATTERN = "a pattern"
    NONE = "none"  # which may stand for a side or a mark


class Signature(NamedTuple):
    takes: tuple[ValueKind, ...]
    gives: ValueKind
    example: str
    optional: int = 0  # how many of the last arguments may be left out


CONSTANTS: dict[str, tuple[ValueKind, object]] = {
    "true": (ValueKind.FLAG, True),
    "false": (ValueKind.FLAG, False),
    "none": (ValueKind.NONE, None),
    **{str(bet): (ValueKind.SIDE, bet) for bet in Bet},
    **{str(mark): (ValueKind.MARK, mark) for mark in Mark},
    **{str(road): (ValueKind.ROAD, road) for road in Road},
}
TALLIES = ("wins_in_a_row", "losses_in_a_row", "cycle_profit")
MONEY = ("cycle_profit", "hand_profit", "shoe_profit", "profit", "bankroll", "wagering_left")
OF_YOUR_PLAY = {"won": ValueKind.FLAG, "lost": ValueKind.FLAG, **dict.fromkeys((*TALLIES, *MONEY), ValueKind.NUMBER)}
OF_THIS_SHOE = {
    **dict.fromkeys(("hands", "run", "banker_total", "player_total"), ValueKind.NUMBER),
    **dict.fromkeys(("winner", "last"), ValueKind.SIDE),
    "natural": ValueKind.FLAG,
}
WORDS = OF_YOUR_PLAY | OF_THIS_SHOE

FUNCTIONS_OF_THIS_SHOE = {
    "back": Signature((ValueKind.NUMBER,), ValueKind.SIDE, "back(2)"),
    "column": Signature((ValueKind.NUMBER,), ValueKind.NUMBER, "column(2)"),
    "ends": Signature((ValueKind.PATTERN,), ValueKind.FLAG, "ends(BBP)"),
    "count": Signature(
        (ValueKind.SIDE, ValueKind.NUMBER), ValueKind.NUMBER, "count(banker) or count(banker, 10)", optional=1
    ),
    "since": Signature((ValueKind.SIDE,), ValueKind.NUMBER, "since(tie)"),
    "mark": Signature((ValueKind.ROAD,), ValueKind.MARK, "mark(small_road)"),
    "mark_run": Signature((ValueKind.ROAD,), ValueKind.NUMBER, "mark_run(small_road)"),
    "side_for": Signature((ValueKind.ROAD, ValueKind.MARK), ValueKind.SIDE, "side_for(big_eye_boy, red)"),
}
_FIRST_FUNCTIONS = {
    "min": Signature((ValueKind.NUMBER, ValueKind.NUMBER), ValueKind.NUMBER, "min(stake, 8)"),
    "max": Signature((ValueKind.NUMBER, ValueKind.NUMBER), ValueKind.NUMBER, "max(stake, 1)"),
    "floor": Signature((ValueKind.NUMBER,), ValueKind.NUMBER, "floor(stake / 2)"),
    "ceil": Signature((ValueKind.NUMBER,), ValueKind.NUMBER, "ceil(stake / 2)"),
    "len": Signature((ValueKind.LIST,), ValueKind.NUMBER, "len(line)"),
    "opposite": Signature((ValueKind.NONE,), ValueKind.NONE, "opposite(last)"),  # it gives the kind that it takes
    **FUNCTIONS_OF_THIS_SHOE,
}
# A word that is added goes here, so that a value which already has its name keeps it.
_ADDED_FUNCTIONS = {
    "abs": Signature((ValueKind.NUMBER,), ValueKind.NUMBER, "abs(count(banker) - count(player))"),
    "sum": Signature((ValueKind.LIST,), ValueKind.NUMBER, "sum(line)"),
}
FUNCTIONS = _FIRST_FUNCTIONS | _ADDED_FUNCTIONS

ACTIONS = ("bet", "reset", "append", "remove", "next_shoe", "leave")
TAKEN = {*CONSTANTS, *WORDS, *_FIRST_FUNCTIONS, *ACTIONS, *keyword.kwlist, "on", "yes", "no", "off", "null"}
