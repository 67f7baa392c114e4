"""Recognise the words that people use for a hand's winner."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

from ..errors import DataError, quote
from ..game.bets import WINNERS, Bet

_WORDS = {
    Bet.BANKER: "b, banker, banco, bank, banca, banquero, banqueiro, 莊, 庄, 莊家, 庄家, 뱅커, 뱅, バンカー, "
    "แบงค์เกอร์, แบงก์เกอร์, แบงเกอร์, เจ้ามือ, cái, nhà cái",
    Bet.PLAYER: "p, player, punto, spiller, jugador, jogador, 閒, 闲, 閑, 閒家, 闲家, 플레이어, 플, プレイヤー, "
    "プレーヤー, ผู้เล่น, เพลเยอร์, เพลย์เยอร์, con, nhà con, tay con, người chơi",
    Bet.TIE: "t, tie, draw, tie game, it's a tie, it’s a tie, égalité, uavgjort, empate, 和, 和局, 타이, 무, 무승부, "
    "タイ, 引き分け, 引分, เสมอ, hòa",
}
# What may follow a side, as in `Banker wins!` and `bankerSuper6`. It is matched after folding.
_WINS = (
    "wins?|won|winner|natural|with (?:a )?(?:natural )?[0-9]|(?:super|lucky)[ _]?(?:6|six)|dragon[ _]?7|panda[ _]?8|"
    "gana|ganha|vence|venceu|thắng|ชนะ|승리?|勝ち|[勝胜]利?|[贏赢]"
)
CODES_HINT = "--codes 0=player,1=banker,2=tie (`codes` in a config)"
WINNERS_ALONE = "Add a column `winner` with a row for every hand, or put the winners alone in a file, as in BPBBT."
WON_OR_LOST = re.compile("w|l|wins?|won|lose|loss|lost|[贏赢输輸]")
_SEPARATORS = " \t\n,;|/、\"'[]"
_LONGEST_LABEL = 60
_LONGEST_PHRASE = 4  # words
_MOST_REMEMBERED = 10_000
_WINNER_BYTES = bytes(WINNERS)


@lru_cache(maxsize=4096)
def folded(text: str) -> str:
    """Return text without case, accents or padding. A spreadsheet's `1.0` becomes `1`."""
    letters = (c for c in unicodedata.normalize("NFKD", text) if unicodedata.category(c) not in ("Mn", "Cf"))
    return re.sub(r"^(\d+)[.,]0+$", r"\1", "".join(letters).casefold().strip().strip("'\"").rstrip(".。"))


_USUAL = {folded(word): winner for winner, words in _WORDS.items() for word in words.split(", ")}
_PHRASE = re.compile(rf"(?![a-z]{{2}}in$)(.+?)(?:[ _-]*(?:{folded(_WINS)}))*!*")  # `twin` is no tie


class UnknownLabel(Exception):
    def __init__(self, text: str) -> None:
        self.text = text


class Labels:
    """`Labels` reads winners by the user's `codes` or else the usual labels, and keeps in `met` those that it read."""

    def __init__(self, codes: Mapping[str, str]) -> None:
        self.known = dict(_USUAL)
        for code, meaning in codes.items():
            if folded(meaning) not in _USUAL or not folded(code):
                raise DataError(f"The code {quote(code)} means {quote(meaning)}, but must mean banker, player or tie.")
            if sum(folded(other) == folded(code) for other in codes) > 1:
                raise DataError(f"The code {quote(code)} is given twice, case and accents aside.", "Keep one.")
            self.known[folded(code)] = _USUAL[folded(meaning)]
        self.has_codes = bool(codes)
        self.has_digits = any(code.isdigit() for code in self.known)
        self.met: dict[str, Bet] = {}
        self.winner = lru_cache(_MOST_REMEMBERED)(self._winner)
        self._longest = _LONGEST_LABEL + max(map(len, self.known))
        separators = _SEPARATORS + ("" if any(code.startswith("-") for code in self.known) else "-")
        self._separators = re.compile(rf"[\s{re.escape(separators)}]+")
        self._cells = {"": b""}  # those already read, for speed
        # For `str.translate`: the letters already met become their winners, and separators go.
        self._letters: dict[int, str | None] = dict.fromkeys(map(ord, separators))
        self._letters |= dict.fromkeys(_WINNER_BYTES, "?")
        self._spells = any(len(code) > 1 and set(code) <= self.known.keys() for code in self.known)

    def _winner(self, text: str) -> Bet | None:
        if len(text.strip()) > self._longest:
            return None
        word = folded(text.strip())
        if word not in self.known and (phrase := _PHRASE.fullmatch(word)):
            return None if phrase[1].isdigit() else self.known.get(phrase[1])
        return self.known.get(word)

    def split(self, text: str) -> list[str]:
        """Split a run of hands, such as `BPB` or `Banker, Player`, into labels. A word that is no label stays whole."""
        if self.winner(text):
            return [text.strip()]
        words = [*filter(None, self._separators.split(text if text.isascii() else unicodedata.normalize("NFKC", text)))]
        found: list[str] = []
        at = 0
        while at < len(words):
            phrases = (words[at : at + size] for size in range(_LONGEST_PHRASE, 0, -1))
            phrase = next((phrase for phrase in phrases if self.winner(" ".join(phrase))), None)
            word = words[at]
            if phrase:
                found.append(" ".join(phrase))
            elif 2 * sum(word.count(letter) for letter in set(word) if self.winner(letter)) > len(word):
                found += word  # in a mistyped run, the odd letter is then named
            else:
                found.append(word)
            at += len(phrase or [word])
        return found

    def run(self, cells: list[str]) -> bytes:
        """Return the winners in these cells, a byte each, or raise `UnknownLabel`."""
        try:
            return b"".join(map(self._cells.__getitem__, cells))
        except KeyError:
            return b"".join(map(self._run_in, cells))

    def _run_in(self, text: str) -> bytes:
        if text in self._cells:
            return self._cells[text]
        is_short = len(text) <= _LONGEST_LABEL
        winners = text.translate(self._letters).encode(errors="replace")
        if winners.translate(None, _WINNER_BYTES) or (len(winners) > 1 and "," in text and self.winner(text)):
            winners = self._words_in(text)
        if is_short and len(self._cells) < _MOST_REMEMBERED:
            self._cells[text] = winners
        return winners

    def _words_in(self, text: str) -> bytes:
        words = self._separators.split(text)
        if not self.winner(text) and all(word in self.met for word in set(words) if word):
            return bytes(map(self.met.__getitem__, filter(None, words)))
        words = self.split(text)
        meanings = {word: self.meet(word) for word in dict.fromkeys(words)}
        return bytes(map(meanings.__getitem__, words))

    def run_at(self, text: str, place: str) -> bytes:
        """Return the winners in one cell, or refuse it with its place."""
        try:
            return self._run_in(text)
        except UnknownLabel as unknown:
            raise self.unknown(unknown.text, place) from None

    def meet(self, text: str, place: str = "") -> Bet:
        """Return a label's winner and remember it. An unknown one is refused at `place`, or raises `UnknownLabel`."""
        winner = self.winner(text)
        if winner is None:
            raise self.unknown(text, place) if place else UnknownLabel(text)
        self.met.setdefault(text, winner)
        if len(text) == 1 and not self._spells:
            self._letters[ord(text)] = chr(winner)
        return winner

    def unknown(self, text: str, place: str) -> DataError:
        """Return the error to show for a label that is not known."""
        if folded(text[:_LONGEST_LABEL]).isdigit() and not (self.has_codes or self.met):
            problem = f"{quote(text)} is a digit, and people number the sides differently."
            return DataError(problem, f"Say how, as in {CODES_HINT}.", place=place)
        if WON_OR_LOST.fullmatch(folded(text[:_LONGEST_LABEL])):
            return DataError(f"{quote(text)} says how a bet did, not which side won.", WINNERS_ALONE, place=place)
        fix = "Correct it, or if it is a side, say which with --codes LABEL=banker (`codes` in a config)."
        return DataError(f"{quote(text)} is not a known winner.", fix, place=place)


def parse_codes(text: str) -> dict[str, str]:
    """Parse the value of `--codes`, such as `0=player,1=banker,2=tie`."""
    codes: dict[str, str] = {}
    for pair in filter(str.strip, re.split("[,;]", text)):
        code, equals, meaning = (part.strip() for part in pair.partition("="))
        if not equals or code in codes:
            raise DataError("give each code once, as in --codes 0=player,1=banker,2=tie.", place=f"--codes {text}")
        codes[code] = meaning
    return codes
