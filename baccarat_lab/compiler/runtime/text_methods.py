"""Implement the methods of `str` that tend to meet new text on every hand.

Python is asked for the others.
"""

from __future__ import annotations

from collections.abc import Iterable

from ...codegen.dialect import called, unchecked
from ..words import LETTER, LETTER_BITS, MOST_LETTERS
from .intrinsics import as_text, codes_of, storage, word_of
from .text import add_to, code_at, finished, is_short, joined_short, letters_of, part, part_of_short

NOT_FOUND = -1


def _is_at(text: str, wanted: str, at: int) -> bool:
    """Return whether `wanted` occurs in the text at this position."""
    if is_short(text) and is_short(wanted):
        return word_of(part_of_short(text, at, len(wanted))) == word_of(wanted)
    return _is_in_long_at(text, wanted, at)


@unchecked
def _is_in_long_at(text: str, wanted: str, at: int) -> bool:
    for offset in range(len(wanted)):
        if code_at(text, at + offset) != code_at(wanted, offset):
            return False
    return True


@called
@unchecked
def _find_from(text: str, wanted: str, start: int) -> int:
    if wanted and is_short(wanted) and not is_short(text):
        return _find_short_in_long(codes_of(text), wanted, start)
    for at in range(start, len(text) - len(wanted) + 1):
        if _is_at(text, wanted, at):
            return at
    return NOT_FOUND


@unchecked
def _find_short_in_long(codes: list[int], wanted: str, start: int) -> int:
    window = 0
    for at in range(start, len(codes)):
        window = _slid(window, codes[at], len(wanted))
        if window == letters_of(wanted):
            return at + 1 - len(wanted)
    return NOT_FOUND


@unchecked
def _count_short_in_long(codes: list[int], wanted: str) -> int:
    found = window = 0
    for code in codes:
        window = _slid(window, code, len(wanted))
        if window == letters_of(wanted):
            found += 1
            window = 0  # matches may not overlap
    return found


@unchecked
def _slid(window: int, code: int, size: int) -> int:
    """Return the last `size` letters once `code` is read, packed as short text is, so that one comparison tests them.

    A letter that short text cannot hold becomes 0, which matches nothing.
    """
    return (window >> LETTER_BITS) + (code if code <= LETTER else 0) * (1 << LETTER_BITS * (size - 1))


def find(text: str, wanted: str) -> int:
    return _find_from(text, wanted, 0)


@called
def rfind(text: str, wanted: str) -> int:
    for at in range(len(text) - len(wanted), -1, -1):
        if _is_at(text, wanted, at):
            return at
    return NOT_FOUND


def index(text: str, wanted: str) -> int:
    found = find(text, wanted)
    if found == NOT_FOUND:
        raise ValueError
    return found


def contains(text: str, wanted: str) -> bool:
    return find(text, wanted) != NOT_FOUND


@called
@unchecked
def count(text: str, wanted: str) -> int:
    if wanted and is_short(wanted) and not is_short(text):
        return _count_short_in_long(codes_of(text), wanted)
    size = len(wanted)
    last = len(text) - size
    found = at = 0
    while at <= last:
        is_here = _is_at(text, wanted, at)
        found += is_here
        at += max(size, 1) if is_here else 1
    return found


def startswith(text: str, wanted: str) -> bool:
    return len(wanted) <= len(text) and _is_at(text, wanted, 0)


def endswith(text: str, wanted: str) -> bool:
    return len(wanted) <= len(text) and _is_at(text, wanted, len(text) - len(wanted))


@called
def lstrip(text: str, letters: str) -> str:
    first = 0
    while first < len(text) and text[first] in letters:
        first += 1
    return text[first:]


@called
def rstrip(text: str, letters: str) -> str:
    end = len(text)
    while end and text[end - 1] in letters:
        end -= 1
    return text[:end]


def strip(text: str, letters: str) -> str:
    return lstrip(rstrip(text, letters), letters)


def split(text: str, separator: str) -> list[str]:
    if not separator:
        raise ValueError
    pieces = []
    first = 0
    while (end := _find_from(text, separator, first)) != NOT_FOUND:
        pieces.append(part(text, first, end - first))
        first = end + len(separator)
    pieces.append(text[first:])
    return pieces


@called
def replace(text: str, old: str, new: str) -> str:
    return join(new, split(text, old) if old else ["", *text, ""])


@unchecked
def join(separator: str, pieces: Iterable[object]) -> str:
    """Implement `str.join`, keeping the result in one word for as long as it fits."""
    short, size = "", 0
    codes: list[int] = storage(0)
    is_first = True
    for item in pieces:
        piece = as_text(item)
        gap = "" if is_first else separator
        is_first = False
        before, size = size, size + len(gap) + len(piece)
        if size <= MOST_LETTERS and is_short(gap) and is_short(piece):
            short = joined_short(short, before, joined_short(gap, len(gap), piece))
        else:
            _add_all(codes, short, gap, piece)
            short, size = "", MOST_LETTERS + 1  # from here on, all the text is in `codes`
    return short if size <= MOST_LETTERS else finished(codes)


@called
def _add_all(codes: list[int], first: str, second: str, third: str) -> None:
    add_to(codes, first)
    add_to(codes, second)
    add_to(codes, third)


# Each is used where it is given just these arguments, all of them text.
WITH_TEXT_ARGUMENTS = {
    method.__name__: method
    for method in (find, rfind, index, count, startswith, endswith, lstrip, rstrip, strip, split, replace)
}
