"""Read the values under `start`."""

from __future__ import annotations

import contextlib
import math
import re
import unicodedata
from collections.abc import Mapping

from ..config.numbers import describe, number
from ..config.source import BadValue, Invalid
from ..errors import KeyPath, quote
from ..game.names import plain_name
from ..game.side_bets import is_side_bet, name_of_bet
from ..plugins.bets import bet_named
from .helpers import MOST_IN_A_LIST
from .tree import Constant
from .vocabulary import CONSTANTS, TAKEN, ValueKind

MOST_VALUES = 50
_LONGEST_NAME = 60
_EXAMPLE = "{ladder: 1-2-4, step: 1}"
_KINDS = "Write a number, true or false, a side, a mark, none, or a list such as 1-2-4 or []."


def start_values(raw: object, at: KeyPath) -> dict[str, Constant]:
    """Return each value by its name, `stake` among them."""
    if raw is not None and not isinstance(raw, Mapping):
        raise Invalid(at, f"expected names with their values, not {describe(raw)}.", f"Write them as in {_EXAMPLE}.")
    given = dict(raw or {})
    if len(given) > MOST_VALUES:
        raise Invalid(at, f"it has {len(given):,} values, and the limit is {MOST_VALUES}.", "Keep some in a list.")
    values = {"stake": Constant(ValueKind.NUMBER, 1)}
    for key, value in given.items():
        try:
            name = _checked_name(str(key))
            values[name] = _constant(value)
        except BadValue as fault:
            raise Invalid((*at, str(key)), fault.problem, fault.fix) from None
    if values["stake"].kind is not ValueKind.NUMBER:
        fix = "Give a list another name, as in `ladder: 1-2-4`, and write `bet ladder[step] on side`."
        raise Invalid((*at, "stake"), f"the stake must be a number, not {values['stake'].kind.value}.", fix)
    return values


def _checked_name(name: str) -> str:
    if name == "side":
        raise BadValue("`side` always exists.", "Set it beside `strategy: rules`, not under `start`.")
    if name in TAKEN:
        raise BadValue(f"{quote(name)} is a word of the language.", f"Choose another name, such as my_{name}.")
    if re.fullmatch(r"[\d.]+", name):
        raise BadValue(
            "YAML took this for a name, because of the comma before it.", "Write a list as 1-2-4 or [1, 2, 4]."
        )
    if ":" in name or "=" in name:
        raise BadValue(f"{quote(name)} is not a name.", f"Write a colon and a space after each name, as in {_EXAMPLE}.")
    is_plain = name.isidentifier() and name[0].isalpha() and name == unicodedata.normalize("NFKC", name).lower()
    if not is_plain or len(name) > _LONGEST_NAME or not re.fullmatch(r"\w+", name):
        fix = f"Use up to {_LONGEST_NAME} lower-case letters, digits and _, starting with a letter."
        raise BadValue(f"{quote(name)} cannot be a name.", fix)
    return name


def _constant(raw: object) -> Constant:
    if raw is None:
        raise BadValue("it has no value.", _KINDS)
    if isinstance(raw, list | tuple):
        if len(raw) > MOST_IN_A_LIST:
            raise BadValue(f"it has {len(raw):,} numbers, and the limit is {MOST_IN_A_LIST:,}.", "Shorten it.")
        if any(re.fullmatch(r"0\d\d", str(item)) for item in raw):
            raise BadValue("a comma cuts one of its numbers in two.", "Write 1000 with no comma.")
        return Constant(ValueKind.LIST, tuple(map(_number, raw)))
    word = plain_name(name_of_bet(raw) if is_side_bet(raw) else str(raw))
    if word in CONSTANTS and CONSTANTS[word][0] is not ValueKind.ROAD:
        return Constant(*CONSTANTS[word])
    if isinstance(raw, str) and re.fullmatch(r"[\d.]+(\s*[-–]\s*[\d.]+)+", raw.strip()):
        return _constant(re.split("[-–]", raw))
    if isinstance(raw, str) and raw[:1].isalpha():
        with contextlib.suppress(ValueError):
            return Constant(ValueKind.SIDE, bet_named(raw))
    try:
        return Constant(ValueKind.NUMBER, _number(raw))
    except BadValue:
        raise BadValue(f"{describe(raw)} is not a value that rules can hold.", _KINDS) from None


def _number(raw: object) -> float:
    found = number(raw)
    if not abs(found) < 1e300:
        raise BadValue(f"{quote(raw)} is too large.", "Give a smaller number.")
    return as_written(round(found, 6))


def as_written(value: float) -> float:
    """Return a whole number as an int, unless it is too large to count with."""
    return int(value) if abs(value) < 1e15 and value == math.floor(value) else float(value)
