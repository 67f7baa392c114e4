"""Find hands that are in a record more often than chance allows, as when it was pasted twice."""

from __future__ import annotations

import math
from functools import cache
from itertools import compress, pairwise

import numpy as np

from .hands import Hands
from .limits import LONGEST_SHOE

_SAME_BY_CHANCE = 0.42  # the chance that two hands have the same winner
_BY_CHANCE = 1e-4  # the most that each search may risk finding a repeat in a record of fair shoes
SHORTEST_STRETCH = 20
_MOST_SEARCHED = 200_000  # hands; in a longer record, only a shoe's opening is looked for again inside it
_MOST_COPIES = 3  # of a short stretch inside a shoe; more of them are a made-up pattern, and no accident


def without_repeats(coups: np.ndarray, lengths: np.ndarray, parts: list[Hands]) -> tuple[np.ndarray, np.ndarray]:
    """Return a mask of the hands that count, and their shoes' lengths. The hands are those of the `parts` in turn."""
    hands = coups.astype(np.uint8)
    kept, opens = np.ones(len(hands), bool), np.zeros(len(hands), bool)
    opens[np.cumsum(lengths) - lengths] = True
    start = 0
    for before, after in pairwise(parts):
        start += len(before.coups)
        if (shared := _shared_hands(before, after)) is None:
            first, second = hands[start - len(before.coups) : start], hands[start : start + len(after.coups)]
            shared = _overlap(first.tobytes(), second.tobytes(), len(hands))
        else:
            opens[start] = False
        kept[start : start + shared] = False
    edges = [*np.flatnonzero(opens[kept]).tolist(), int(kept.sum())]
    kept[kept] = _counted_once(hands[kept].tobytes(), edges)
    return kept, np.diff(np.flatnonzero(opens[kept]), append=kept.sum())


def _shared_hands(before: Hands, after: Hands) -> int | None:
    """Return how many of a part's first hands end the one before, or None if it does not go on where that stops."""
    if not (before.closing and after.opening):
        return None
    first, last = after.opening[0], before.closing[-1]
    times_differ = 2 * len({one.time for one in before.closing}) > len(before.closing) > 1
    if first in before.closing and (first.number > 1 or first.id not in ("", "0", "1") or times_differ):
        shared = before.closing[before.closing.index(first) :]
        return len(shared) if shared == after.opening[: len(shared)] else None
    # A name or a number alone must be seen to change from shoe to shoe, since each file may have one of its own.
    is_divided = len(before.lengths) > 1 or (first.number and len(after.lengths) > 1)
    is_sure = (first.number and first.shoe) or (is_divided and before.lengths[-1] + after.lengths[0] <= LONGEST_SHOE)
    follows = first.shoe == last.shoe and first.number == (last.number + 1 if last.number else 0)
    return 0 if (first.shoe or first.number) and follows and is_sure else None


def _counted_once(hands: bytes, edges: list[int]) -> np.ndarray:
    shoes = [hands[start:end] for start, end in pairwise(edges)]
    is_kept = ~(_are_snapshots(shoes) | _are_snapshots(shoes[::-1])[::-1])
    is_kept[is_kept] = ~_are_copies([*compress(shoes, is_kept)])
    kept = np.repeat(is_kept, np.diff(edges))
    before = b""
    for start, shoe in compress(zip(edges, shoes, strict=False), is_kept):
        if overlap := _overlap(before, shoe, len(hands)):
            kept[start : start + overlap] = False
        if len(hands) <= _MOST_SEARCHED or len(shoe) > LONGEST_SHOE:
            kept[start + overlap : start + len(shoe)] = ~doubled(shoe[overlap:], len(hands))
        before = shoe
    return kept


def _too_many_for_chance(tries: int) -> int:
    return math.ceil(math.log(_BY_CHANCE / max(tries, 1)) / math.log(_SAME_BY_CHANCE))


@cache
def _shortest_stretch(hands: int) -> int:
    return max(_too_many_for_chance(2 * hands), SHORTEST_STRETCH)


def _are_copies(shoes: list[bytes]) -> np.ndarray:
    """Return whether each shoe has come before. A short one counts only with neighbours that are copied too."""
    firsts: dict[bytes, int] = {}
    back = np.array([at - firsts.setdefault(shoe, at) for at, shoe in enumerate(shoes)])
    stretch = np.cumsum(np.diff(back, prepend=0) != 0)
    hands = np.bincount(stretch, list(map(len, shoes)))[stretch]
    return np.asarray((back > 0) & (hands >= _too_many_for_chance(math.comb(len(shoes), 2))))


def _are_snapshots(shoes: list[bytes]) -> np.ndarray:
    """Return whether each shoe is only the beginning of the next."""
    begins = np.array([*map(bytes.startswith, shoes[1:], shoes), False])
    chain = np.cumsum(~begins) - ~begins
    growing = [at for at in np.flatnonzero(begins) if shoes[at] != shoes[at + 1] and not _is_a_pattern(shoes[at + 1])]
    hands = np.bincount(chain[growing], [len(shoes[at]) for at in growing], len(shoes))[chain]
    return np.asarray(begins & (hands >= _too_many_for_chance(2 * len(shoes))))


def _overlap(before: bytes, shoe: bytes, in_all: int) -> int:
    """Return how many of a shoe's or a file's first hands are in the one before, or 0 if that could be chance."""
    fewest = _shortest_stretch(in_all)
    start = before.find(shoe[:fewest]) if len(shoe) >= fewest else -1
    shared = before[start : start + len(shoe)]
    return len(shared) if start >= 0 and shoe.startswith(shared) and not _is_a_pattern(shoe) else 0


def doubled(hands: bytes, in_all: int) -> np.ndarray:
    """Return a mask of the stretches that copy the one just before them, in a part of a record of `in_all` hands."""
    found, fewest = np.zeros(len(hands), bool), _shortest_stretch(in_all)
    seen: dict[bytes, int] = {}
    for at in range(len(hands) - fewest + 1) if in_all <= _MOST_SEARCHED else (0, hands.find(hands[:fewest], 1)):
        opening = hands[at : at + fewest]
        size, seen[opening] = at - seen.get(opening, at), at
        if size >= fewest and not found[at] and hands.startswith(hands[at - size : at], at):
            if size < 2 * SHORTEST_STRETCH and hands.count(opening) > _MOST_COPIES:
                break
            found[at : at + size] = True
    return found


def _is_a_pattern(shoe: bytes) -> bool:
    """Return whether a shoe repeats itself, as BPBPBP does, and so is like others without being a copy."""
    return shoe.find(shoe[: len(shoe) * 2 // 3], 1) > 0
