"""Turn type annotations into objects, however they were written, even if their names are only for type checkers."""

from __future__ import annotations

import inspect
import sys
import typing
from importlib import import_module
from types import FunctionType
from typing import Any
from weakref import WeakKeyDictionary

_HINTS: WeakKeyDictionary[type, dict[str, Any]] = WeakKeyDictionary()

if sys.version_info >= (3, 14):
    from annotationlib import Format, get_annotations

    def _written(owner: type) -> dict[str, Any]:
        return get_annotations(owner, format=Format.FORWARDREF)

    def make_readable(function: object) -> None:
        """Turn a function's annotations into text if they name something missing, since libraries evaluate them."""
        if isinstance(function, FunctionType):
            try:
                get_annotations(function)
            except NameError:
                function.__annotations__ = get_annotations(function, format=Format.STRING)

else:

    def _written(owner: type) -> dict[str, Any]:
        return inspect.get_annotations(owner)

    def make_readable(function: object) -> None:
        """Do nothing, since before Python 3.14 reading a function's annotations cannot fail."""


def hints_of(owner: type) -> dict[str, Any]:
    """Return a class's own annotations. They are kept, since a plugin's module is forgotten before its classes are."""
    if owner not in _HINTS:
        _HINTS[owner] = {name: unaliased(_resolved(written, owner)) for name, written in _written(owner).items()}
    return _HINTS[owner]


def unaliased(hint: Any) -> Any:
    """Return what a `type` alias or a NewType stands for.

    Aliases deeper inside it are left, since one may name itself.
    """
    alias = typing.get_origin(hint) or hint
    if isinstance(alias, typing.NewType):
        return unaliased(alias.__supertype__)
    if type(alias).__name__ != "TypeAliasType":  # of typing, or of typing_extensions
        return hint
    try:
        value = alias.__value__
    except NameError:
        return Any
    given = dict(zip(alias.__type_params__, typing.get_args(hint), strict=False))
    if isinstance(value, typing.TypeVar):
        return unaliased(given.get(value, Any))
    if given and (parameters := getattr(value, "__parameters__", ())):
        value = value[tuple(given.get(parameter, Any) for parameter in parameters)]
    return unaliased(value)


def _resolved(written: Any, owner: type) -> Any:
    """Evaluate an annotation. One that cannot be evaluated accepts any value."""
    holder = type("Holder", (), {"__annotations__": {"field": written}})
    scope = dict(getattr(sys.modules.get(owner.__module__), "__dict__", {}))
    scope |= {
        name: value for name, value in vars(owner).items() if isinstance(value, type) or unaliased(value) is not value
    }
    while True:
        try:
            return typing.get_type_hints(holder, scope, scope, include_extras=True)["field"]
        except NameError as missing:
            if missing.name is None or missing.name in scope:
                break
            scope[missing.name] = _stand_in(missing.name)
        except Exception:
            break
    return typing.ClassVar if "ClassVar" in str(written) else Any


def _stand_in(name: str) -> Any:
    """Return our object, or `typing`'s, for a name that only type checkers import, so that its checks still hold."""
    package = import_module(__name__.partition(".")[0])
    return getattr(package if name in package.__all__ else typing, name, Any)
