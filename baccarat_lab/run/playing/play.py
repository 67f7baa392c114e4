"""Play some sessions of some contenders into a ledger, compiled where it can be."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

from ...compiler import turns
from ...compiler.memory import EngineWords, LoadedImage
from ...compiler.program import HEAP, LEDGER, SESSION, SHOES, Program
from ...compiler.refusal import SourceLine, Unsupported
from ...compiler.runtime.heap import Heap
from ...engine.counters import BadCounter
from ...engine.ledger import Ledger
from ...engine.money import MAX_BANKROLL, TooRich
from ...engine.session import Session
from ...engine.shoes import Shoes
from ...errors import Cancelled, StrategyError
from ...game.cases import Inexact
from ...game.paytable import NotRecorded
from ...game.side_bets import BadTier
from ...language.loading import fault_in_rules
from ...plugins.isolation.guard import SharedState
from ...plugins.loading import describe_fault, place_of
from ...plugins.output import logging_shown, muted
from ...system.shell import command_line
from . import memory_limit
from .isolated import play_isolated
from .job import Contender, Job
from .memory_limit import Outgrown

_MOST_TURNS = 256  # cells in one call of a program, whose images are all in memory meanwhile


class SessionFailed(StrategyError):
    """Raised when a strategy fails in one session."""

    _before_fix = "\n"


class Replay(NamedTuple):
    """A `Replay` says whose session fell back to the interpreter, and at which of the user's lines, if any."""

    contender: int
    place: SourceLine | None


@dataclass
class Noticed:
    """`Noticed` holds what play showed besides its results."""

    put_back: dict[int, str] = field(default_factory=dict)  # the name of shared state that changed, by contender
    replays: Counter[Replay] = field(default_factory=Counter)


def play(
    job: Job, which: Sequence[int], ledger: Ledger, heap: Heap | None = None, may_play_again: bool = False
) -> Noticed:
    """Fill one column of the ledger for each of `which`.

    Of several faults, that of the earliest session is raised, so the message does not depend on batches.
    A caller that `may_play_again` must catch PlayAgain, and then start over with a new ledger.
    """
    memory_limit.limit_mb()  # a bad setting is no fault of a strategy's
    by_dealing: dict[object, list[int]] = defaultdict(list)
    for column, index in enumerate(which):
        contender = job.contenders[index]
        career = contender.terms.career
        by_dealing[contender.dealing if job.recording is None else None, career and career.visits].append(column)
    player = _Player(job, which, ledger, ledger.sessions, heap, may_play_again)
    for columns in by_dealing.values():
        player.play(columns)
    if player.failure:
        raise player.failure
    ledger.counts.finish()
    if ledger.failures:
        raise ledger.failures[0]
    return player.noticed


@dataclass
class _Player:
    """A `_Player` plays contenders into one ledger. After a `failure`, its `sessions` are only those before it."""

    job: Job
    which: Sequence[int]  # the contender of each column
    ledger: Ledger
    sessions: range
    heap: Heap | None
    may_play_again: bool
    noticed: Noticed = field(default_factory=Noticed)
    failure: SessionFailed | None = None
    _shoes: Shoes = field(init=False)
    _engine_words: dict[tuple[Program, int], EngineWords] = field(default_factory=dict)  # by program, and id of terms

    def play(self, columns: list[int]) -> None:
        """Play some columns that are dealt the same shoes."""
        self._shoes = self.job.shoes_for([self._contenders[column] for column in columns], self.sessions)
        for at in range(0, len(columns), _MOST_TURNS):
            self._play_in_turn(columns[at : at + _MOST_TURNS])

    def _play_in_turn(self, columns: list[int]) -> None:
        self._engine_words.clear()
        images = {column: image for column in columns if (image := self._image_at(column))}
        for program, group in groupby(columns, lambda one: self._contenders[one].program if one in images else None):
            if program:
                self._play_compiled(program, {column: images[column] for column in group})
            else:
                for column in group:
                    self._play_interpreted(column)

    @cached_property
    def _contenders(self) -> list[Contender]:
        return [self.job.contenders[index] for index in self.which]

    def _image_at(self, column: int) -> LoadedImage | None:
        """Return None if the cell has no program, or its own values do not fit the program that it shares."""
        index, contender = self.which[column], self._contenders[column]
        if contender.program is None:
            return None
        try:
            image = self.job.images.get(index) or self._new_image(contender, contender.program)
        except Unsupported:
            return None
        if self.job.keeps_images:
            self.job.images[index] = image
        return image

    def _new_image(self, contender: Contender, program: Program) -> LoadedImage:
        session, key = contender.session(), (program, id(contender.terms))
        if key not in self._engine_words:
            self._engine_words[key] = EngineWords.of(program.layouts[SESSION], session)
        return program.image(SESSION, session, self._engine_words[key])

    def _play_interpreted(self, column: int) -> None:
        contender = self._contenders[column]
        if contender.program is not None:
            self._replay(column, contender.session(), self.sessions, None)
            return
        with muted() if self.job.is_muted else logging_shown() if self.job.shows_logs else nullcontext():
            self._interpret(column, contender.session(), self.sessions)

    def _play_compiled(self, program: Program, images: dict[int, LoadedImage]) -> None:
        """Play the columns of these images. Where the program gives up, replay that session, and call it again."""
        ledger = self.ledger
        self.heap = self.heap or self.job.heap()
        shared = [program.image(*root) for root in ((SHOES, self._shoes), (LEDGER, ledger), (HEAP, self.heap))]
        addresses = [image.address for image in shared]
        waiting = turns.turns_of({column: image.address for column, image in images.items()}, self.sessions.start)
        session_at = lru_cache(1)(lambda column: self._contenders[column].session())  # for a column's replays
        while len(waiting := waiting[waiting[:, turns.FIRST] < self.sessions.stop]):
            # The first turn may go on from a replay, and give up again before it opens a session itself.
            ledger.open(*waiting[0, [turns.COLUMN, turns.FIRST]].tolist())
            begun = program.function(waiting.ctypes.data, len(waiting), *addresses, self.sessions.stop - 1)
            waiting = waiting[begun - 1 :]  # the last that was begun may be unfinished
            _, column, first, gave_up = waiting[0].tolist()
            if not gave_up:
                break
            if ledger.failures:
                raise ledger.failures[0]
            ledger.rewind(column, first)
            number = ledger.session()
            self._replay(column, session_at(column), range(number, number + 1), program.replay_places[gave_up])
            waiting[0, turns.FIRST] = number + 1

    def _replay(self, column: int, session: Session, sessions: range, place: SourceLine | None) -> None:
        contender = self._contenders[column]
        with muted() if contender.program and contender.program.skipped else nullcontext():
            self._interpret(column, session, sessions)
        self.ledger.mark_replayed(column, sessions)
        self.noticed.replays[Replay(self.which[column], place)] += len(sessions)

    def _interpret(self, column: int, session: Session, sessions: range) -> None:
        """Play in Python. A failure is kept and raised later, since another column may fail in an earlier session."""
        contender, shoes = self._contenders[column], self._shoes

        def play_all(some: range) -> None:
            session.play_all(shoes, self.ledger, column, some.start, some.stop - 1)

        try:
            with memory_limit.limited(self.ledger.cancelled):
                if not contender.needs_isolation:
                    play_all(sessions)
                elif changed := play_isolated(self.job, contender, shoes, sessions, play_all, self.may_play_again):
                    self.noticed.put_back.setdefault(self.which[column], changed)
        except Cancelled:
            raise Cancelled("The run was cancelled.") from None
        except SharedState as fault:
            raise SharedState(fault.problem, fault.fix, place=f"{contender.label} ({fault.place})") from None
        except (Exception, SystemExit, Outgrown) as fault:
            if self.ledger.failures and not isinstance(fault, Outgrown):
                raise
            number = contender.terms.session_at(self.ledger.session())
            where = f"{contender.label} failed in session {number}, at hand {session.hand}"
            self.failure = SessionFailed(_cause(fault).rstrip(), self._how_to_trace(contender, number), place=where)
            self.failure.__cause__ = fault
            self.sessions = range(self.sessions.start, self.ledger.session())

    def _how_to_trace(self, contender: Contender, number: int) -> str:
        if self.job.trace_command is None:
            return ""
        if not self.job.trace_command:
            return f"To replay it: baccarat_lab.trace(config, session={number}), or `lab trace` with a config file."
        only = ["--strategy", contender.label] if len(self.job.contenders) > 1 else []
        return f"To replay it: {command_line([*self.job.trace_command, '--session', str(number), *only])}"


def _cause(fault: BaseException) -> str:
    if isinstance(fault, TooRich):
        limit = f"a bankroll of {MAX_BANKROLL / 100:.0e}, or {2**63 / 100:.0e} wagered"
        return f"its money passed what one session can hold ({limit}). Set max_bet or stop_win, or use smaller amounts."
    if isinstance(fault, Outgrown):
        place = f" ({place_of(fault)})" if place_of(fault) else ""
        problem = f"its state grew by more than {memory_limit.limit_mb():,} MB{place}"
        return f"{problem}. Keep only what it needs, as in a deque with a maxlen, or raise {memory_limit.VARIABLE}."
    if isinstance(fault, BadCounter | BadTier | Inexact):
        return f"{fault}."
    in_rules = fault_in_rules(fault)
    if isinstance(fault, NotRecorded):
        place = place_of(fault) if in_rules is None else ""
        problem = f"{fault} ({place})" if place else str(fault)
        return f"{problem}. Use hands with full cards, or keep to Banker, Player and Tie."
    return f"{in_rules}." if in_rules else describe_fault(fault)
