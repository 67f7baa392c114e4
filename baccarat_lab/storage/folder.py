"""Store results in a folder or in memory.

In a folder they appear whole or not at all, and only the command's own files are touched.
"""

from __future__ import annotations

import contextlib
import errno
import io
import os
import shutil
import uuid
from collections.abc import Iterator, Sequence
from pathlib import Path
from types import TracebackType
from typing import IO, NamedTuple, Protocol, Self

import filelock

from ..errors import ResultsError
from .ownership import OutputFile

_LOCK = ".lab-lock"
_STAGING = ".lab-staging"
_PREVIOUS = ".lab-previous"
_JOURNAL = "incoming.txt"  # in _PREVIOUS, once every old file has been moved there


class Outputs(NamedTuple):
    """`Outputs` says what a command will do to a folder."""

    written: Sequence[OutputFile]  # the last of these marks a finished run
    stale: Sequence[OutputFile] = ()  # those that other runs of the command write, which would not belong with these
    inputs: Sequence[Path] = ()  # the files, and folders of files, that the command reads
    option: str = "--out"  # the one that chooses the place, if any does


class Store(Protocol):
    """A `Store` takes a run's files, which count only once they are published."""

    def open(self, name: str) -> contextlib.AbstractContextManager[IO[bytes]]: ...

    def sources(self) -> dict[str, Path | bytes]: ...

    def publish(self) -> None: ...

    def write(self, name: str, content: bytes) -> None:
        with self.open(name) as file:
            file.write(content)


class Memory(Store):
    def __init__(self) -> None:
        self._files: dict[str, Path | bytes] = {}

    @contextlib.contextmanager
    def open(self, name: str) -> Iterator[IO[bytes]]:
        with io.BytesIO() as file:
            yield file
            self._files[name] = file.getvalue()

    def sources(self) -> dict[str, Path | bytes]:
        return dict(self._files)

    def publish(self) -> None:
        pass


class Folder(Store):
    """A `Folder` is a results folder, whose files are written aside and then replace the earlier ones together.

    Entering it raises ResultsError if that would cost a file that no run wrote, or one of the `inputs`.
    """

    def __init__(self, path: Path, outputs: Outputs) -> None:
        self.path = path
        self._outputs = outputs
        self._written_to = path / _STAGING
        self._lock = filelock.FileLock(path / _LOCK, timeout=0)
        self._made: list[Path] = []

    def __enter__(self) -> Self:
        try:
            self._made = [folder for folder in (self.path, *self.path.parents) if not folder.exists()]
            self.path.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
        except filelock.Timeout:
            fix = "Wait for it, or choose another folder with --out."
            raise ResultsError(f"Another run is writing to {self.path}.", fix, about=self.path) from None
        except (OSError, ValueError) as fault:
            raise self._unwritable(fault) from None
        try:
            self._roll_back()
            shutil.rmtree(self._written_to, ignore_errors=True)
            self._files_to_replace()
            self._written_to.mkdir()
        except (OSError, ResultsError) as fault:
            self._release()
            raise self._unwritable(fault) if isinstance(fault, OSError) else fault from None
        return self

    def __exit__(self, kind: type[BaseException] | None, fault: BaseException | None, _: TracebackType | None) -> None:
        shutil.rmtree(self.path / _STAGING, ignore_errors=True)
        self._release()
        if isinstance(fault, OSError):
            cause = "the disk is full" if fault.errno == errno.ENOSPC else fault.strerror or fault
            fix = "Earlier results are untouched. Free some space, or choose another folder with --out."
            problem = f"The results could not be written to {self.path}: {cause}."
            raise ResultsError(problem, fix, about=self.path) from None

    @contextlib.contextmanager
    def open(self, name: str) -> Iterator[IO[bytes]]:
        with (self._written_to / name).open("wb") as file:
            yield file

    def sources(self) -> dict[str, Path | bytes]:
        paths = (self._written_to / file.name for file in self._outputs.written)
        return {path.name: path for path in paths if path.is_file()}

    def publish(self) -> None:
        previous = self.path / _PREVIOUS
        incoming = list(self.sources())
        previous.mkdir()
        name = ""
        try:
            for name in reversed(self._files_to_replace()):
                os.replace(self.path / name, previous / name)
            (previous / _JOURNAL).write_text("\n".join(incoming), "utf-8")
            for name in incoming:
                os.replace(self._written_to / name, self.path / name)
            os.replace(previous, self._written_to / _PREVIOUS)  # from here on the new files stand
        except BaseException as fault:
            self._roll_back()
            if not isinstance(fault, OSError | ResultsError):
                raise
            kept = self.path / f"finished-{uuid.uuid4().hex[:8]}"
            kept.mkdir()
            for new in incoming:
                os.replace(self._written_to / new, kept / new)
            fix = f"The earlier results stand, and the finished new ones are in {kept}"
            if isinstance(fault, ResultsError):
                raise ResultsError(fault.problem, fix, about=fault.place) from None
            problem = f"{self.path / name} could not be replaced ({fault.strerror}); it may be open in Excel."
            raise ResultsError(problem, fix, about=self.path / name) from None
        self._written_to = self.path

    def _files_to_replace(self) -> list[str]:
        """Return the names of the earlier run's files that are there. Raise ResultsError for any other in the way."""
        written, stale, inputs, option = self._outputs
        or_elsewhere = f", or choose another place with {option}" if option else ""
        if any(_is_same_file(source, self.path) for source in inputs):
            problem = f"{self.path} is the folder of shoes that this run reads, so its results cannot go there."
            raise ResultsError(problem, f"Choose another place with {option}.", about=self.path)
        names = []
        for file in (*stale, *written):
            path = self.path / file.name
            is_ours = file.was_written_at(path)
            if not os.path.lexists(path) or not (is_ours or file in written):
                continue
            if any(_is_same_file(source, path) for source in inputs):
                problem = (
                    f"{path} is an input of this run, which would {'replace' if file in written else 'delete'} it."
                )
                raise ResultsError(problem, f"Read a copy of it that lies elsewhere{or_elsewhere}.", about=path)
            if not is_ours:
                problem = f"{path} is not as an earlier run wrote it, and this run would replace it."
                raise ResultsError(problem, f"Rename or delete it{or_elsewhere}.", about=path)
            names.append(file.name)
        return names

    def _roll_back(self) -> None:
        """Undo a swap that failed, or that a crash cut short."""
        previous = self.path / _PREVIOUS
        staging = self.path / _STAGING
        if not previous.is_dir():
            return
        journal = previous / _JOURNAL
        if journal.exists():
            staging.mkdir(exist_ok=True)
            for name in journal.read_text("utf-8").splitlines():
                if (self.path / name).exists():
                    os.replace(self.path / name, staging / name)
            journal.unlink()
        for old in previous.iterdir():
            os.replace(old, self.path / old.name)
        previous.rmdir()

    def _release(self) -> None:
        with contextlib.suppress(OSError):  # Windows cannot remove it while it is held, and removes it on release
            (self.path / _LOCK).unlink()
        self._lock.release()
        with contextlib.suppress(OSError):
            for folder in self._made:
                folder.rmdir()

    def _unwritable(self, fault: Exception) -> ResultsError:
        cause = "it is a file" if os.path.isfile(self.path) else getattr(fault, "strerror", None) or fault
        problem = f"Results cannot be written to {self.path}: {cause}."
        return ResultsError(problem, "Choose another folder with --out.", about=self.path)


def _is_same_file(source: Path, path: Path) -> bool:
    try:
        return source.samefile(path)
    except (OSError, ValueError):
        return False


def store_for(out: Path | None, outputs: Outputs) -> contextlib.AbstractContextManager[Store]:
    """Return the folder `out`, or memory where there is none."""
    return Folder(out, outputs) if out else contextlib.nullcontext(Memory())


def recover(path: Path) -> None:
    """Put back the earlier results, if a crash came in the middle of replacing them."""
    if (path / _PREVIOUS).is_dir():
        with Folder(path, Outputs(())):
            pass
