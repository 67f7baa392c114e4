"""Read back the files of a finished backtest, and check them."""

from __future__ import annotations

import math
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

import numpy as np
import polars as pl

from ..config.labels import shortened
from ..config.session import SessionSettings
from ..config.table import TableSettings
from ..errors import ResultsError
from ..game.names import plain_name
from ..storage import damage
from ..storage.columns import as_given
from ..storage.layout import Content, Layout, names_in, record_of, scan_text
from ..storage.long_files import SESSIONS, TRAJECTORIES, WORST
from ..storage.manifest import MANIFEST, Manifest
from ..storage.ownership import OutputFile
from ..storage.swept import swept_in
from ..system.shell import command_line
from .best import BestBy
from .careers import CAREERS
from .comparison import COMPARISON, ComparisonRow
from .format_1 import migrated_comparison, migrated_summary
from .record import HOLDOUT, RECORD_LAYOUTS, RUNNING, SHOES
from .sample import BAND_SESSIONS, BANDS
from .streaks import STAKES, STREAKS
from .summary import SUMMARY
from .summary_rows import SummaryRow

REPORT = "report.html"
REPORT_FILE = OutputFile.matching(REPORT, r"<!DOCTYPE html>.*?Content-Security-Policy.*? - Baccarat Lab</title>")
CSV_FILES = tuple(layout.file for layout in (SESSIONS, TRAJECTORIES, BANDS, COMPARISON, SUMMARY))
LATER_FILES = tuple(layout.file for layout in (STREAKS, STAKES, WORST, CAREERS))  # an older folder lacks these
RECORD_FILES = tuple(layout.file for layout in RECORD_LAYOUTS)
BACKTEST_FILES = (*CSV_FILES, *LATER_FILES, *RECORD_FILES, REPORT, MANIFEST)
ROWS_AT_ONCE = 500_000
_USUAL_SESSION = SessionSettings().by_key()
_SCANNED_WHOLE = 64 * 2**20  # in a larger file, polars would read far past the first rows, into memory
_HELD = 16 * 2**20  # a smaller file is read at once, so that a later run into its folder cannot change this result


class FinishedRun:
    """A `FinishedRun` has a run's tables as polars DataFrames, with money as floats. `config` is its run.yaml."""

    def __init__(self, sources: Mapping[str, Content], folder: Path | None = None) -> None:
        self.folder = folder
        self._contents = {name: _held(source) for name, source in sources.items() if name != REPORT}
        self._stamps = {name: _stamp(content) for name, content in self._contents.items()}
        manifest = self._contents[MANIFEST]
        text = manifest if isinstance(manifest, bytes) else manifest.read_bytes()
        self.config = Manifest.from_yaml(text, self._path_of(MANIFEST))

    @property
    def name(self) -> str:
        """Return the run's name."""
        return self.config.name

    @property
    def notes(self) -> list[str]:
        """Return what the run had to say, such as that a strategy ran interpreted."""
        return list(self.config.run.notes)

    @cached_property
    def summary(self) -> pl.DataFrame:
        """Return summary.csv in the newest format, and in the config's order however the file has been sorted since."""
        summary = self._summary_as_listed
        if self.comparison.is_empty():
            return summary
        labels = [self.comparison["baseline"][0], *self.comparison["strategy"]]
        with self._reading(SUMMARY):
            damage.check_labels(summary["strategy"].to_list(), labels)
        return summary.sort(pl.col("strategy").cast(pl.Enum(labels)))

    @cached_property
    def sessions(self) -> pl.DataFrame:
        """Return a row for each session and strategy."""
        return self._read(SESSIONS, self._session_rows)

    @cached_property
    def trajectories(self) -> pl.DataFrame:
        """Return a row for each hand of the sessions that were kept."""
        return self._read(TRAJECTORIES)

    @cached_property
    def bands(self) -> pl.DataFrame:
        """Return the spread of each strategy's bankroll, at some hands along a session."""
        return self._read(BANDS)

    @cached_property
    def streaks(self) -> pl.DataFrame:
        """Return how often each drawn strategy met winning and losing streaks of each length."""
        return self._read_if_there(STREAKS)

    @cached_property
    def stakes(self) -> pl.DataFrame:
        """Return how often each drawn strategy reached each stake."""
        return self._read_if_there(STAKES)

    @cached_property
    def worst(self) -> pl.DataFrame:
        """Return the hands of each drawn strategy's worst session."""
        return self._read_if_there(WORST)

    @cached_property
    def careers(self) -> pl.DataFrame:
        """Return a row for each player and strategy, or none without a `career`."""
        if not self.config.career:
            return CAREERS.read(CAREERS.header())
        return self._read_if_there(CAREERS, self._cells * self.config.sessions)

    @cached_property
    def shoes(self) -> pl.DataFrame:
        """Return each recorded shoe's result, but for the holdout. Seeded shoes have no rows."""
        facts = self.config.run.recorded
        return self._read_shoes(SHOES, facts.shoes - facts.held_out if facts else 0, "profit_total")

    @cached_property
    def holdout(self) -> pl.DataFrame:
        """Return the result of each recorded shoe that was kept apart."""
        facts = self.config.run.recorded
        return self._read_shoes(HOLDOUT, facts.held_out if facts else 0, "holdout_profit_total")

    @cached_property
    def running(self) -> pl.DataFrame:
        """Return each drawn strategy's profit along the whole record, and what luck would give."""
        facts = self.config.run.recorded
        if facts is None or not self._has_total("profit_total"):
            return RUNNING.read(RUNNING.header())
        running = self._read(RUNNING)
        with self._reading(RUNNING):
            damage.check_running(running, self.summary["strategy"].to_list(), facts.hands)
        return running

    @cached_property
    def comparison(self) -> pl.DataFrame:
        """Return a row for each strategy but the first, which it is set against."""
        with self._reading(COMPARISON) as content:
            comparison = COMPARISON.read(content)
            if self.config.format_version == 1:
                comparison = migrated_comparison(comparison, self._summary_as_listed)
            return _checked(COMPARISON, comparison, self._cells - 1)

    @cached_property
    def _summary_as_listed(self) -> pl.DataFrame:
        with self._reading(SUMMARY) as content:
            if self.config.format_version == 1:
                summary = migrated_summary(content, self.config, self.setting)
            else:
                summary = SUMMARY.read(content, swept_in(names_in(content), self.config.sweeps.names))
            damage.check_played(_checked(SUMMARY, summary, self._cells))
            return summary

    @cached_property
    def swept(self) -> list[str]:
        """Return the columns of `summary` that are swept settings."""
        return swept_in(self._summary_as_listed.columns, self.config.sweeps.names)

    @cached_property
    def rows(self) -> list[SummaryRow]:
        """Return the summary's rows as objects."""
        names = shortened(self.summary["strategy"].to_list(), self.config.run.plugins)
        return [
            SummaryRow.of(row, self.swept, name, has_goal=bool(self.setting("session.stop_win", row)))
            for row, name in zip(self.summary.iter_rows(named=True), names, strict=True)
        ]

    @cached_property
    def best_by(self) -> dict[str, float]:
        """Return each label's value in the column that `best_by` names, where it has one."""
        wanted = BestBy.of(self.config.best_by).column
        column = {plain_name(name): name for name in self.summary.columns}.get(wanted, "profit_mean")
        return dict(self.summary.select("strategy", column).drop_nulls().iter_rows())

    @cached_property
    def best_first(self) -> list[SummaryRow]:
        """Return the rows in the order of `best_by`, and then of the expected mean."""
        sign = 1 if BestBy.of(self.config.best_by).lowest else -1
        values = {label: sign * value for label, value in self.best_by.items()}
        return sorted(self.rows, key=lambda row: (values.get(row.strategy, math.inf), -row.expected_mean))

    @cached_property
    def comparison_rows(self) -> list[ComparisonRow]:
        """Return the comparison's rows as objects."""
        return [record_of(ComparisonRow, row) for row in self.comparison.iter_rows(named=True)]

    def setting(self, name: str, cell: Mapping[str, object]) -> object:
        """Return a setting such as `table.decks`, for a cell with these swept values."""
        section, key = name.split(".")
        if name in cell:
            value = cell[name]
        elif section == "career":
            value = (self.config.career or {}).get(key)
        elif section == "table":
            value = self.config.table.get(key, getattr(TableSettings, key, None))
        else:
            value = self.config.session.get(key, _USUAL_SESSION.get(key))
        return None if value == "none" else value

    def first_rows(self, layout: Layout, count: int, labels: list[str], *columns: str) -> pl.DataFrame:
        """Return `strategy`, `session` and `columns`, for some strategies among a long file's first `count` rows."""
        with self._reading(layout) as content:
            if isinstance(content, Path) and content.stat().st_size > _SCANNED_WHOLE:
                content = b"".join(_first_lines(content, 1 + count))
            rows = layout.scan(content).head(count).select("strategy", "session", *columns)
            return rows.filter(pl.col("strategy").is_in(labels)).collect(engine="streaming")

    def first_sessions(self, count: int, labels: list[str], *columns: str) -> pl.DataFrame:
        """Return the same of sessions.csv, up to session `count`."""
        count = min(count, self.config.sessions * max(self._visits.values()))
        first = self.first_rows(SESSIONS, count * self._cells, labels, *columns).filter(pl.col("session") <= count)
        if first.height == count * len(labels):
            return first
        with self._reading(SESSIONS) as content:  # it has been sorted
            wanted = pl.col("strategy").is_in(labels) & (pl.col("session") <= count)
            return SESSIONS.scan(content).filter(wanted).select(first.columns).collect(engine="streaming")

    def in_cents(self, column: str) -> Iterator[np.ndarray]:
        """Yield a column of sessions.csv exactly, by session and then in the summary's order, a piece at a time."""
        labels = self.summary["strategy"].to_list()
        size = self._cells * self.config.sessions
        cell = as_given(pl.col("strategy")).replace_strict(labels, range(len(labels)), default=None)
        position = (pl.col("session").cast(pl.Int64) - 1) * len(labels) + cell
        cents = (pl.col(column).cast(pl.Decimal(38, 2)) * 100).cast(pl.Int64)
        with self._reading(SESSIONS) as content, tempfile.TemporaryFile() as file:
            amounts = np.memmap(file, np.int64, "w+", shape=size)  # on disk, since a run may outgrow memory
            seen = np.zeros(size, bool)
            found = 0
            whole = scan_text(content).drop_nulls(["profit", "end_reason"]).select(position=position, cents=cents)
            for piece in whole.filter(pl.col("position").is_between(0, size - 1)).collect_batches():
                positions = piece["position"].to_numpy()
                amounts[positions] = piece["cents"].to_numpy()
                seen[positions] = True
                found += piece.height
            damage.check_count(found, size)
            if not seen.all():
                raise damage.Damaged("it has some sessions twice, and lacks others")
            if column == "profit":
                totals = amounts.reshape(-1, len(labels)).sum(axis=0, dtype=float) / 100
                damage.check_profits(dict(zip(labels, totals, strict=True)), self.summary)
            for first in range(0, size, ROWS_AT_ONCE):
                yield np.array(amounts[first : first + ROWS_AT_ONCE])

    def check_files(self) -> None:
        """Raise ResultsError, naming the file, if one of a folder's long files has been cut or edited."""
        if self.folder is None:
            return
        labels = self.summary["strategy"].to_list()
        with self._reading(SESSIONS) as content:
            present = [name for name in names_in(content) if name in SESSIONS.names]
            placed = SESSIONS.scan(content).with_columns(row=self._row())
            kept = self.config.kept_sessions * max(self._visits.values())
            counted = damage.count_sessions(placed, present, BAND_SESSIONS, kept)
            damage.check_count(int(counted["rows"].sum()), self._session_rows)
            damage.check_labels(counted["strategy"].to_list(), labels)
            damage.check_profits(dict(counted.select("strategy", "profit").iter_rows()), self.summary)
        with self._reading(BANDS):
            damage.check_bands(self.bands, counted)
        with self._reading(TRAJECTORIES) as content:
            damage.check_trajectories(TRAJECTORIES.scan(content), counted)

    @property
    def _cells(self) -> int:
        return sum(self.config.sweeps.cells_by_entry)

    @property
    def _session_rows(self) -> int:
        return int(self.summary["sessions"].sum()) if self.config.career else self._cells * self.config.sessions

    @cached_property
    def _visits(self) -> dict[str, int]:
        """Return the most visits that a player makes, by label."""
        return {row.strategy: int(str(self.setting("career.visits", row.swept) or 1)) for row in self.rows}

    def _row(self) -> pl.Expr:
        """Return the ledger's row for each line of sessions.csv. See `Career`."""
        if not self.config.career:
            return pl.col("session")
        visits = pl.col("strategy").replace_strict(self._visits, default=1)
        earlier = pl.col("session") - 1
        return earlier // visits * max(self._visits.values()) + earlier % visits + 1

    def _has_total(self, column: str) -> bool:
        """Return whether the summary has a total. A stored run without it has none of the record's files."""
        return column in self.summary.columns

    def _read_shoes(self, layout: Layout, shoes: int, total: str) -> pl.DataFrame:
        if not self._has_total(total):
            return layout.read(layout.header())
        frame = self._read(layout, self._cells * shoes)
        with self._reading(layout):
            damage.check_totals(frame, dict(self.summary.select("strategy", total).iter_rows()))
        return frame

    def _read_if_there(self, layout: Layout, rows: int | None = None) -> pl.DataFrame:
        return self._read(layout, rows) if layout.file in self._contents else layout.read(layout.header())

    def _path_of(self, file: str) -> Path:
        return (self.folder or Path()) / file

    def _read(self, layout: Layout, rows: int | None = None) -> pl.DataFrame:
        with self._reading(layout) as content:
            return _checked(layout, layout.read(content), rows)

    @contextmanager
    def _reading(self, layout: Layout) -> Iterator[Content]:
        path = self._path_of(layout.file)
        again = command_line(["lab", "backtest", str(self._path_of(MANIFEST)), "--out", str(self.folder or ".")])
        fix = f"To make it again, move it away if it is there, and run `{again}`."
        if layout.file not in self._contents:
            raise ResultsError(f"{path} is missing.", fix, about=path)
        content = self._contents[layout.file]
        if _stamp(content) != self._stamps[layout.file]:
            problem = f"{path} has been replaced since this result was made."
            raise ResultsError(problem, "Load the folder again.", about=path)
        try:
            damage.check_columns(layout, names_in(content))
            yield content
        except (damage.Damaged, pl.exceptions.PolarsError) as fault:
            problem = f"{path} has been edited or damaged: {str(fault).splitlines()[0]}."
            raise ResultsError(problem, fix, about=path) from None


def _checked(layout: Layout, frame: pl.DataFrame, rows: int | None) -> pl.DataFrame:
    damage.check_filled(frame, layout.never_empty)
    if rows is not None:
        damage.check_count(frame.height, rows)
    return frame


def _first_lines(path: Path, count: int) -> Iterator[bytes]:
    """Yield whole lines, many at a time, until there have been at least `count`."""
    with path.open("rb") as file:
        while count > 0 and (lines := file.read(2**20) + file.readline()):
            count -= lines.count(b"\n")
            yield lines


def _held(source: Content) -> Content:
    if isinstance(source, bytes):
        return source
    return source.read_bytes() if source.stat().st_size <= _HELD else source.resolve()


def _stamp(content: Content) -> object:
    """Return something that differs once the file has been replaced."""
    if isinstance(content, bytes) or not content.exists():
        return None
    status = content.stat()
    return status.st_mtime_ns, status.st_size
