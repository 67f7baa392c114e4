"""List the settings in which some finished runs differ."""

from __future__ import annotations

from collections.abc import Sequence

import polars as pl

from ..config.keys import value_named
from ..config.labels import show
from ..config.rules import rules_in
from ..config.session import SessionSettings
from ..storage.manifest import Manifest, Section

# A run that lacks one of these does not differ in it.
_OPTIONAL = ("recorded.", "strategy ", "plugin ", "python", "platform")

# A stored run that lacks a setting played by its default.
_TABLE_DEFAULTS: Section = {name: one.default for rule in rules_in("table") for name, one in rule.settings.items()}


def differing_settings(configs: Sequence[Manifest], names: Sequence[str]) -> pl.DataFrame:
    """Return a row for each such setting, and a column for each run."""
    by_run = [_settings(config) for config in configs]
    rows = []
    for key in dict.fromkeys(key for settings in by_run for key in settings):
        values = [settings.get(key) for settings in by_run]
        distinct = set(values) - {None} if key.startswith(_OPTIONAL) else set(values)
        if len(distinct) > 1:
            rows.append([key, *values])
    return pl.DataFrame(rows, schema=dict.fromkeys(["setting", *names], pl.String), orient="row")


def _filled(section: Section, defaults: Section) -> Section:
    return section | {key: value for key, value in defaults.items() if key not in section}


def _settings(config: Manifest) -> dict[str, str]:
    run = config.run
    found: dict[str, object] = {"seed": config.seed, "sessions": config.sessions, "version": run.version}
    found |= {key: value for key, value in (("python", run.python), ("platform", run.platform)) if value}
    if config.recorded and run.recorded:
        found["recorded"] = f"{config.recorded['path']} ({run.recorded.sha256[:8]})"
        found["recorded.holdout"] = config.recorded.get("holdout") or 0
    found |= {f"table.{key}": value for key, value in _filled(config.table, _TABLE_DEFAULTS).items()}
    found |= {f"session.{key}": value for key, value in _filled(config.session, SessionSettings().by_key()).items()}
    found |= {f"career.{key}": value for key, value in (config.career or {}).items()}
    found["best_by"] = config.best_by
    for entry in config.strategies:
        found |= {f"strategy {value_named(entry, 'label')}: {key}": value for key, value in entry.items()}
    for name, plugin in run.plugins.items():
        found[f"plugin {name}"] = str(plugin.sha256)[:8]
        found |= {f"plugin {name}: {file}": str(digest)[:8] for file, digest in plugin.helpers.items()}
    return {key: show(value) for key, value in found.items()}
