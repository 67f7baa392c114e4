"""Put the report together."""

from __future__ import annotations

import math
import re
from pathlib import Path
from typing import Any

import jinja2
import matplotlib
from markupsafe import Markup
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure

from ..stats.finished import FinishedRun
from ..stats.sample import BAND_SESSIONS
from . import captions, listings
from .answer import answer
from .fonts import families_for
from .outlooks import main_table, shortlist
from .rules import rules_of, terms_in_a_line
from .sections import Panel, sections
from .style import WIDTH, short, styled, to_svg
from .systems import systems_of
from .wording import counted

MOST_LISTED = 60


def render(run: FinishedRun) -> str:
    """Return the whole page."""
    with styled(_fonts(run)):
        drawn = [(section, [(panel.title, _svg(panel)) for panel in section.panels]) for section in sections(run)]
    return _template("report.html").render(
        _overview(run),
        name=run.name,
        config=run.config,
        notes=run.notes,
        opening=[pair for pair in drawn if pair[0].opens],
        sections=[pair for pair in drawn if not pair[0].opens],
        explanation=captions.WORTH if run.config.recorded else captions.EXPECTED,
        details=listings.all_details(run, shortlist(run, MOST_LISTED)),
        held_out=run.rows[0].holdout is not None,
        cells=len(run.rows),
        charted=next(len(section.panels) for section, _ in drawn if section.name == "bankrolls"),
        sessions=max(row.sessions for row in run.rows),
        chart_sessions=BAND_SESSIONS,
        systems=systems_of(run.config, MOST_LISTED),
        rules=rules_of(run.config).by_heading(),
    )


def render_overview(run: FinishedRun) -> str:
    """Return only the answer and its table, for a notebook."""
    return _template("overview.html").render(_overview(run))


def _template(name: str) -> jinja2.Template:
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.globals["counted"] = counted
    pages.filters["breakable"] = _breakable
    return pages.get_template(name)


def _overview(run: FinishedRun) -> dict[str, object]:
    return {"answer": answer(run), "main_table": main_table(run, MOST_LISTED), "terms": terms_in_a_line(run.config)}


def figures(run: FinishedRun) -> dict[str, Figure]:
    """Return one figure for each section, with its panels in a grid."""
    found: dict[str, Figure] = {}
    fonts = _fonts(run)
    with styled(fonts):
        for section in sections(run, drop_dull=False):
            across = min(len(section.panels), 3)
            down = math.ceil(len(section.panels) / across)
            height = max(panel.height for panel in section.panels) + 0.3
            figure = _Figure((WIDTH * across, height * down), layout="constrained")
            found[section.name] = figure
            figure.fonts = fonts
            for panel, part in zip(section.panels, figure.subfigures(down, across, squeeze=False).flat, strict=False):
                part.suptitle(short(panel.title or section.heading, 40), x=0.02, ha="left", weight="bold")
                panel.draw(part.add_subplot())
    return found


class _Figure(Figure):
    """A `_Figure` keeps its look whenever it is drawn, whatever the user's own style."""

    fonts: list[str]

    def draw(self, renderer: RendererBase) -> None:
        with styled(self.fonts):  # ticks are made only now
            super().draw(renderer)

    def savefig(self, *arguments: Any, **options: Any) -> None:
        with matplotlib.rc_context({"savefig.facecolor": "auto", "savefig.edgecolor": "auto"}):
            super().savefig(*arguments, **options)

    def _repr_svg_(self) -> str:
        """Draw it for a notebook, also where pyplot has not been set up."""
        with styled(self.fonts):
            return to_svg(self, standalone=True)


def _fonts(run: FinishedRun) -> list[str]:
    return families_for(frozenset("".join([*run.summary["strategy"], *run.swept])))


def _breakable(label: str) -> Markup:
    """Let a label wrap before a bracket or a long value, so that it need not wrap inside a word."""
    return Markup("<wbr>").join(re.split(r"(?=\()|(?<==)(?=\w{10})", label))


def _svg(panel: Panel) -> Markup:
    figure = Figure((WIDTH, panel.height), layout="constrained")
    panel.draw(figure.add_subplot())
    return Markup(to_svg(figure))
