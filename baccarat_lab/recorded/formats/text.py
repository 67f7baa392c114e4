"""Decode the text of a file of shoes."""

from __future__ import annotations

from ...system.textfiles import Decoded, decode
from ..labels import Labels

_HEADINGS = ("靴", "結果", "结果", "결과", "résultat")


def text_of(data: bytes, labels: Labels) -> Decoded | None:
    """Decode bytes in the encoding that shows the most labels, or return None if they are not text."""
    return decode(data, [word for word in (*labels.spellings, *_HEADINGS) if not word.isascii()])
