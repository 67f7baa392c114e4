"""Define what a 64-bit word on the heap can be.

A word is a number's own bits, unless it is in the TAGGED range. That is a run of NaNs which no arithmetic makes, and an
int in it is never stored. So the collector can tell a reference from anything else without knowing any type.
"""

TAGGED = 0x7FF4 << 48
TAGGED_SPAN = 4 << 48

NONE_WORD = TAGGED + 1
UNSET = TAGGED + 2  # a field that has no value yet
REFERENCE = 0x7FF5 << 48  # plus an index into the heap
SHORT_TEXT = 0x7FF6 << 48  # plus the letters, the first one lowest

INDEX_BITS = 32  # above them, a union notes which of its options a word is
INDEX = (1 << INDEX_BITS) - 1

LETTER_BITS = 7
LETTER = (1 << LETTER_BITS) - 1
MOST_LETTERS = 7


def is_tagged(word: int) -> bool:
    return TAGGED <= word < TAGGED + TAGGED_SPAN


def is_reference(word: int) -> bool:
    return word >> 48 == REFERENCE >> 48


def short_text(letters: str) -> int | None:
    """Return the word for up to seven ASCII letters, or None. Other text is a list of its code points, on the heap."""
    if len(letters) > MOST_LETTERS or not letters.isascii() or "\0" in letters:
        return None
    return SHORT_TEXT + sum(ord(letter) << (LETTER_BITS * at) for at, letter in enumerate(letters))


def letters_in(word: int) -> str:
    """Return the text that a word from `short_text` holds."""
    codes = ((word - SHORT_TEXT) >> (LETTER_BITS * at) & LETTER for at in range(MOST_LETTERS))
    return "".join(chr(code) for code in codes if code)
