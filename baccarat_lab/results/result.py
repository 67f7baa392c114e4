"""A finished run, in memory or in a folder."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl

from ..config.settings import SessionSettings, TableSettings
from ..errors import ResultsError
from . import rows, tables
from .folder import Folder, recover
from .manifest import from_yaml

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_NEEDED = {
    "sessions.csv": rows.SESSIONS,
    "trajectories.csv": rows.TRAJECTORIES,
    "bands.csv": ("strategy", "hand", "bankroll_mean", "bankroll_median", "playing"),
    "comparison.csv": tables.COMPARISON,
    "summary.csv": ("strategy", "sessions", "profit_mean", "profit_std", "p_broke", "warning"),
}
BACKTEST_FILES = (*_NEEDED, "report.html", "run.yaml")
_HELD = 16 * 2**20  # a smaller file is read at once, so that a later run into its folder cannot change this result


class Result:
    """The tables of a run as polars DataFrames, with money as floats, and its charts."""

    def __init__(self, sources: dict[str, Path | bytes], folder: Path | None = None) -> None:
        self.folder = folder
        self._sources = {name: _held(source) for name, source in sources.items() if name != "report.html"}
        self._stamps = {name: _stamp(source) for name, source in self._sources.items()}
        manifest = self._sources["run.yaml"]
        content = manifest if isinstance(manifest, bytes) else manifest.read_bytes()
        self.manifest = from_yaml(content, (folder or Path()) / "run.yaml")

    @property
    def name(self) -> str:
        return str(self.manifest["name"])

    @property
    def notes(self) -> list[str]:
        """What the run had to say, such as that a strategy ran interpreted."""
        return list(self.manifest["run"].get("notes", []))

    @cached_property
    def summary(self) -> pl.DataFrame:
        return self._read("summary.csv")

    @cached_property
    def sessions(self) -> pl.DataFrame:
        return self._read("sessions.csv")

    @cached_property
    def trajectories(self) -> pl.DataFrame:
        return self._read("trajectories.csv")

    @cached_property
    def bands(self) -> pl.DataFrame:
        return self._read("bands.csv")

    @cached_property
    def comparison(self) -> pl.DataFrame:
        return self._read("comparison.csv")

    @property
    def swept(self) -> list[str]:
        """The columns of `summary` that are swept settings."""
        return [column for column in self.summary.columns if tables.is_swept(column)]

    def setting(self, name: str, cell: dict[str, Any]) -> Any:
        """A setting such as `table.decks`, for one row of `summary`."""
        section, key = name.split(".")
        defaults = TableSettings if section == "table" else SessionSettings
        value = cell[name] if name in cell else self.manifest[section].get(key, getattr(defaults, key, None))
        return None if value == "none" else value

    def first_rows(self, file: str, count: int, labels: list[str]) -> pl.DataFrame:
        """The rows of some strategies among a long file's first `count`, without reading the rest."""
        with self._reading(file) as source:
            return (
                tables.scan_csv(source).head(count).filter(pl.col("strategy").is_in(labels)).collect(engine="streaming")
            )

    def profits_in_cents(self) -> Iterator[np.ndarray]:
        """The profit column of sessions.csv, exactly, a piece at a time."""
        with self._reading("sessions.csv") as source:
            cents = (pl.col("profit").cast(pl.Decimal(38, 2)) * 100).cast(pl.Int64)
            for piece in pl.scan_csv(source, infer_schema=False, glob=False).select(cents).collect_batches():
                yield piece.to_series().to_numpy()

    def figures(self) -> dict[str, Figure]:
        """The report's charts, as matplotlib figures."""
        from ..report.page import figures

        return figures(self)

    def html(self) -> str:
        """The report, as one self-contained page."""
        from ..report.page import render

        return render(self)

    def write_report(self) -> Path:
        """Write report.html into the run's folder."""
        if self.folder is None:
            raise ResultsError(
                "This result has no folder. Pass out= to backtest(), or save the text of html() yourself."
            )
        with Folder(self.folder, ["report.html"]) as folder:
            folder.write("report.html", self.html().encode())
            folder.publish()
        return self.folder / "report.html"

    def __repr__(self) -> str:
        from ..report.answer import answer

        shown = self.summary.select("strategy", "sessions", "profit_mean", "theoretical_mean", "p_profit", "p_broke")
        return f"{' '.join(answer(self))}\n{shown}"

    def _repr_html_(self) -> str:
        from ..report.page import render

        return render(self, brief=True)

    def _read(self, name: str) -> pl.DataFrame:
        with self._reading(name) as source:
            return tables.read_csv(source)

    @contextmanager
    def _reading(self, name: str) -> Iterator[Path | bytes]:
        source, place = self._sources[name], (self.folder or Path()) / name
        if _stamp(source) != self._stamps[name]:
            raise ResultsError(f"{place} has been replaced since this result was made. Load the folder again.")
        fix = f"Run `lab backtest {place.with_name('run.yaml')}` to make it again."
        try:
            columns = pl.scan_csv(source, infer_schema=False, glob=False).collect_schema().names()
            for column in sorted(set(_NEEDED[name]) - set(columns)):
                raise ResultsError(f"{place} has been edited or damaged: it has no column {column}. {fix}")
            yield source
        except pl.exceptions.PolarsError as fault:
            raise ResultsError(f"{place} has been edited or damaged: {str(fault).splitlines()[0]}. {fix}") from None


def load(folder: str | os.PathLike[str]) -> Result:
    """Open the results folder of a finished backtest."""
    path = Path(folder)
    path = path.parent if path.name in BACKTEST_FILES and path.is_file() else path
    if not os.path.isdir(path):
        raise ResultsError(f"{path} is not a folder. Name the results of a finished run, such as results/martingale.")
    recover(path)
    if (path / "run.yaml").is_file():
        from_yaml((path / "run.yaml").read_bytes(), path / "run.yaml")  # a newer format may have other files
    for name in ("run.yaml", *_NEEDED):
        if not (path / name).is_file():
            raise ResultsError(f"{path} is not a finished run: it has no {name}. Make one with `lab backtest CONFIG`.")
    result = Result({name: path / name for name in ("run.yaml", *_NEEDED)}, path)
    if result.summary.is_empty() or result.summary["profit_mean"].has_nulls():
        raise ResultsError(f"{path / 'summary.csv'} has been cut short or edited. Run the backtest again.")
    return result


def _held(source: Path | bytes) -> Path | bytes:
    if isinstance(source, bytes):
        return source
    return source.read_bytes() if source.stat().st_size <= _HELD else source.resolve()


def _stamp(source: Path | bytes) -> object:
    if isinstance(source, bytes) or not source.exists():
        return isinstance(source, bytes)
    return source.stat().st_mtime_ns, source.stat().st_size
