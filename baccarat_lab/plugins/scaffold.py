"""Writes starting files for the user. Nothing is ever overwritten."""

from __future__ import annotations

import keyword
import re
from pathlib import Path
from string import Template

from ..errors import ConfigError, quote
from ..game.names import plain_name
from ..locations import CONFIGS
from .registry import Registry

_TEMPLATES = Path(__file__).with_name("templates")
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d|conftest|test_.*)")  # by Windows, or by pytest


def new_strategy(name: str) -> list[Path]:
    """A plugin, its config and its test, in the working folder."""
    if not name.isidentifier() or keyword.iskeyword(name) or name.startswith("_") or len(name) > 60:
        advice = "Use up to 60 letters, digits and underscores, starting with a letter, as in my_system."
        raise ConfigError(
            f"{quote(name)} cannot name a strategy, because it is not a plain Python identifier. {advice}"
        )
    if _RESERVED.fullmatch(name.lower()):
        raise ConfigError(f"'{name}' is reserved as a file name. Choose another.")
    if taken := Registry().found.get(plain_name(name)):
        raise ConfigError(f"The name '{name}' is taken ({taken[0].place}). Choose another.")
    files = {
        Path("strategies", f"{name}.py"): "plugin.txt",
        Path("configs", f"{name}.yaml"): "config.txt",
        Path("tests", f"test_{name}.py"): "test.txt",
    }
    for path in files:
        if path.exists() or path.parent.is_file():
            raise ConfigError(
                f"{path if path.exists() else path.parent} already exists. Choose another name, or move it."
            )
    cls = "".join(word[:1].upper() + word[1:] for word in name.split("_"))
    if cls in ("Amount", "Bet", "Hand", "Strategy", "Table") or keyword.iskeyword(cls) or cls == name.upper() == name:
        cls += "System"
    for path, template in files.items():
        _create(path, Template((_TEMPLATES / template).read_text("utf-8")).substitute(name=name, cls=cls).encode())
    return list(files)


def copy_examples(folder: Path) -> tuple[list[Path], list[Path]]:
    """The example configs that were copied into `folder/configs`, and those that were there already."""
    copied: list[Path] = []
    kept: list[Path] = []
    for source in sorted(path for path in CONFIGS.rglob("*") if path.is_file()):
        target = folder / "configs" / source.relative_to(CONFIGS)
        if target.exists():
            kept.append(target)
        else:
            _create(target, source.read_bytes())
            copied.append(target)
    return copied, kept


def _create(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        file.write(content)
