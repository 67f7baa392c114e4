"""What a worker needs to play any batch of a run, and the compiling that prepares it."""

from __future__ import annotations

import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from ..config.plan import Plan
from ..engine.dealer import kernels
from ..engine.ledger import Ledger
from ..engine.seat import Seat
from ..engine.session import Session
from ..engine.shoes import Dealing, DealtShoes, RecordedShoes, Recording, Shoes
from ..engine.snapshot import Snapshot
from ..engine.terms import Terms
from ..errors import Notify, Progress
from ..plugins.loading import shown

if TYPE_CHECKING:
    from ..compiler.kinds import Unsupported
    from ..compiler.program import Program

POOL_WORDS = 4_000_000  # of dealt shoes, kept for the strategies that follow the first
_per_thread = threading.local()


def scratch(name: str, make: Callable[[], Any]) -> Any:
    """A large buffer that each thread makes once, since fresh pages cost more than dealing into them."""
    if not hasattr(_per_thread, name):
        setattr(_per_thread, name, make())
    return getattr(_per_thread, name)


@dataclass
class Contender:
    """A cell, as the engine needs it."""

    label: str
    starts: list[Snapshot]
    terms: Terms
    dealing: Dealing
    program: Program | None = None

    def session(self) -> Session:
        return Session(Seat(self.starts, self.terms, kernels().random_bits))


@dataclass
class Job:
    seed: int
    contenders: list[Contender]
    trace_command: list[str] | None  # empty for a dict config, and None where faults need no such hint
    recording: Recording | None = None
    trajectories: int = 0
    checkpoints: tuple[int, ...] = ()
    images: dict[int, Any] = field(default_factory=dict, init=False)  # by contender; they hold addresses

    @classmethod
    def of(cls, plan: Plan) -> Job:
        contenders = [
            Contender(cell.label, [entry.start for entry in cell.entry.chain], cell.terms, cell.table.dealing)
            for cell in plan.cells
        ]
        return cls(
            plan.seed,
            contenders,
            plan.trace_command(),
            plan.recorded.recording if plan.recorded else None,
            plan.trajectories,
        )

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"images": {}}

    @property
    def is_compiled(self) -> bool:
        return all(contender.program for contender in self.contenders)

    def longest(self) -> int:
        """No session has more hands."""
        recorded = None if self.recording is None else (int(self.recording.lengths.max()), len(self.recording.words))
        shoes = [(c.terms, *(recorded or (c.dealing.most_hands, c.terms.hands))) for c in self.contenders]
        return max(min(terms.hands, terms.shoes * each, in_all) for terms, each, in_all in shoes)

    def shoes_for(self, contenders: list[Contender], sessions: range) -> Shoes:
        """The shoes of some contenders that deal alike."""
        if self.recording is not None:
            return RecordedShoes(self.seed, self.recording, contenders[0].terms.shoes)
        pool = scratch("pool", lambda: np.empty(POOL_WORDS, np.int64)) if len(contenders) > 1 else None
        return DealtShoes(self.seed, contenders[0].dealing, max(c.terms.hands for c in contenders), sessions, pool)

    def shortened(self, hands: int) -> Job:
        """The same, with no session longer than `hands` and nothing logged."""
        cut = [replace(c, terms=replace(c.terms, hands=min(hands, c.terms.hands))) for c in self.contenders]
        return replace(self, contenders=cut, trajectories=0, checkpoints=())


def translate_one(job: Job, contender: Contender) -> Program:
    """Raises Unsupported."""
    from ..compiler.program import translate

    return translate(contender.session(), job.shoes_for([contender], range(1, 2)), Ledger(1, 1, 1))


def compile_job(job: Job, notify: Notify, progress: Progress) -> None:
    """Give a program to each contender that compiles. The cells of a sweep share theirs."""
    from ..compiler.kinds import Unsupported
    from ..compiler.program import shape_of

    by_shape: dict[Hashable, list[Contender]] = {}
    shapes: dict[int, Hashable] = {}
    for contender in job.contenders:
        if id(contender.starts[0]) not in shapes:
            shapes[id(contender.starts[0])] = tuple(map(shape_of, contender.starts))
        by_shape.setdefault(shapes[id(contender.starts[0])], []).append(contender)
    for done, alike in enumerate(by_shape.values()):
        progress("Compiling", done, len(by_shape))
        try:
            program = translate_one(job, alike[0])
        except Unsupported as refusal:
            notify(f"{alike[0].label} runs interpreted, which is slower: {reason_of(refusal)}.")
            continue
        _ = program.function  # built here, where progress shows, and cached for the workers
        for contender in alike:
            contender.program = program


def reason_of(refusal: Unsupported) -> str:
    return refusal.reason + (f" ({shown(refusal.place[0])}, line {refusal.place[1]})" if refusal.place else "")
