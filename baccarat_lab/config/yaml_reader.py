"""Reads YAML from the parser's events, so that no tag runs code and no scalar is given a type too early."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from ..errors import ConfigError, quote
from ..textfiles import decode, read_bytes, unfenced
from .source import Place, Plain, Source

MOST_BYTES = 2 * 2**20
MOST_DEPTH = 50
MOST_VALUES = 200_000  # with aliases written out

LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "null", "seq", "map")} | {None, "!"}
_ODD_SPACES = str.maketrans("\xa0\u2007\u202f\u3000", "    ", "\u200b")


def read_config(path: Path) -> Source:
    text, _ = decode(read_bytes(path, MOST_BYTES, ConfigError))
    data, lines = parse(unfenced(text), str(path))
    if not isinstance(data, dict):
        problem = "is empty" if data is None else "is not a list of `key: value` lines"
        raise ConfigError(f"{path} {problem}. The shortest config is `strategies: [flat]`.")
    return Source(data, path, lines)


def parse(text: str, name: str) -> tuple[Any, dict[Place, int]]:
    # Text pasted from a web page is indented with no-break spaces.
    text = re.sub(r"(?m)(?:^|(?<=[:,-]))[^\S\n]+|[^\S\n]+$", lambda space: space[0].translate(_ODD_SPACES), text)
    text = re.sub(r"(?m)^[ \t]+(?=#|$)", "", text)
    if not re.search(r"(?m)^ +\S", text):  # tabs alone leave no doubt about the levels
        text = re.sub(r"(?m)^\t+", lambda tabs: "  " * len(tabs[0]), text)
    try:
        return _Builder(yaml.parse(text, LOADER), name).document()
    except yaml.MarkedYAMLError as fault:
        mark = fault.context_mark if "end of stream" in str(fault.problem) else fault.problem_mark
        number = min(mark.line, text.rstrip().count("\n")) if mark else 0
        line = text.split("\n")[number]
        advice = "Check the indentation, brackets and quotes here and just above."
        if "\t" in line[: len(line) - len(line.lstrip())]:
            advice = "It is indented with a tab, and other lines with spaces. Use spaces."
        elif "escape" in str(fault.problem) or "hexdecimal" in str(fault.problem):
            advice = "Put a Windows path in single quotes, or write it with /."
        elif "nesting depth" in str(fault.problem):
            advice = f"It is nested deeper than the limit of {MOST_DEPTH} levels. Flatten it."
        elif "cannot start any token" in str(fault.problem):
            advice = "Put text that starts with @, % or ` in quotes."
        raise ConfigError(f"{name}, line {number + 1}: this is not valid YAML ({fault.problem}). {advice}") from None
    except (yaml.YAMLError, UnicodeError):
        odd = re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]", text)
        number = text.count("\n", 0, odd.start() if odd else 0) + 1
        raise ConfigError(f"{name}, line {number}: this is not plain text. Save the config as UTF-8 text.") from None


class _Builder:
    def __init__(self, events: Iterator[Any], name: str) -> None:
        self.events, self.name = events, name
        self.lines: dict[Place, int] = {}
        self.anchors: dict[str, tuple[Any, int, int]] = {}  # each value, its size and its depth
        self.values = self.deepest = 0

    def document(self) -> tuple[Any, dict[Place, int]]:
        data = None
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                value = self.node(event, ())
                if data is not None and value is not None:
                    raise self.error(event, "a second YAML document starts here. Keep one config to a file.")
                data = value if data is None else data
        return data, self.lines

    def node(self, event: Any, place: Place) -> Any:
        self.lines.setdefault(place, event.start_mark.line + 1)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self.error(
                    event, f"*{event.anchor} names no finished anchor. Put text that starts with * in quotes."
                )
            value, size, depth = self.anchors[str(event.anchor)]
            self.count(event, size, len(place) + depth)
            return value
        if event.tag not in _TAGS:
            raise self.error(event, f"the tag {quote(event.tag)} is not allowed. Remove it, or put the text in quotes.")
        before, outer_deepest, self.deepest = self.values, self.deepest, 0
        self.count(event, 1, len(place))
        if isinstance(event, yaml.ScalarEvent):
            value = event.value if event.style or str(event.tag).endswith(":str") else Plain(event.value)
            if isinstance(value, Plain) and value in ("", "~", "null", "Null", "NULL"):
                value = None
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self.node(item, (*place, at)) for at, item in enumerate(self.children())]
        else:
            value = self.mapping(place)
        if event.anchor:
            self.anchors[event.anchor] = value, self.values - before, self.deepest - len(place)
        self.deepest = max(self.deepest, outer_deepest)
        return value

    def mapping(self, place: Place) -> dict[str, Any]:
        own: dict[str, Any] = {}
        for event in self.children():
            line = event.start_mark.line + 1
            if not isinstance(event, yaml.ScalarEvent):
                raise self.error(event, "a key must be plain text. Put text that starts with { or [ in quotes.")
            key = event.value if event.style else Plain(event.value)
            if key in own:
                raise self.error(
                    event, f"{quote(key)} is given twice (first on line {self.lines[(*place, key)]}). Keep one."
                )
            self.lines[(*place, key)] = line
            own[key] = self.node(next(self.events), (*place, key))
        merged = own.pop("<<", [])
        for inherited in merged if isinstance(merged, list) else [merged]:
            if not isinstance(inherited, dict):
                raise ConfigError(f"{self.name}, line {self.lines[(*place, '<<')]}: << takes an alias of a mapping.")
            own = inherited | own
        return own

    def children(self) -> Iterator[Any]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def count(self, event: Any, values: int, depth: int) -> None:
        self.values += values
        self.deepest = max(self.deepest, depth)
        if depth > MOST_DEPTH:
            raise self.error(event, f"this is nested deeper than the limit of {MOST_DEPTH} levels. Flatten it.")
        if self.values > MOST_VALUES:
            raise self.error(
                event, f"the config, aliases written out, passes the limit of {MOST_VALUES:,} values. Shorten it."
            )

    def error(self, event: Any, problem: str) -> ConfigError:
        return ConfigError(f"{self.name}, line {event.start_mark.line + 1}: {problem}")
