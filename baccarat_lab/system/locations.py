"""Locate the bundled strategies and example configs: inside a wheel, or at the top of a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
_BUNDLED = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

STRATEGIES = _BUNDLED / "strategies"
CONFIGS = _BUNDLED / "configs"
