"""Read streaks given by their lengths, as in `B3 P1 B2`, or by the first side and then lengths, as in `P 2 1 3`."""

from __future__ import annotations

import re
from itertools import cycle, pairwise

from ...game.bets import Bet
from ..hands import Hands
from ..labels import Labels, UnknownLabel
from ..limits import check_hands
from ..lines import Lines, body_of, is_comment_or_caption, shoes_between
from .view import Fit, GridView

_LONGEST_STREAK = 999
_LONGEST_LIKELY = 30  # a longer one is more likely a count, a score or an amount
_FEWEST_STREAKS = 3
_FEWEST_ROWS = 6  # where each row is one streak
_SAMPLE = 500  # characters of a line
_WORD = re.compile(r"\d+|[^\W\d_]+|[^\s,;|/:*=()\[\]\"'×-]")

Streak = tuple[str, int]  # a label, and how many hands


def fit(view: GridView) -> Fit:
    lines = _sampled(view)
    found = list(filter(None, lines))
    if not found or 2 * len(found) < len(lines) - 1 or (view.columns and view.columns.shoe):
        return Fit.NO
    fewest = _FEWEST_STREAKS
    if all(len(line) == 1 for line in found):
        found, fewest = [[streak for (streak,) in found]], _FEWEST_ROWS
    lengths = [length for line in found for _, length in line]
    is_likely = max(map(len, found)) >= fewest and 1 < max(lengths) <= _LONGEST_LIKELY
    return Fit.WELL if is_likely and all(_alternates(line, view.labels) for line in found) else Fit.NO


def _sampled(view: GridView) -> list[list[Streak]]:
    """Return the streaks on each of the first lines, and an empty list for a line that is something else."""
    lines = []
    for _, cells in view.grid.head:
        text = " ".join(body_of(cells[:_SAMPLE]))
        if not is_comment_or_caption(cells):
            try:
                lines.append(_streaks(text if len(text) < _SAMPLE else text[:_SAMPLE].rpartition(" ")[0], view.labels))
            except UnknownLabel:
                lines.append([])
    return lines


def _alternates(line: list[Streak], labels: Labels) -> bool:
    """Return whether the side changes with each streak. If not, the numbers are something else, such as totals."""
    return all(labels.winner(one) is not labels.winner(other) for (one, _), (other, _) in pairwise(line))


def _streaks(text: str, labels: Labels) -> list[Streak]:
    words = _WORD.findall(re.sub(r"(?<=\d)\.0\b|[xX](?=\s*\d)", " ", text))
    if not any(word.isdecimal() for word in words):
        if not labels.winner(text):
            raise UnknownLabel(text)
        return [(text.strip(), 1)]
    if len(words) > 1 and words[0].isdecimal() and words[-1].isdecimal():
        words = words[1:]  # the shoe's number
    elif words[0].isdecimal():  # `3B 1P`
        words = re.sub(r"(\d+) (\D\S*)", r"\2 \1", " ".join(words)).split()
    first = _label(words[0], labels)
    if len(words) > 2 and all(word.isdecimal() for word in words[1:]):
        if labels.winner(first) is Bet.TIE:
            raise UnknownLabel(text)
        other = "P" if labels.winner(first) is Bet.BANKER else "B"
        return [(side, _length(word)) for side, word in zip(cycle((first, other)), words[1:], strict=False)]
    streaks: list[Streak] = []
    for before, word in pairwise(["0", *words]):
        if not word.isdecimal():
            streaks += [(_label(letter, labels), 1) for letter in labels.split(word)]
        elif before.isdecimal():
            raise UnknownLabel(word)
        else:
            streaks[-1] = (streaks[-1][0], _length(word))
    return streaks


def _label(word: str, labels: Labels) -> str:
    if word.isdecimal() or not all(map(labels.winner, labels.split(word))):
        raise UnknownLabel(word)
    return word


def _length(word: str) -> int:
    if len(word) > len(str(_LONGEST_STREAK)) or int(word) == 0:
        raise UnknownLabel(word)
    return int(word)


def read(view: GridView) -> Hands:
    labels = view.labels

    def winners_in(cells: list[str]) -> bytes:
        text = " ".join(body_of(cells))
        if not re.search(r"\d", text):
            return labels.run([text])
        streaks = _streaks(text, labels)
        check_hands(view.grid.source, sum(length for _, length in streaks))
        return b"".join(bytes([labels.meet(label)]) * length for label, length in streaks)

    lines = Lines(view.grid, view.options, read=winners_in)
    found = list(lines)
    runs = [line for line in found if isinstance(line, bytes)]
    if any(Bet.BANKER in run and Bet.PLAYER in run for run in runs):
        return lines.hands(runs, "run lengths, a shoe a line")
    return lines.hands(shoes_between(found, "caption", "blank"), "run lengths, a streak a line")
