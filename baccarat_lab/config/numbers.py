"""Numbers as people type them."""

from __future__ import annotations

import math
import re
import unicodedata
from decimal import Decimal
from numbers import Integral, Real
from typing import Literal

from ..errors import quote

Style = Literal["any", "plain", "money", "odds"]

_NUMBER = r"[+-]?(?:\d+(?:_\d+)*(?:\.\d*)?|\.\d+)(?:e[+-]?\d{1,4})?"
_ODDS = re.compile(rf"({_NUMBER})[ -]*(:|/|to|for)[ -]*({_NUMBER})")


def number(value: object, style: Style = "any") -> int | float:
    """Read `1e6`, `10_000` or `0100`; with "any" also `5%`; with "odds" `8:1` and `9 for 1`. Raises ValueError."""
    if isinstance(value, str):
        found = _from_text(value, style)
    elif isinstance(value, Real | Decimal) and not isinstance(value, bool):
        found = int(value) if isinstance(value, Integral) else float(value)
    else:
        raise ValueError(f"expected a number, not {describe(value)}.")
    if found != found:
        raise ValueError("NaN is not a number. Give a real one.")
    return found


def describe(value: object) -> str:
    if value is None:
        return "nothing"
    return "a list" if isinstance(value, list) else "a mapping" if isinstance(value, dict) else quote(value)


def _from_text(typed: str, style: Style) -> int | float:
    text = unicodedata.normalize("NFKC", typed[:100]).strip().lower().replace("−", "-")
    if re.fullmatch(r"[+-]?\.?(inf|infinity|nan)", text):
        return float(text.replace(".", ""))
    if style == "odds" and (odds := _ODDS.fullmatch(text)) and float(odds[3]) > 0:
        return float(odds[1]) / float(odds[3]) - (odds[2] == "for")
    percent = style == "any" and text.endswith("%")
    text = text.removesuffix("%").strip() if percent else text.strip("$€£¥ ")
    if re.fullmatch(r"\d{1,3}(?:[ '’]\d{3})+(?:\.\d+)?", text):
        text = re.sub("[ '’]", "", text)
    if len(typed) <= 100 and re.fullmatch(_NUMBER, text):
        exact = Decimal(text).scaleb(-2 * percent)
        whole = exact == exact.to_integral_value() and "." not in text and math.isfinite(float(exact))
        return int(exact) if whole else float(exact)
    if re.fullmatch(r"[\d.]+(,[\d.]+)+", text):
        raise ValueError(f"the comma in {quote(typed)} could mark thousands or decimals. Write 1000, 1_000 or 0.5.")
    examples = {"odds": "8, 8:1 or 8 to 1", "any": "10, 0.5 or 5%"}.get(style, "10 or 1_000")
    raise ValueError(f"expected a number such as {examples}, not {quote(typed)}.")
