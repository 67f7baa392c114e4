"""Open the results folder of a finished backtest."""

from __future__ import annotations

import os
from pathlib import Path

from ..errors import ResultsError
from ..stats.finished import BACKTEST_FILES, CSV_FILES, LATER_FILES, RECORD_FILES
from ..storage.folder import recover
from ..storage.manifest import MANIFEST, Manifest
from .result import Result


def load(folder: str | os.PathLike[str]) -> Result:
    """Open the results folder of a finished backtest. One of an older format is migrated as it is read.

    Args:
        folder: The folder, or any of its files.

    Returns:
        A `Result`, as `backtest` returns it.

    Raises:
        ResultsError: If the folder is not that of a finished run, is damaged, or is of a newer format.

    Example:
        >>> import baccarat_lab
        >>> _ = baccarat_lab.backtest({"sessions": 50, "strategies": ["flat"]}, out="results/flat", report=False)
        >>> baccarat_lab.load("results/flat").summary["sessions"].to_list()
        [50]
    """
    path = Path(folder)
    if path.name in BACKTEST_FILES and path.is_file():
        path = path.parent
    if not os.path.isdir(path):
        fix = "Name the results of a finished run, such as results/martingale."
        raise ResultsError(f"{path} is not a folder.", fix, about=path)
    recover(path)
    files = {name: path / name for name in (MANIFEST, *CSV_FILES)}
    if files[MANIFEST].is_file():
        Manifest.from_yaml(files[MANIFEST].read_bytes(), files[MANIFEST])  # a newer format may have other files
    for name, file in files.items():
        if not file.is_file():
            fix = "Make one with `lab backtest CONFIG`."
            raise ResultsError(f"{path} is not a finished run: it has no {name}.", fix, about=path)
    others = {name: path / name for name in (*LATER_FILES, *RECORD_FILES) if (path / name).is_file()}
    result = Result(files | others, path)
    _ = result.summary  # so that a damaged one is refused at once
    return result
