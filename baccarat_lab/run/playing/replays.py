"""Tell the user of a program that often hands its sessions over to the interpreter."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator

from ...compiler.program import Program
from ...compiler.refusal import SourceLine
from ...compiler.runtime.heap import HALF
from ...language.loading import rulebook_of
from .compiling import shown_line
from .job import Job
from .play import Replay

OFTEN = 0.01  # the share of sessions replayed that draws a note
_USUAL_CAUSES = (
    f"The usual causes are an integer that outgrows 64 bits (cap it), state of over {HALF * 8 >> 20} MB,"
    " the order of a set, an exception that compiled code cannot catch (test with `if` beforehand),"
    " and a cached function that returns other than plain numbers, Bets, text, None or tuples of them."
)


def replay_notes(job: Job, replays: Counter[Replay], played: list[int]) -> Iterator[str]:
    """Yield a note for each program that often fell back to the interpreter, about the cell where it did so most.

    `played` counts their sessions.
    """
    places: dict[int, Counter[SourceLine | None]] = defaultdict(Counter)
    for replay, count in replays.items():
        places[replay.contender][replay.place] += count
    noted: set[Program | None] = set()
    for index in sorted(places, key=lambda index: (-places[index].total(), index)):
        contender = job.contenders[index]
        replayed = places[index].total()
        sessions = played[index]
        if replayed <= OFTEN * sessions or contender.program in noted:
            continue
        noted.add(contender.program)
        place = max(places[index], key=lambda place: (places[index][place], place or SourceLine("", 0)))
        if any(rulebook_of(start.cls) for start in contender.starts):
            slower = f"played {replayed:,} of {sessions:,} sessions more slowly, with the same results"
            yield f"{contender.label} {slower}. A number in its rules grows very large."
            continue
        where = f"at {shown_line(place)}" if place else "outside the strategy's own lines"
        yield (
            f"{contender.label} had {replayed:,} of {sessions:,} sessions replayed interpreted, which is slower"
            f" but gives the same results. Most were handed over {where}."
            f" {_USUAL_CAUSES}"
        )
