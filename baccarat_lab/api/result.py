"""A finished backtest, in memory or in a folder, with its report."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import ResultsError
from ..report.answer import answer
from ..stats.finished import REPORT, REPORT_FILE, FinishedRun
from ..storage.folder import Folder, Outputs
from ..storage.manifest import Section

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Result(FinishedRun):
    """The tables of a run as polars DataFrames, with money as floats, and its charts.

    The report's modules are imported only when it is drawn, since matplotlib is slow to load.
    """

    @property
    def manifest(self) -> Section:
        """run.yaml, as plain data."""
        return self.config.document()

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
            fix = "Pass out= to backtest(), or save the text of html() yourself."
            raise ResultsError("This result has no folder.", fix)
        with Folder(self.folder, Outputs([REPORT_FILE], option="")) as folder:
            folder.write(REPORT, self.html().encode(errors="replace"))
            folder.publish()
        return self.folder / REPORT

    def __repr__(self) -> str:
        shown = self.summary.select("strategy", "sessions", "profit_mean", "theoretical_mean", "p_profit", "p_broke")
        return f"{' '.join(answer(self))}\n{shown}"

    def _repr_html_(self) -> str:
        from ..report.page import render_overview

        return render_overview(self)
