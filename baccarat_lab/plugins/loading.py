"""Load one plugin on its own, so that a broken one stops nothing else."""

from __future__ import annotations

import contextlib
import importlib
import linecache
import sys
import traceback
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType
from typing import NamedTuple, TypeGuard

import pluggy

from ..engine.annotations import make_readable
from ..engine.fields import Pluggable, fields_of
from ..engine.offer import Offer
from ..engine.offers_in_force import BadPayment
from ..engine.strategy import Strategy
from ..errors import StrategyError
from ..game.side_bets import BadTier, SideBet, is_side_bet
from ..system.locations import STRATEGIES
from ..system.textfiles import read_bytes
from . import hooks
from .isolation import set_order
from .isolation.generators import seeded_generators

_PACKAGE = Path(__file__).resolve().parents[1]
_MOST_BYTES = 64 * 2**20
_HOOK = "Add:  @hookimpl  def lab_strategies(): return [YourClass]"

# Modules run from source, and the neighbours they imported. Workers get these by value.
local_modules: set[str] = set()


def forget_local_modules() -> None:
    """Forget the user's modules, so that an edited plugin or helper is read again."""
    while local_modules:
        sys.modules.pop(local_modules.pop(), None)
    importlib.invalidate_caches()


@contextlib.contextmanager
def imported_afresh(installed: Iterable[str]) -> Iterator[None]:
    """Let plugin files and some installed modules be loaded a second time, and afterwards bring back the first."""
    local = set(local_modules)
    first = {name: sys.modules.pop(name) for name in {*local, *installed} if name in sys.modules}
    try:
        yield
    finally:
        forget_local_modules()
        sys.modules.update(first)
        local_modules.update(local)
        for name, module in first.items():
            package, _, last = name.rpartition(".")
            if package in sys.modules:
                setattr(sys.modules[package], last, module)


def read_source(path: Path) -> str:
    """Return a file's text, as Python itself would read it."""
    try:
        return decode_source(read_bytes(path, _MOST_BYTES, StrategyError))
    except (SyntaxError, UnicodeError):
        raise StrategyError("this is not UTF-8 text.", "Save it as UTF-8.", place=shown(path)) from None


def run_source(path: Path, text: str, name: str) -> ModuleType:
    """Run a file as a module, never from cached bytecode. It can import the files beside it."""
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    local_modules.add(name)
    status = path.stat()
    linecache.cache[str(path)] = status.st_size, status.st_mtime, [f"{line}\n" for line in text.split("\n")], str(path)
    with _importing_beside(path):
        _run_repeatably(module, text)
    return module


def _run_repeatably(module: ModuleType, text: str) -> None:
    vars(module).update(set_order.WRAPPERS)
    with contextlib.nullcontext() if Path(str(module.__file__)).parent == STRATEGIES else seeded_generators():
        exec(set_order.compile_in_fixed_order(text, str(module.__file__)), vars(module))


class _HelperLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        _run_repeatably(module, decode_source(self.get_data(self.path)))


class _HelperFinder(NamedTuple):
    """A `_HelperFinder` is an import hook that runs the files beside a plugin as the plugin itself is run."""

    plugin: Path

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path)
        if spec is None or spec.origin is None or not _is_beside(name, spec.origin, self.plugin):
            return None
        spec.loader = _HelperLoader(name, spec.origin)
        local_modules.add(name)
        return spec


@contextlib.contextmanager
def _importing_beside(path: Path) -> Iterator[None]:
    folders = [str(folder) for folder in (path.parent, path.parent.parent) if str(folder) not in sys.path]
    finder = _HelperFinder(path)
    sys.path += folders
    sys.meta_path.insert(sys.meta_path.index(PathFinder), finder)
    try:
        yield
    finally:
        sys.meta_path.remove(finder)
        sys.path[:] = [folder for folder in sys.path if folder not in folders]


def _is_beside(module: str, file: str, plugin: Path) -> bool:
    stem = Path(*module.split("."))
    beside = {root / name for root in plugin.parents[:2] for name in (f"{stem}.py", stem / "__init__.py")}
    return Path(file) in beside and not module.startswith(hooks.PROJECT)


class PluginContents(NamedTuple):
    strategies: list[type[Strategy]]
    bets: list[type[SideBet]]
    offers: list[type[Offer]]
    left_out: Sequence[type[Strategy]] = ()  # those that the file defines, and no hook returns


def contents_of_plugin(plugin: object) -> PluginContents:
    """Return what a plugin's hooks return. A file with no hook is a helper, and has nothing."""
    manager = pluggy.PluginManager(hooks.PROJECT)
    manager.add_hookspecs(hooks)
    for hook in ("lab_strategies", "lab_bets", "lab_offers"):
        make_readable(getattr(plugin, hook, None))
    try:
        manager.register(plugin)
        manager.check_pending()
    except pluggy.PluginValidationError:
        raise StrategyError(
            "its hook must be named lab_strategies, lab_bets or lab_offers, and take no arguments.", _HOOK
        ) from None
    strategies = _strategies(plugin, manager.hook.lab_strategies())
    left_out = [cls for cls in _defined_in(plugin) if cls not in strategies]
    bets, offers = _bets(plugin, manager.hook.lab_bets()), _offers(plugin, manager.hook.lab_offers())
    return PluginContents(strategies, bets, offers, left_out)


def contents_of_file(path: Path, text: str, name: str) -> PluginContents:
    """Run a plugin file as the module `name`, and return what its hooks do."""
    return contents_of_plugin(run_source(path, text, name))


@cache
def contents_of_bundled_file(path: Path, text: str, name: str) -> PluginContents:
    """Return the contents of a bundled file.

    Our own files keep no state and import no neighbours, so each is run once, and its module stays.
    """
    contents = contents_of_file(path, text, name)
    local_modules.discard(name)
    return contents


def _bets(plugin: object, answers: list[object]) -> list[type[SideBet]]:
    offered = answers[0] if answers else None if hasattr(plugin, "lab_bets") else []
    if not isinstance(offered, list | tuple) or not all(map(is_side_bet, offered)):
        raise StrategyError("lab_bets() must be under @hookimpl, and return a list of SideBet classes")
    return list(offered)


def _offers(plugin: object, answers: list[object]) -> list[type[Offer]]:
    defines_one = any(
        _is_offer(item) and item.__module__ == vars(plugin).get("__name__") for item in vars(plugin).values()
    )
    returned = answers[0] if answers else None if hasattr(plugin, "lab_offers") or defines_one else []
    if not isinstance(returned, list | tuple) or not all(map(_is_offer, returned)):
        raise StrategyError(
            "it needs a hook that returns a list of Offer classes.", _HOOK.replace("strategies", "offers")
        )
    for cls in returned:
        fields_of(cls)
    return list(returned)


def _is_offer(item: object) -> TypeGuard[type[Offer]]:
    return isinstance(item, type) and issubclass(item, Offer)


def _strategies(plugin: object, answers: list[object]) -> list[type[Strategy]]:
    if not answers:
        if hasattr(plugin, "lab_strategies") or any("name" in vars(cls) for cls in _defined_in(plugin)):
            raise StrategyError("it has no hook that returns its strategies.", _HOOK)
        return []
    offered = answers[0]
    if not isinstance(offered, list | tuple) or not all(map(_is_strategy, offered)):
        raise StrategyError("lab_strategies() must return a list of Strategy classes, as in `return [YourClass]`")
    for cls in offered:
        fields_of(cls)  # now, since its annotations need its module, which the next search forgets
    return list(offered)


def _defined_in(plugin: object) -> list[type[Strategy]]:
    module = vars(plugin).get("__name__")
    return [item for item in vars(plugin).values() if _is_strategy(item) and item.__module__ == module]


def _is_strategy(item: object) -> TypeGuard[type[Strategy]]:
    return isinstance(item, type) and issubclass(item, Strategy)


def describe_fault(fault: BaseException) -> str:
    """Describe an exception as `file, line N: Error: text`, at the innermost line that is the user's own."""
    if isinstance(fault, SyntaxError) and fault.filename:
        return f"{shown(fault.filename)}, line {fault.lineno}: {type(fault).__name__}: {fault.msg}"
    if isinstance(fault, BadPayment):
        return f"{shown(fault.file)}, line {fault.line}: {fault}"
    if isinstance(fault, BadTier):
        return f"{fault}."
    text = str(fault) if isinstance(fault, StrategyError) else f"{type(fault).__name__}: {fault}".removesuffix(": ")
    if isinstance(fault, ModuleNotFoundError) and not _was_while_loading(fault):
        text += ". If it is a file beside the plugin, import it at the top of the plugin"
    place = place_of(fault)
    return f"{place}: {text}" if place else text


def _was_while_loading(fault: BaseException) -> bool:
    return any(frame.f_code.co_name == "<module>" for frame, _ in traceback.walk_tb(fault.__traceback__))


class _Line(NamedTuple):
    file: str
    number: int


def place_of(fault: BaseException) -> str:
    """Return the innermost line in a strategy's own file; failing that, the first line outside this package."""
    outside: list[_Line] = []
    own_files = set()
    for frame, line in traceback.walk_tb(fault.__traceback__):
        file = frame.f_code.co_filename
        module = str(frame.f_globals.get("__name__"))
        ours = Path(file).is_relative_to(_PACKAGE) and not Path(file).is_relative_to(_PACKAGE / "bundled")
        if not ours and not module.startswith(("pluggy", "importlib", "contextlib")):
            outside.append(_Line(file, line))
            if isinstance(frame.f_locals.get("self"), Pluggable | SideBet) or module in local_modules:
                own_files.add(file)
    if not outside:
        return ""
    own = [line for line in outside if line.file in own_files]
    place = own[-1] if own else outside[0]
    return f"{shown(place.file)}, line {place.number}"


def shown(path: Path | str) -> str:
    """Return a path as short as the working folder allows."""
    with contextlib.suppress(ValueError, OSError):
        return str(Path(path).relative_to(Path.cwd()))
    return str(path)
