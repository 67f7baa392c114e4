"""Start a strategy or an offer from its parameters, and report a failure at its place in the config."""

from __future__ import annotations

import contextlib
import inspect
import sys
import warnings
from collections.abc import Callable, Iterator, Mapping
from functools import partial

from ..config.source import Invalid
from ..config.values import convert
from ..engine.annotations import make_readable
from ..engine.fields import BadParameter, Pluggable, defaults_of, parameters_of
from ..engine.snapshot import Snapshot, fresh
from ..errors import KeyPath, LabWarning, Notify
from ..plugins.isolation.guard import SharedState
from ..plugins.isolation.starting import StartGuard
from ..plugins.loading import describe_fault
from ..plugins.registry import Plugin


class Starter:
    """A `Starter` starts all the strategies and offers of one config."""

    def __init__(self, notify: Notify) -> None:
        self._notify = notify
        self._guard = StartGuard()

    def start(self, plugin: Plugin, given: object, values: dict[str, object], at: KeyPath) -> Snapshot:
        """Start a plugin's class, or a copy of the instance that was `given`."""
        return self.run(plugin, values, at, partial(started, plugin.cls, given, values))

    def run(self, plugin: Plugin, values: dict[str, object], at: KeyPath, start: Callable[[], Snapshot]) -> Snapshot:
        with self.reporting(plugin, at):
            return self._guard.start(plugin.cls, values, start)

    @contextlib.contextmanager
    def reporting(self, plugin: Plugin, at: KeyPath) -> Iterator[None]:
        """Turn each fault in a plugin's code into an error of the config, and each LabWarning into a note."""
        try:
            with contextlib.redirect_stdout(sys.stderr), warnings.catch_warnings(record=True) as caught:
                warnings.simplefilter("always", LabWarning)
                yield
        except SharedState as fault:
            raise Invalid(at, fault.statement, fault.fix) from None
        except BadParameter as fault:
            raise Invalid((*at, *map(str, fault.keys)), fault.problem, fault.fix) from None
        except (Exception, SystemExit) as fault:
            raise _could_not_start(plugin, fault, at) from fault
        for one in caught:
            if issubclass(one.category, LabWarning):
                self._notify(f"{plugin.name}: {one.message}")
            else:
                warnings.showwarning(one.message, one.category, one.filename, one.lineno)


def with_defaults(plugin: Plugin, given: Mapping[str, object], at: KeyPath) -> dict[str, object]:
    """Return every parameter, in the order that the class declares them."""
    declared = defaults_of(plugin.cls)
    parameters = {}
    for name, field in parameters_of(plugin.cls).items():
        if name not in given and name not in declared:
            raise Invalid(at, f"{plugin.name} needs the parameter `{name}`, which has no default.", "Give it a value.")
        try:
            parameters[name] = given[name] if name in given else convert(declared[name], field.annotation, at)
        except Invalid:  # the author's own default stands as written
            parameters[name] = declared[name]
    return parameters


def started(cls: type[Pluggable], given: object, parameters: dict[str, object]) -> Snapshot:
    instance = fresh(Snapshot(given)) if isinstance(given, Pluggable) else _constructed(cls, parameters)
    Pluggable.__init__(instance, **parameters)  # whatever an __init__ of its own did or left out
    instance = fresh(Snapshot(instance))
    instance.start()
    return Snapshot(instance)


def _constructed(cls: type[Pluggable], parameters: dict[str, object]) -> Pluggable:
    """Make an instance. A class with its own `__init__`, such as a dataclass, is given the parameters that it names."""
    instance = object.__new__(cls)
    Pluggable.__init__(instance, **parameters)
    if cls.__init__ is not Pluggable.__init__:
        make_readable(cls.__init__)
        wanted = inspect.signature(cls.__init__).parameters
        takes_all = any(parameter.kind is parameter.VAR_KEYWORD for parameter in wanted.values())
        cls.__init__(instance, **{name: value for name, value in parameters.items() if takes_all or name in wanted})
    return instance


def _could_not_start(plugin: Plugin, fault: BaseException, at: KeyPath) -> Invalid:
    """Return the error for a failed `start`.

    A message that starts with a parameter's name and a colon is placed at that parameter.
    """
    named = [name for name in parameters_of(plugin.cls) if str(fault).startswith(f"{name}:")]
    fix = "State must be copyable: keep this at module level, or in a parameter." if "pickle" in str(fault) else ""
    return Invalid((*at, *named), f"{plugin.name} could not start: {describe_fault(fault)}", fix)
