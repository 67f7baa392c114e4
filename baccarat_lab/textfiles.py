"""Text from files, in whatever encoding people saved them."""

from __future__ import annotations

import codecs
import re
from collections.abc import Sequence
from pathlib import Path

from .errors import LabError

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_EAST_ASIAN = ("gb18030", "cp950")


def read_bytes(path: Path, limit: int, error: type[LabError]) -> bytes:
    try:
        too_large = path.stat().st_size > limit
        if not too_large:
            with path.open("rb") as file:
                data = file.read(limit + 1)
    except FileNotFoundError:
        raise error(f"{path}: there is no such file. Check the path.") from None
    except (OSError, ValueError) as fault:
        reason = "it is a folder. Name a file in it" if path.is_dir() else getattr(fault, "strerror", fault)
        raise error(f"{path} cannot be read: {reason}.") from None
    if too_large or len(data) > limit:
        raise error(
            f"{path} is larger than the limit of {limit / 2**20:,.0f} MB. Split it, or check that it is the right file."
        )
    return data


def decode(data: bytes, expected: Sequence[str] = ()) -> tuple[str, str]:
    """The text, with plain line ends, and its encoding. Words that are `expected` settle a legacy encoding."""
    encoding = _encoding(data, expected)
    text = data.decode(encoding, errors="replace").replace("\ufeff", "").rstrip("\x1a")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n"), encoding


def unfenced(text: str) -> str:
    """Without the Markdown fence that text copied from a page or a chat comes in. Line numbers are kept."""
    return re.sub(r"(?m)^```\w* *$", "", text) if text.lstrip().startswith("```") else text


def _encoding(data: bytes, expected: Sequence[str]) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    head = data[:4096]
    if head.count(0) > len(head) // 8:
        return "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    if _fits(data, "utf-8"):
        return "utf-8"
    sample = data[:200_000]
    hits = {
        encoding: sum(sample.decode(encoding, "ignore").lower().count(word) for word in expected)
        for encoding in ("cp1252", *_EAST_ASIAN, "mac_roman", "cp850")
        if _fits(data, encoding)
    }
    if any(hits.values()):
        return max(hits, key=hits.__getitem__)
    if not re.search(rb"[\x80-\xff]{4}", sample):  # Western text has accents only here and there
        return "cp1252"
    from charset_normalizer import from_bytes

    guess = from_bytes(sample, cp_isolation=[*_EAST_ASIAN, "cp932", "cp949", "cp1251", "cp1252"]).best()
    return guess.encoding if guess else "cp1252"


def _fits(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True
