"""Print to the terminal. Users' text is never markup, and a closed pipe only silences the output."""

from __future__ import annotations

import contextlib
import errno
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import IO, Any

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..errors import Progress, ignore

_WIDTH_OF_A_FILE = 100


class _Console(Console):
    def __init__(self, stderr: bool = False) -> None:
        super().__init__(stderr=stderr, markup=False, highlight=False, emoji=False)
        if not self.is_terminal and "COLUMNS" not in os.environ:
            self.width = _WIDTH_OF_A_FILE

    def print(self, *objects: Any, **options: Any) -> None:
        with _until_pipe_closes(self.file):
            super().print(*objects, **options)

    def on_broken_pipe(self) -> None:
        raise BrokenPipeError


@contextlib.contextmanager
def _until_pipe_closes(stream: IO[str]) -> Iterator[None]:
    """Silence a stream whose reader has gone. Windows reports that as an invalid argument."""
    try:
        yield
    except OSError as fault:
        if not isinstance(fault, BrokenPipeError) and not (os.name == "nt" and fault.errno == errno.EINVAL):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


out = _Console()
err = _Console(stderr=True)


def text(content: object, style: str = "") -> Text:
    """Return text for printing, with its control characters escaped."""
    return Text(re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", lambda found: repr(found[0])[1:-1], str(content)), style)


def say(content: object = "", style: str = "") -> None:
    out.print(text(content, style))


def say_unbroken(content: str) -> None:
    """Print without wrapping, for a path or a command that must survive copying."""
    out.print(text(content), soft_wrap=True)


def count_lines(show: Callable[[], None]) -> int:
    """Return how many lines a function would print."""
    with out.capture() as captured:
        show()
    return captured.get().count("\n")


def note(message: str) -> None:
    err.print(Text.assemble(("Note: ", "yellow"), text(message)), soft_wrap=True)


def error(message: str) -> None:
    err.print(Text.assemble(("Error: ", "bold red"), text(message)), soft_wrap=True)


def write_csv(content: bytes) -> None:
    """Print CSV as UTF-8, whatever the terminal's own encoding."""
    with _until_pipe_closes(sys.stdout):
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()


def table(
    headers: Sequence[str], rows: Iterable[Sequence[object]], left: Sequence[int] = (0,), fixed: Sequence[int] = ()
) -> None:
    """Print a table.

    The `left` columns are text that wraps, the `fixed` ones text that does not, and the others numbers.
    """
    rows = list(rows)
    widths = (
        max(cell_len(str(cell).replace("\n", " ")) for cell in column) for column in zip(headers, *rows, strict=False)
    )
    if sum(width + 2 for width in widths) <= out.width:  # then no header needs its second line
        headers = [header.replace("\n", " ") for header in headers]
    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1))
    for at, header in enumerate(headers):
        grid.add_column(
            text(header), justify="left" if at in (*left, *fixed) else "right", overflow="fold", no_wrap=at not in left
        )
    for row in rows:
        grid.add_row(*(cell if isinstance(cell, Text) else text(cell) for cell in row))
    out.print(grid)


def facts(pairs: Mapping[str, object]) -> None:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="dim", no_wrap=True)
    grid.add_column(overflow="fold")
    for name, value in pairs.items():
        grid.add_row(text(name), text(value))
    out.print(grid)


@contextlib.contextmanager
def progress() -> Iterator[Progress]:
    """Show a progress bar on standard error, if that is a terminal."""
    if not err.is_terminal:
        yield ignore
        return
    from rich import progress as bars

    columns = bars.TextColumn("{task.description}", markup=False), bars.BarColumn(), bars.TaskProgressColumn()
    with bars.Progress(*columns, bars.TimeRemainingColumn(), console=err, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Starting", total=None)
        yield lambda stage, done, total: bar.update(task, description=stage[-45:], completed=done, total=total)
