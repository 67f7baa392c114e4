"""Give each page a helper process, and replace one that does not let go of work that is out of date."""

from __future__ import annotations

import asyncio
import contextlib
import multiprocessing
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path

import psutil

from .work import helper
from .work.news import Fault, Finished, Job, Letter, Ready, Started

PATIENCE = 3.0  # seconds for which old work may hold up new; compiling cannot be cancelled, and mostly takes less
Listener = Callable[[object], None]

_DIED = Fault("The work ended without an answer. A strategy may have ended it, or run out of memory.")


class _Helper:
    def __init__(self, scratch: Path) -> None:
        spawning = multiprocessing.get_context("spawn")
        self.pipe, theirs = spawning.Pipe()
        self._process = spawning.Process(target=helper.main, args=(theirs, Path(tempfile.mkdtemp(dir=scratch))))
        self._process.start()
        theirs.close()

    def pass_on(self, loop: asyncio.AbstractEventLoop, take: Callable[[_Helper, Letter | None], None]) -> None:
        """Pass each message from the process to `take`, and then None once the process has ended."""
        with contextlib.suppress(RuntimeError):  # the loop has closed
            with contextlib.suppress(EOFError, OSError):
                while True:
                    loop.call_soon_threadsafe(take, self, self.pipe.recv())
            loop.call_soon_threadsafe(take, self, None)

    def end(self) -> None:
        if self._process.is_alive():
            with contextlib.suppress(psutil.Error):
                helper.end_workers(psutil.Process(self._process.pid))
        self._process.kill()
        self._process.join()


class Helpers:
    """`Helpers` hands out helper processes. One is always started ahead, since loading takes a second or two."""

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self._spare = _Helper(scratch)
        self._taken: set[_Helper] = set()

    def take(self) -> _Helper:
        taken, self._spare = self._spare, _Helper(self.scratch)
        self._taken.add(taken)
        return taken

    def end(self, one: _Helper) -> None:
        self._taken.discard(one)
        one.end()

    def close(self) -> None:
        for one in (self._spare, *self._taken):
            self.end(one)


class Runner:
    """A `Runner` does one job at a time. A new one cancels the last, whose news is then never passed on."""

    def __init__(self, helpers: Helpers) -> None:
        self._helpers = helpers
        self._helper: _Helper | None = None
        self._is_ready = False
        self._number = 0
        self._job: Job | None = None
        self._listener: Listener | None = None
        self._alarm: asyncio.TimerHandle | None = None

    def ask(self, job: Job | None, listener: Listener | None = None) -> None:
        """Start a job, and cancel the last. With no job, only cancel."""
        self._number += 1
        self._job = job
        self._listener = listener
        if job or self._helper:
            self._send()

    def close(self) -> None:
        self._disarm()
        if self._helper:
            self._helpers.end(self._helper)
        self._helper = None

    def _send(self) -> None:
        loop = asyncio.get_running_loop()
        if self._helper is None:
            self._helper = self._helpers.take()
            self._is_ready = False
            threading.Thread(target=self._helper.pass_on, args=(loop, self._take), daemon=True).start()
        if self._is_ready:
            self._alarm = self._alarm or loop.call_later(PATIENCE, self._replace)
            with contextlib.suppress(OSError):  # it has ended, and word of that is on its way
                self._helper.pipe.send(Letter(self._number, self._job))

    def _take(self, sender: _Helper, letter: Letter | None) -> None:
        if sender is not self._helper:
            return
        if letter is None and self._alarm:  # in the middle of older work
            self._replace()
        elif letter is None:
            self.close()
            self._tell(_DIED)
        elif isinstance(letter.content, Ready):
            self._is_ready = True
            self._send()
        elif isinstance(letter.content, Started):
            self._disarm()
            if letter.number != self._number:
                self._alarm = asyncio.get_running_loop().call_later(PATIENCE, self._replace)
        elif letter.number == self._number:
            self._tell(letter.content)

    def _tell(self, news: object) -> None:
        listener = self._listener
        if isinstance(news, Finished | Fault):
            self._job = self._listener = None
        if listener:
            listener(news)

    def _replace(self) -> None:
        self.close()
        if self._job:
            self._send()

    def _disarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = None
