"""Open and save configs, and keep uploaded shoes. The page reaches only the working folder."""

from __future__ import annotations

import contextlib
import os
import shutil
import tempfile
import uuid
from pathlib import Path

from pathvalidate import is_valid_filepath, sanitize_filename

from ..config.sections import sections_of
from ..config.source import Invalid, Source
from ..config.yaml_reader import read_config
from ..errors import ConfigError, quote
from ..game.names import plain_name
from ..planning.plan import path_in
from ..recorded.formats.files import SUFFIXES
from .draft import Draft, Tree, is_inside_working_folder, texts_in

MOST_UPLOADED = 50 * 2**20
_CONFIGS = (".yaml", ".yml")
_DEPTH = 3  # of the folders that are searched for configs
_MOST_LISTED = 500


def configs_here() -> list[str]:
    found: list[Path] = []
    for folder, inner, names in os.walk(os.curdir):
        is_deep = len(Path(folder).parts) >= _DEPTH - 1
        inner[:] = [] if is_deep else sorted(name for name in inner if not name.startswith("."))
        found += [Path(folder, name) for name in sorted(names) if name.lower().endswith(_CONFIGS)]
    return [path.as_posix() for path in found[:_MOST_LISTED] if is_inside_working_folder(path)]


def plugin_stamps(draft: Draft) -> dict[Path, int]:
    """Return when each of the user's plugins, and each file beside one, was last changed."""
    named = [Path("strategies"), *map(Path, draft.config.get("plugins", []))]
    stamps = {}
    for folder in (path.parent if path.is_file() else path for path in named):
        for file in folder.glob("*.py"):
            with contextlib.suppress(OSError):  # an editor is replacing it
                stamps[file] = file.stat().st_mtime_ns
    return stamps


def opened(path: Path, is_trusted: bool = False) -> Draft:
    """Open a config as a draft.

    One that `is_trusted` came from the command line, so it may name files anywhere. Raise ConfigError.
    """
    if not is_trusted:
        _check_inside(path)
    source = read_config(path)
    try:
        sections_of(source)
    except Invalid as fault:
        raise source.error(fault) from None
    config = _with_plain_keys(source.data)
    config.pop("run", None)  # of a run.yaml
    for section in ("table", "session", "career"):
        if isinstance(config.get(section), dict):
            config[section] = _with_plain_keys(config[section])
    listed = config.get("strategies") or []
    config["strategies"] = [as_entry(entry) for entry in (listed if isinstance(listed, list) else [listed])]

    recorded = config.pop("recorded", None) or {}
    record = _with_plain_keys(recorded) if isinstance(recorded, dict) else {"path": recorded}
    if record.get("path"):
        record["path"] = _absolute(source, record["path"], is_trusted)
    if plugins := config.pop("plugins", None):
        named = plugins if isinstance(plugins, list) else [plugins]
        config["plugins"] = [_absolute(source, plugin, is_trusted) for plugin in named]
    return Draft(
        config,
        record,
        file=os.path.relpath(path) if is_inside_working_folder(path) else "",
        trusted=texts_in(config) if is_trusted else frozenset(),
        view="shoes" if record else "truth",
    )


def as_entry(raw: object) -> Tree:
    return _with_plain_keys(raw) if isinstance(raw, dict) else {"strategy": raw}


def _with_plain_keys(mapping: dict[object, object]) -> Tree:
    """Return a copy with normalised keys, and no mapping that an alias shares, so that a field changes only its own."""
    plain = {plain_name(str(key)): _unshared(value) for key, value in mapping.items()}
    if len(plain) < len(mapping):
        raise ConfigError(f"two of these keys are the same: {', '.join(map(quote, mapping))}.", "Keep one.")
    return plain


def _unshared(value: object) -> object:
    if isinstance(value, dict):
        return {key: _unshared(item) for key, item in value.items()}
    return list(map(_unshared, value)) if isinstance(value, list) else value


def _absolute(source: Source, typed: object, is_trusted: bool) -> str:
    path = path_in(source, str(typed))
    if not is_trusted:
        _check_inside(path)
    return os.path.abspath(path)


def _check_inside(path: Path) -> None:
    if not is_inside_working_folder(path):
        fix = "The page reaches only the folder in which `lab ui` was started."
        raise ConfigError(f"{path} is outside the working folder.", fix, about=path)


class Saving:
    """`Saving` writes a draft's config, and beside it any uploaded shoes. Making one may raise ConfigError."""

    def __init__(self, draft: Draft, name: str, with_record: bool, uploads: Path) -> None:
        name = name.strip()
        if not Path(name).stem or not is_valid_filepath(name, platform="auto"):
            raise ConfigError(f"{quote(name)} cannot name a file.", "Use a plain name such as my_system.")
        self.path = Path(os.path.expanduser(name if name.lower().endswith(_CONFIGS) else f"{name}.yaml"))
        self._copies: dict[Path, Path] = {}
        changes: Tree = {"plugins": list(map(self._relative, draft.config.get("plugins", []))) or None}
        if self.path != Path(draft.file):
            changes["name"] = None  # or its results would replace those of the config that it came from
        if with_record:
            shoes = Path(draft.record["path"])
            if shoes.is_relative_to(uploads):
                beside = self.path.with_name(f"{self.path.stem}-shoes{shoes.suffix}")
                self._copies[beside] = shoes
                shoes = beside
            changes["recorded"] = draft.record | {"path": self._relative(shoes)}
        for path in self.paths:
            _check_inside(path)
        self._text = draft.as_yaml(**changes)

    @property
    def paths(self) -> list[Path]:
        return [*self._copies, self.path]

    def in_the_way(self) -> list[Path]:
        return [path for path in self.paths if os.path.lexists(path)]

    def write(self) -> None:
        """Write the files. Each appears whole or not at all."""
        aside = self.path.parent / f".lab-{uuid.uuid4().hex}"  # on Windows, `tempfile` would leave them owner-only
        try:
            aside.mkdir(parents=True)
            Path(aside, self.path.name).write_text(self._text, encoding="utf-8")
            for path, upload in self._copies.items():
                shutil.copyfile(upload, Path(aside, path.name))
            for path in self.paths:
                os.replace(Path(aside, path.name), path)
        except OSError as fault:
            raise ConfigError(f"{self.path} cannot be written ({fault.strerror}).", "Choose another name.") from None
        finally:
            shutil.rmtree(aside, ignore_errors=True)

    def _relative(self, path: str | Path) -> str:
        if not is_inside_working_folder(path):
            return str(path)
        return Path(os.path.relpath(path, self.path.parent)).as_posix()


def path_for_upload(name: str, uploads: Path) -> Path:
    """Return a path for an upload, in a folder of its own.

    Its ending is always one of those that shoes are read from.
    """
    given = Path(sanitize_filename(name))
    suffix = given.suffix.lower() if given.suffix and given.suffix.lower() in SUFFIXES else ".txt"
    return Path(tempfile.mkdtemp(dir=uploads), f"{given.stem[:50].lstrip('.') or 'shoes'}{suffix}")
