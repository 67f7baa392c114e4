"""Puts the report together."""

from __future__ import annotations

from pathlib import Path

import jinja2
import polars as pl
from markupsafe import Markup
from matplotlib.figure import Figure

from ..analysis.sample import BAND_SESSIONS
from ..results.result import Result
from . import wording
from .answer import answer
from .sections import Panel, picked, sections
from .style import WIDTH, short, styled, to_svg

MOST_LISTED = 60


def render(result: Result, brief: bool = False) -> str:
    """The whole page; or, for a notebook, only the answer and the table."""
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.globals |= {name: getattr(wording, name) for name in ("amount", "percent", "span", "counted")}
    summary, manifest = result.summary, result.manifest
    listed = picked(summary, MOST_LISTED).join(
        result.comparison, "strategy", "left", maintain_order="left", suffix="_compared"
    )
    context = {
        "answer": answer(result),
        "rows": listed.to_dicts(),
        "cells": summary.height,
        "warned": summary.filter(pl.col("warning").is_not_null()).height,
        "recorded": "luck_percentile" in summary.columns,
    }
    if brief:
        return pages.get_template("overview.html").render(context)
    with styled():
        drawn = [(section, [(panel.title, _svg(panel)) for panel in section.panels]) for section in sections(result)]
    return pages.get_template("report.html").render(
        context,
        name=result.name,
        manifest=manifest,
        hands=summary["hands"].sum(),
        notes=result.notes,
        sections=drawn,
        charted=next(len(section.panels) for section, _ in drawn if section.name == "bankrolls"),
        chart_sessions=min(manifest["sessions"], BAND_SESSIONS),
        rules=wording.rules(manifest["table"], manifest["session"], bool(manifest.get("recorded"))),
    )


def figures(result: Result) -> dict[str, Figure]:
    """One figure for each section, with its panels in a grid."""
    found: dict[str, Figure] = {}
    with styled():
        for section in sections(result):
            across = min(len(section.panels), 3)
            down = -(-len(section.panels) // across)
            height = max(panel.height for panel in section.panels) + 0.3
            figure = found[section.name] = _Figure((WIDTH * across, height * down), layout="constrained")
            for panel, part in zip(section.panels, figure.subfigures(down, across, squeeze=False).flat, strict=False):
                part.suptitle(short(panel.title or section.heading, 40), x=0.02, ha="left", weight="bold")
                panel.draw(part.add_subplot())
    return found


class _Figure(Figure):
    """Shows itself in a notebook, also where pyplot has not been set up."""

    def _repr_svg_(self) -> str:
        with styled():
            return to_svg(self, standalone=True)


def _svg(panel: Panel) -> Markup:
    figure = Figure((WIDTH, panel.height), layout="constrained")
    panel.draw(figure.add_subplot())
    return Markup(to_svg(figure))
