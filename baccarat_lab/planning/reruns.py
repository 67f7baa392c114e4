"""Say what has changed since the run.yaml that is being run again was written."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..config.source import Invalid
from ..config.values import untyped
from ..errors import Notify
from ..plugins.registry import Plugin
from ..storage.manifest import Misshapen, RunFacts

PASSED_FROM_PYTHON = "was passed from Python, not found as a plugin"  # a plugin of its name may be found now
_CHANGED = "has changed since this run.yaml was written, so results may differ."


def earlier_run(section: object, notify: Notify) -> RunFacts | None:
    """Return the facts in a config's `run` section, if it has one."""
    if not isinstance(section, dict) or not section:
        return None
    try:
        return RunFacts.of(section | {"recorded": _counts_as_numbers(section.get("recorded"))})
    except Misshapen:
        notify("The `run` section of this config has been edited, so it cannot show what has changed since.")
        return RunFacts()


def _counts_as_numbers(recorded: object) -> object:
    """Convert the counts of a `recorded` section from text. A hash stays text, even if it is all digits."""
    if not isinstance(recorded, dict):
        return recorded
    return {key: value if key == "sha256" else untyped(value) for key, value in recorded.items()}


def check_whole(earlier: RunFacts) -> None:
    """Refuse a run.yaml that lacks a value of its run, since a default would give other results under its labels."""
    if lost := [line for line in earlier.not_reproducible if PASSED_FROM_PYTHON not in line]:
        fix = "Run it from Python again. Or give the value here, and delete that line of run.not_reproducible."
        raise Invalid(("run", "not_reproducible"), f"this file cannot repeat its run: {'; '.join(lost)}.", fix)


def changes_since(earlier: RunFacts, plugins: Iterable[Plugin]) -> Iterator[str]:
    for plugin in plugins:
        then = earlier.plugins.get(plugin.name)
        if then is None:
            continue
        if then.sha256 not in (None, plugin.sha256):
            yield f"{plugin.name} ({plugin.place}) {_CHANGED}"
        for file, digest in then.helpers.items():
            if plugin.helpers.get(file) != digest:
                yield f"{file}, which {plugin.name} ({plugin.place}) imports, {_CHANGED}"
    if earlier.not_reproducible:
        yield f"This run.yaml cannot reproduce everything: {'; '.join(earlier.not_reproducible)}."
