"""Put the report together."""

from __future__ import annotations

import base64
import hashlib
import re
from pathlib import Path

import jinja2
from markupsafe import Markup

from ..stats.finished import FinishedRun
from ..stats.sample import BAND_SESSIONS
from ..stats.summary_rows import SummaryRow
from ..system import cache
from . import captions, listings
from .answer import answer
from .charts.drawing import browser_script
from .charts.sections import drawn_rows, sections
from .outlooks import best_first, main_table, shortlist
from .rules import rules_of, terms_in_a_line
from .systems import systems_of
from .wording import counted

MOST_LISTED = 60
_FEW = 3  # systems, all of which are shown at first
_TEMPLATES = Path(__file__).with_name("templates")


def render(run: FinishedRun) -> str:
    """Return the whole page."""
    run.check_files()
    rows = drawn_rows(run)
    page = {
        "name": run.name,
        "config": run.config,
        "notes": run.notes,
        "drawn": rows,
        "chosen": _chosen_at_first(run, rows),
        "sections": sections(run, rows),
        "explanation": captions.WORTH if run.config.recorded else captions.EXPECTED,
        "details": listings.all_details(run, shortlist(run, MOST_LISTED)),
        "cells": len(run.rows),
        "has_few": len(run.rows) <= _FEW,
        "sessions": max(row.sessions for row in run.rows),
        "chart_sessions": BAND_SESSIONS,
        "systems": systems_of(run.config, MOST_LISTED),
        "rules": rules_of(run.config).by_heading(),
    }
    script = browser_script() + (_TEMPLATES / "report.js").read_text(encoding="utf-8")
    script_hash = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return _template("report.html").render(_overview(run) | page, script=Markup(script), script_hash=script_hash)


def render_overview(run: FinishedRun) -> str:
    """Return only the answer and its table, for a notebook."""
    return _template("overview.html").render(_overview(run))


def _chosen_at_first(run: FinishedRun, rows: list[SummaryRow]) -> list[int]:
    """Return the numbers of a few systems, or of the best and the worst among many."""
    if len(rows) <= _FEW:
        return list(range(len(rows)))
    systems = {row.strategy: system for system, row in enumerate(rows)}
    ranked = [row for row in best_first(run) if row.strategy in systems]
    betting = [row for row in ranked if row.wagered] or ranked
    return sorted({systems[betting[0].strategy], systems[betting[-1].strategy]})


class _CompiledTemplates(jinja2.BytecodeCache):
    """`_CompiledTemplates` are kept in our cache. Jinja checks their source, and the key has this file's settings."""

    _made_by = f"{jinja2.__version__} {Path(__file__).read_bytes()!r}"

    def load_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        bucket.bytecode_from_string(cache.read(f"template {bucket.key} {self._made_by}") or b"")

    def dump_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        cache.write(f"template {bucket.key} {self._made_by}", bucket.bytecode_to_string())


def _template(name: str) -> jinja2.Template:
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        bytecode_cache=_CompiledTemplates(),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.globals["counted"] = counted
    pages.filters["breakable"] = _breakable
    pages.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    return pages.get_template(name)


def _overview(run: FinishedRun) -> dict[str, object]:
    return {"answer": answer(run), "main_table": main_table(run, MOST_LISTED), "terms": terms_in_a_line(run.config)}


def _breakable(label: str) -> Markup:
    """Let a label wrap before a bracket or a long value, so that it need not wrap inside a word."""
    return Markup("<wbr>").join(re.split(r"(?=\()|(?<==)(?=\w{10})", label))
