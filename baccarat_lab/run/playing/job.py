"""Define what a worker needs to play any batch of a run."""

from __future__ import annotations

import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import TypeVar, cast

import numpy as np

from ...compiler.memory import LoadedImage
from ...compiler.program import Program
from ...compiler.runtime.heap import HALF, Heap
from ...dealing.dealer import dealer
from ...dealing.replayed import RecordedShoes
from ...dealing.seeded import DealtShoes, deal_whole
from ...engine.seat import Seat
from ...engine.session import Session
from ...engine.shoes import Dealing, FindWhole, Recording, Shoes
from ...engine.snapshot import Snapshot
from ...engine.stake_sample import Sampling
from ...engine.terms import Terms
from ...planning.plan import Plan
from ...planning.twins import Twins
from ...plugins.isolation.guard import SessionGuard
from ...plugins.libraries import is_bundled
from .sampling import of_every_hand, of_some_hands

T = TypeVar("T")
POOL_WORDS = 4_000_000  # of dealt shoes, kept for the strategies that follow the first
_LONG_SHOE = 10_000  # hands
_WORDS_A_HAND = 32  # in the scoreboard's lists, with the room that they leave behind as they grow
_per_thread = threading.local()


def scratch(name: str, make: Callable[[], T]) -> T:
    """Return a large buffer that each thread makes once, since fresh pages cost more than dealing into them."""
    if not hasattr(_per_thread, name):
        setattr(_per_thread, name, make())
    return cast(T, getattr(_per_thread, name))


@dataclass
class Contender:
    """A `Contender` is a cell, as the engine needs it."""

    label: str
    starts: list[Snapshot]
    terms: Terms
    dealing: Dealing
    program: Program | None = None
    needs_isolation: bool = False  # some of it is not bundled
    twins: Twins | None = None
    other_clocks: frozenset[str] = frozenset()  # those that must show it a false time
    sampling: Sampling = Sampling()  # of the stakes that a `valued` batch values exactly

    @property
    def all_starts(self) -> tuple[Snapshot, ...]:
        """Return the starting states of its strategies, and then of its offers."""
        return *self.starts, *(offer.start for offer in self.terms.offers)

    @cached_property
    def counters(self) -> int:
        return sum(len(start.counters) for start in self.all_starts)

    def session(self) -> Session:
        return Session(Seat(self.starts, self.terms, dealer().random_bits))


@dataclass
class Job:
    """A `Job` is a plan, as the engine needs it. It can be sent to a worker."""

    seed: int
    contenders: list[Contender]
    trace_command: list[str] | None  # empty for a dict config, and None where faults need no such hint
    recording: Recording | None = None
    trajectories: int = 0  # how many rows of the ledger are logged
    checkpoints: tuple[int, ...] = ()
    shows_logs: bool = False
    is_muted: bool = False  # for sessions whose output has been seen
    keeps_images: bool = True  # for later batches, at 7 KB for each contender
    guards: dict[tuple[Snapshot, ...], SessionGuard] = field(default_factory=dict)  # by starting states
    images: dict[int, LoadedImage] = field(default_factory=dict, init=False)  # by contender; they hold addresses

    @classmethod
    def of(cls, plan: Plan) -> Job:
        contenders = [
            Contender(
                cell.label,
                [entry.start for entry in cell.entry.chain],
                cell.terms,
                cell.table.dealing,
                needs_isolation=not all(is_bundled(plugin.cls) for plugin in cell.plugins),
                twins=plan.twins.get(cell.label),
                sampling=(of_every_hand if plan.recorded else of_some_hands)(cell.terms, plan.sessions),
            )
            for cell in plan.cells
        ]
        return cls(
            plan.seed,
            contenders,
            plan.trace_command(),
            plan.stretch.recording if plan.stretch else None,
            plan.trajectories * plan.rows_each,
        )

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"images": {}, "guards": {}}

    @property
    def is_compiled(self) -> bool:
        return all(contender.program for contender in self.contenders)

    @property
    def rows_each(self) -> int:
        """Return the ledger's rows for each player.

        A batch is a multiple of it, since a player's visits go together.
        """
        career = self.contenders[0].terms.career
        return 1 if career is None else career.rows

    def longest(self) -> int:
        """Return an upper bound on the hands in a session."""
        return max(map(self._longest_of, self.contenders))

    def _longest_of(self, contender: Contender) -> int:
        terms = contender.terms
        if self.recording is None:
            return min(terms.hands, terms.shoes * contender.dealing.most_hands)
        return min(terms.hands, terms.shoes * self._longest_recorded_shoe, len(self.recording.words))

    @cached_property
    def _longest_recorded_shoe(self) -> int:
        assert self.recording is not None
        return int(self.recording.lengths.max())

    def new_heap(self, eager: bool = False) -> Heap:
        """Return a heap that also has room for the scoreboard of a recorded shoe far longer than any that is dealt."""
        hands = 0 if self.recording is None else self._longest_recorded_shoe
        return Heap(eager, HALF + hands * _WORDS_A_HAND if hands > _LONG_SHOE else HALF)

    def heap(self) -> Heap:
        """Return a heap for this thread."""
        is_usual = self.recording is None or self._longest_recorded_shoe <= _LONG_SHOE
        return scratch("heap", Heap) if is_usual else self.new_heap()

    def shoes_for(self, contenders: list[Contender], rows: range) -> Shoes:
        """Return the shoes of some contenders that deal alike, and number their sessions alike."""
        if self.recording is not None:
            return RecordedShoes(self.seed, self.recording, contenders[0].terms.shoes)
        pool = scratch("pool", lambda: np.empty(POOL_WORDS, np.int64)) if len(contenders) > 1 else None
        most_hands = max(contender.terms.hands for contender in contenders)
        first = contenders[0].terms.session_at(rows.start)
        sessions = range(first, first + len(rows))
        return DealtShoes(self.seed, contenders[0].dealing, most_hands, sessions, pool)

    def whole_shoes_for(self, contender: Contender, most_hands: int) -> FindWhole:
        """Return a way to find any of a contender's shoes. A recorded one is cut short at `most_hands`."""
        if self.recording is None:
            return partial(deal_whole, self.seed, contender.dealing)
        return partial(RecordedShoes(self.seed, self.recording, contender.terms.shoes).whole, most_hands=most_hands)

    def shortened(self, hands: int) -> Job:
        """Return a copy of the job with no session longer than `hands`, and nothing logged."""
        cut = [replace(one, terms=replace(one.terms, hands=min(hands, one.terms.hands))) for one in self.contenders]
        return replace(self, contenders=cut, trajectories=0, checkpoints=())
