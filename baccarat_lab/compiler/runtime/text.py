"""Implement the operators on text. Text that can be short always is, so it equals only its own word."""

from __future__ import annotations

from ...codegen.dialect import called, unchecked
from ..words import LETTER, LETTER_BITS, MOST_LETTERS, SHORT_TEXT
from .intrinsics import bit_length, codes_of, long_text, serialise, storage, text_from, word_of
from .sequences import hash_of_items, slice_bounds


def is_short(text: str) -> bool:
    return word_of(text) >= SHORT_TEXT


@unchecked
def letters_of(short: str) -> int:
    """Return the bits of short text without its tag."""
    return word_of(short) - SHORT_TEXT


@unchecked
def length(text: str) -> int:
    if is_short(text):
        return (bit_length(letters_of(text)) + LETTER_BITS - 1) // LETTER_BITS
    return len(codes_of(text))


@unchecked
def code_at(text: str, at: int) -> int:
    return word_of(text) >> (LETTER_BITS * at) & LETTER if is_short(text) else codes_of(text)[at]


def ord_(letter: str) -> int:
    if len(letter) != 1:
        raise TypeError
    return code_at(letter, 0)


@unchecked
def letter_at(text: str, at: int) -> str:
    code = code_at(text, at)
    return text_from(SHORT_TEXT + code) if 0 < code <= LETTER else _part_of_long(text, at, 1)


def sliced(text: str, start: int | None, stop: int | None) -> str:
    first, end, _ = slice_bounds(len(text), start, stop, None)
    return part(text, first, max(end - first, 0))


def part(text: str, first: int, count: int) -> str:
    """Return `count` letters from position `first`, which are known to be in range."""
    return part_of_short(text, first, count) if is_short(text) else _part_of_long(text, first, count)


@unchecked
def part_of_short(text: str, first: int, count: int) -> str:
    return text_from(SHORT_TEXT + (letters_of(text) >> (LETTER_BITS * first) & (1 << LETTER_BITS * count) - 1))


@called
def _part_of_long(long: str, first: int, count: int) -> str:
    codes = codes_of(long)
    word = _packed(codes, first, count)
    return text_from(word) if word else long_text(codes[first : first + count])


def stepped(text: str, start: int | None, stop: int | None, step: int | None) -> str:
    first, end, stride = slice_bounds(len(text), start, stop, step)
    return finished([code_at(text, at) for at in range(first, end, stride)])


@unchecked
def _packed(codes: list[int], first: int, count: int) -> int:
    """Return the word for `count` code points from position `first`, or 0 if they are not short text."""
    if count > MOST_LETTERS:
        return 0
    word = SHORT_TEXT
    for at in range(count):
        code = codes[first + at]
        if not 0 < code <= LETTER:
            return 0
        word += code << (LETTER_BITS * at)
    return word


def finished(codes: list[int]) -> str:
    """Return the text with these code points, as short text if it can be."""
    word = _packed(codes, 0, len(codes))
    return text_from(word) if word else long_text(codes)


def add_to(codes: list[int], text: str) -> None:
    if not is_short(text):
        codes += codes_of(text)
        return
    letters = letters_of(text)
    while letters:
        codes.append(letters & LETTER)
        letters >>= LETTER_BITS


@unchecked
def joined(first: str, second: str) -> str:
    if is_short(first) and is_short(second) and len(first) + len(second) <= MOST_LETTERS:
        return joined_short(first, len(first), second)
    return _joined_long(first, second)


@unchecked
def joined_short(first: str, size: int, second: str) -> str:
    """Join two short texts that are known to fit one word. The first has `size` letters."""
    return text_from(word_of(first) + (letters_of(second) << LETTER_BITS * size))


@called
def _joined_long(first: str, second: str) -> str:
    codes: list[int] = storage(len(first) + len(second))
    add_to(codes, first)
    add_to(codes, second)
    return long_text(codes)


@called
def repeated(text: str, times: int) -> str:
    codes: list[int] = storage(MOST_LETTERS)
    for _ in range(times if text else 0):
        add_to(codes, text)
    return finished(codes)


def equal(first: str, second: str) -> bool:
    """Compare two texts. A search passes the one sought as `second`, so each round's first test comes out alike."""
    if is_short(second):
        return word_of(first) == word_of(second)
    return word_of(first) == word_of(second) or (not is_short(first) and codes_of(first) == codes_of(second))


@called
def compare(first: str, second: str) -> int:
    """Return a negative number if `first` sorts before `second`, 0 if they are equal, and otherwise a positive one."""
    for at in range(min(len(first), len(second))):
        if gap := code_at(first, at) - code_at(second, at):
            return gap
    return len(first) - len(second)


def hash_of_text(text: str) -> int:
    return word_of(text) if is_short(text) else _hash_of_long(text)


@called
def _hash_of_long(long: str) -> int:
    return hash_of_items(codes_of(long))


def word_or_length(text: str) -> int:
    return word_of(text) if is_short(text) else len(text)


def serialise_codes(text: str) -> None:
    if not is_short(text):
        for code in codes_of(text):
            serialise(code)
