"""Read numbers as people type them."""

from __future__ import annotations

import math
import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from numbers import Integral, Real
from typing import Literal

from ..errors import quote
from .source import BadValue

Style = Literal["any", "plain", "money", "odds"]

_LONGEST = 100
_NUMBER = r"[+-]?(?:\d+(?:_\d+)*(?:\.\d*)?|\.\d+)(?:e[+-]?\d{1,4})?"
_ODDS = re.compile(rf"(?P<pays>{_NUMBER})[ -]*(?P<word>:|/|to|for)[ -]*(?P<stake>{_NUMBER})")
_IN_THOUSANDS = re.compile(r"\d{1,3}(?:[ '’]\d{3})+(?:\.\d+)?")
_EXAMPLES = {"odds": "8, 8:1 or 8 to 1", "any": "10, 0.5 or 5%", "plain": "10 or 1_000", "money": "10 or 1_000"}


@dataclass(frozen=True)
class Share:
    """A `Share` is an amount given as a share of the bankroll."""

    of_one: float

    def __str__(self) -> str:
        return f"{100 * self.of_one:.12g}%"


def is_percentage(value: object) -> bool:
    return isinstance(value, str) and value.strip().endswith(("%", "％"))


def number(value: object, style: Style = "any") -> int | float:
    """Read `1e6`, `10_000` or `0100`; with "any" also `5%`; with "odds" `8:1` and `9 for 1`. Raises BadValue."""
    if isinstance(value, str):
        found = _from_text(value, style)
    elif isinstance(value, Real | Decimal) and not isinstance(value, bool):
        found = int(value) if isinstance(value, Integral) else float(value)
    else:
        raise BadValue(f"expected a number, not {describe(value)}.")
    if isinstance(found, float) and math.isnan(found):
        raise BadValue("NaN is not a number.", "Give a real one.")
    return found


def describe(value: object) -> str:
    """Describe a wrong value for a message."""
    if value is None:
        return "nothing"
    if isinstance(value, list):
        return "a list"
    return "a mapping" if isinstance(value, dict) else quote(value)


@lru_cache  # a sweep reads each of its values many times
def _from_text(typed: str, style: Style) -> int | float:
    text = unicodedata.normalize("NFKC", typed[:_LONGEST]).strip().lower().replace("−", "-")
    if re.fullmatch(r"[+-]?\.?(inf|infinity|nan)", text):
        return float(text.replace(".", ""))
    if style == "odds" and (odds := _ODDS.fullmatch(text)) and float(odds["stake"]) > 0:
        ratio = float(odds["pays"]) / float(odds["stake"])
        return ratio - 1 if odds["word"] == "for" else ratio  # "9 for 1" counts the stake
    is_percent = style == "any" and text.endswith("%")
    text = text.removesuffix("%").strip() if is_percent else text.strip("$€£¥ ")
    if _IN_THOUSANDS.fullmatch(text):
        text = re.sub("[ '’]", "", text)
    if len(typed) <= _LONGEST and re.fullmatch(_NUMBER, text):
        exact = Decimal(text).scaleb(-2 if is_percent else 0)
        is_whole = exact == exact.to_integral_value() and "." not in text and math.isfinite(float(exact))
        return int(exact) if is_whole else float(exact)
    if re.fullmatch(r"[\d.]+(,[\d.]+)+", text):
        raise BadValue(f"the comma in {quote(typed)} could mark thousands or decimals.", "Write 1000 or 0.5.")
    raise BadValue(f"expected a number such as {_EXAMPLES[style]}, not {quote(typed)}.")
