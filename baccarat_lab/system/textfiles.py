"""Read text from files, in whatever encoding people saved them."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from charset_normalizer import CharsetMatch, from_bytes

from ..errors import LabError

UTF_8 = "utf_8"
# Of readings that are equally good, the first is taken.
_ENCODINGS = (
    *(UTF_8, "utf_16", "utf_32", "cp1252", "utf_16_le", "utf_16_be"),
    *("gb18030", "cp950", "cp949", "cp932", "cp1251", "mac_roman", "cp850", "cp874"),
)
_SAMPLE = 200_000  # bytes


class Decoded(NamedTuple):
    text: str  # with plain line ends
    encoding: str


def read_bytes(path: Path, limit: int, error: type[LabError]) -> bytes:
    try:
        too_large = path.stat().st_size > limit
        if not too_large:
            with path.open("rb") as file:
                data = file.read(limit + 1)  # a pipe has no size
    except FileNotFoundError:
        raise error("there is no such file.", "Check the path.", place=path) from None
    except (OSError, ValueError) as fault:
        if path.is_dir():
            raise error(f"{path} cannot be read: it is a folder.", "Name a file in it.", about=path) from None
        raise error(f"{path} cannot be read: {getattr(fault, 'strerror', fault)}.", about=path) from None
    if too_large or len(data) > limit:
        problem = f"{path} is larger than the limit of {limit / 2**20:,.0f} MB."
        raise error(problem, "Split it, or check that it is the right file.", about=path)
    return data


def decode(data: bytes, expected: Sequence[str] = ()) -> Decoded | None:
    """Decode bytes, or return None if they are not text.

    The library judges readings as prose, so the `expected` words count first.
    """

    def rank(reading: CharsetMatch) -> tuple[bool, bool, int, float, int]:
        sample = data[:_SAMPLE].decode(reading.encoding, "ignore").lower()
        order = min(map(_ENCODINGS.index, reading.could_be_from_charset))
        return "\0" in sample, order > 0, -sum(map(sample.count, expected)), round(reading.chaos, 1), order

    readings = from_bytes(data, threshold=math.inf, cp_isolation=list(_ENCODINGS), preemptive_behaviour=False)
    reading = min(readings, key=rank, default=None)
    if reading is None or "\0" in (text := str(reading)):
        return None
    return Decoded(re.sub(r"\r\r\n|\r\n?", "\n", text.replace("\ufeff", "").rstrip("\x1a")), reading.encoding)


def unfenced(text: str) -> str:
    """Remove the Markdown fence around text that was copied from a page or a chat. Line numbers are kept."""
    return re.sub(r"(?m)^```\w* *$", "", text) if text.lstrip().startswith("```") else text
