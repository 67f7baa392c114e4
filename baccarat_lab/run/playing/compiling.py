"""Give each contender a program, if it compiles and passes the audit."""

from __future__ import annotations

import contextlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import replace
from functools import cache, partial
from itertools import chain
from typing import NamedTuple

from ...codegen import native
from ...codegen.native import Effort
from ...compiler import program as programs
from ...compiler.program import SESSION, Program
from ...compiler.refusal import SourceLine, Unsupported
from ...compiler.shapes import shape_of
from ...compiler.stored_programs import StoredProgram
from ...engine.ledger import Ledger
from ...errors import Notify, Progress
from ...plugins.loading import shown
from .audit import SECONDS, audit
from .job import Contender, Job
from .program_inputs import ProgramInputs

# The hands that a program must play for an effort to save more time than it takes.
WORTH_QUICK_EFFORT = 1_500_000
WORTH_FULL_EFFORT = 5_000_000
_PREVIEW_SECONDS = 0.05  # for all its audits
_MOST_KEPT = 64  # programs
_OUR_FAULT = "This is a fault in Baccarat Lab; the results are not affected."
_NOT_ALLOWED = (
    "This system forbids making machine code, so the dealer and every strategy run interpreted, with the same results."
    " For speed, allow Python executable memory (SELinux's execmem, or systemd's MemoryDenyWriteExecute=no)."
)


class _Candidate(NamedTuple):
    """A `_Candidate` is a program that has yet to pass the audit."""

    built: Future[Program]
    inputs: ProgramInputs
    to_store_in: StoredProgram | None = None


class Programs:
    """`Programs` keeps compiled programs, by shape. The cells of a sweep share one, and so do later jobs."""

    def __init__(self, runs_often: bool = False) -> None:
        self._runs_often = runs_often
        self._kept: dict[object, _Candidate] = {}

    def give_to(self, job: Job, sessions: int, notify: Notify, progress: Progress, is_preview: bool) -> None:
        """Give each contender that compiles its program. A program that was kept is audited again, like a new one."""
        if not native.is_allowed():
            notify(_NOT_ALLOWED)
            return
        groups = _by_shape(job)
        seconds = _PREVIEW_SECONDS / len(groups) if is_preview else SECONDS
        hands = job.longest() * sessions
        candidates = {}
        builder = ThreadPoolExecutor(1)  # LLVM lets go of the GIL, so it works while the next strategy is translated
        try:
            for done, (shape, cells) in enumerate(groups.items()):
                progress("Compiling", done, len(groups))
                with _noting_a_refusal(cells[0], notify):
                    found = self._candidates(shape, job, cells[0], self._effort(hands * len(cells)), builder)
                    candidates[shape] = chain([next(found)], found)  # taking the first starts its build
            for done, (shape, untried) in enumerate(candidates.items()):
                progress("Checking compiled play", done, len(candidates))
                cells = groups[shape]
                with _noting_a_refusal(cells[0], notify):
                    differs = partial(audit, job, cells=cells, sessions=sessions, seconds=seconds)
                    program = self._first_to_pass(shape, untried, differs)
                    for cell in cells:
                        cell.program = program
        finally:
            builder.shutdown(cancel_futures=True)
        for cell in job.contenders:
            if cell.program and cell.program.skipped:
                notify(_skip_note(cell.label, cell.program.skipped[0]))
                break

    def _effort(self, hands: int) -> Effort:
        if hands >= WORTH_FULL_EFFORT:
            return Effort.FULL
        return Effort.QUICK if hands >= WORTH_QUICK_EFFORT or self._runs_often else Effort.NONE

    def _candidates(
        self, shape: object, job: Job, cell: Contender, effort: Effort, builder: Executor
    ) -> Iterator[_Candidate]:
        """Yield the program in memory, then the one on the disk, and last a new one."""
        kept = self._kept.get(shape)
        if kept and kept.built.result().effort >= effort and kept.inputs.is_current:
            yield kept
        inputs = ProgramInputs((start.cls for start in cell.all_starts), cell.terms.plugin_bets)
        stored = StoredProgram(shape)
        if program := stored.read():
            with contextlib.suppress(Unsupported):
                program.image(SESSION, cell.session())  # another state of the same shape may need other types
                yield _Candidate(builder.submit(_built, program, effort), inputs)
        yield _Candidate(builder.submit(_built, _translated(job, cell), effort), inputs, stored)

    def _first_to_pass(
        self, shape: object, candidates: Iterator[_Candidate], differs: Callable[[Program], str]
    ) -> Program:
        """Return the first program to pass the audit, and keep it for later."""
        self._kept.pop(shape, None)
        for built, inputs, to_store_in in candidates:
            program = built.result()
            if not (where := differs(program)):
                if to_store_in:
                    to_store_in.write(program)
                self._kept[shape] = _Candidate(built, inputs)
                if len(self._kept) > _MOST_KEPT:
                    del self._kept[next(iter(self._kept))]  # the least recently used
                return program
        raise Unsupported(f"compiled play differed from interpreted play {where}", _OUR_FAULT)


@contextlib.contextmanager
def _noting_a_refusal(cell: Contender, notify: Notify) -> Iterator[None]:
    try:
        yield
    except Unsupported as refusal:
        notify(f"{cell.label} runs interpreted, which is slower: {reason_of(refusal)}.")


def translate_one(job: Job, contender: Contender) -> Program:
    """Translate a contender into a program, without making machine code, or raise Unsupported."""
    return programs.translate(contender.session(), job.shoes_for([contender], range(1, 2)), Ledger(1, 1, 1))


def compile_one(job: Job, contender: Contender) -> Program:
    """Return a contender's program with machine code that is not optimised. Any failure is raised as Unsupported."""
    if not native.is_allowed():
        raise Unsupported("this system forbids making machine code", "Allow it executable memory.")
    return _built(_translated(job, contender), Effort.NONE)


def _translated(job: Job, contender: Contender) -> Program:
    job.shoes_for([contender], range(1, 2))  # a dealer that cannot be built is no fault of the strategy's
    with _failures_as_refusals():
        return translate_one(job, contender)


def _built(program: Program, effort: Effort) -> Program:
    """Return the program with its machine code, which is then cached for the workers."""
    program = replace(program, effort=effort)
    with _failures_as_refusals():
        program.function  # noqa: B018 (reading it builds the machine code)
    return program


@contextlib.contextmanager
def _failures_as_refusals() -> Iterator[None]:
    try:
        yield
    except Unsupported:
        raise
    except Exception as fault:
        first_line, _, _ = str(fault).strip().partition("\n")
        cause = f"{type(fault).__name__}: {first_line}"
        raise Unsupported(f"the compiler failed on it ({cause})", _OUR_FAULT) from fault


def reason_of(refusal: Unsupported) -> str:
    return f"{refusal.reason} ({shown_line(refusal.place)})" if refusal.place else refusal.reason


def _skip_note(label: str, place: SourceLine | None) -> str:
    where = f"{label}, at {shown_line(place)}" if place else label
    return f"Compiled play skips print and logging ({where}). To see them, use `lab trace` or --interpret."


def shown_line(place: SourceLine) -> str:
    return f"{shown(place.file)}, line {place.line}"


def _by_shape(job: Job) -> dict[object, list[Contender]]:
    groups: dict[object, list[Contender]] = defaultdict(list)
    shape = cache(shape_of)  # the cells of a swept table share their starting states
    for contender in job.contenders:
        shapes = tuple(map(shape, contender.all_starts))
        groups[shapes, contender.terms.shape, job.recording is None].append(contender)
    return groups
