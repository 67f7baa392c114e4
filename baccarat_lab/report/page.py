"""Puts the report together."""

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

from ..stats.evidence import matches_of
from ..stats.figures import way_to_more
from ..stats.finished import FinishedRun
from ..stats.ranks import Rank
from ..stats.record_rows import record_rows
from ..stats.sample import BAND_SESSIONS
from . import wording
from .answer import answer
from .fonts import families_for
from .rules import rules_of
from .sections import Panel, picked, sections
from .style import WIDTH, short, styled, to_svg
from .systems import systems_of

MOST_LISTED = 60


def render(run: FinishedRun) -> str:
    """The whole page."""
    with styled(_fonts(run)):
        drawn = [(section, [(panel.title, _svg(panel)) for panel in section.panels]) for section in sections(run)]
    return _template("report.html").render(
        _overview(run),
        name=run.name,
        config=run.config,
        hands=sum(row.hands for row in run.rows),
        notes=run.notes,
        opening=[pair for pair in drawn if pair[0].opens],
        sections=[pair for pair in drawn if not pair[0].opens],
        records=record_rows(run, picked(run, MOST_LISTED)),
        charted=next(len(section.panels) for section, _ in drawn if section.name == "bankrolls"),
        sessions=max(row.sessions for row in run.rows),
        chart_sessions=BAND_SESSIONS,
        systems=systems_of(run.config, MOST_LISTED),
        rules=rules_of(run.config).by_heading(),
    )


def render_overview(run: FinishedRun) -> str:
    """Only the answer and the table, for a notebook."""
    return _template("overview.html").render(_overview(run))


def _template(name: str) -> jinja2.Template:
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.globals |= {name: getattr(wording, name) for name in ("amount", "signed", "percent", "span", "counted")}
    pages.globals["rank_of"] = Rank.of
    pages.filters["breakable"] = _breakable
    return pages.get_template(name)


def _overview(run: FinishedRun) -> dict[str, object]:
    return {
        "answer": answer(run),
        "rows": picked(run, MOST_LISTED),
        "matches": {match.strategy.label: match for match in matches_of(run)},
        "cells": len(run.rows),
        "warned": sum(1 for row in run.rows if row.warning),
        "way_to_more": way_to_more(bool(run.config.recorded)).capitalize(),
        "recorded": any(map(Rank.of, run.rows)),
    }


def figures(run: FinishedRun) -> dict[str, Figure]:
    """One figure for each section, with its panels in a grid."""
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
    """Keeps its look whenever it is drawn, whatever the user's own style."""

    fonts: list[str]

    def draw(self, renderer: RendererBase) -> None:
        with styled(self.fonts):  # ticks are made only now
            super().draw(renderer)

    def savefig(self, *arguments: Any, **options: Any) -> None:
        with matplotlib.rc_context({"savefig.facecolor": "auto", "savefig.edgecolor": "auto"}):
            super().savefig(*arguments, **options)

    def _repr_svg_(self) -> str:
        """For a notebook, also where pyplot has not been set up."""
        with styled(self.fonts):
            return to_svg(self, standalone=True)


def _fonts(run: FinishedRun) -> list[str]:
    return families_for(frozenset("".join([*run.summary["strategy"], *run.swept])))


def _breakable(label: str) -> Markup:
    """A label may wrap before a bracket, or before a long value, and so need not inside a word."""
    return Markup("<wbr>").join(re.split(r"(?=\()|(?<==)(?=\w{10})", label))


def _svg(panel: Panel) -> Markup:
    figure = Figure((WIDTH, panel.height), layout="constrained")
    panel.draw(figure.add_subplot())
    return Markup(to_svg(figure))
