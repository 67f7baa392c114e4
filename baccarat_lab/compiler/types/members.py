"""Compile access to what a class declares: its methods, properties and constants."""

from __future__ import annotations

from collections.abc import Sequence
from types import FunctionType
from typing import NamedTuple

from ...codegen import dialect
from ..frame import Author, Frame
from ..refusal import Unsupported
from ..values import Value
from .cached import CACHED
from .dataclass_methods import generated, is_generated
from .functions import PythonFunction, builtin, is_in_runtime, method
from .none import NONE


class Member(NamedTuple):
    """A `Member` is an object declared in the body of the class `home`."""

    declared: object
    home: type

    @property
    def is_descriptor(self) -> bool:
        return hasattr(type(self.declared), "__get__")

    @property
    def has_setter(self) -> bool:
        return hasattr(type(self.declared), "__set__")

    def function(self, f: Frame, function: object) -> Value:
        """Return the value of a function of this class, marked with its author."""
        if isinstance(function, CACHED):
            return f.lift(function)
        if function is object.__init__:
            return builtin(function, lambda f, _, /: NONE)
        if not isinstance(function, FunctionType):
            raise Unsupported(f"it uses a {type(function).__name__} as a method", "Write it with def.")
        if is_generated(function, self.home):
            return generated(function, self.home)
        if is_in_runtime(self.home):
            return Value(PythonFunction(function, Author.RUNTIME))
        return Value(PythonFunction(function, Author.ENGINE if dialect.is_part(self.home) else Author.USER))

    def of_class(self, f: Frame, cls: type) -> Value:
        """Return the member as it is read from the class `cls`."""
        declared = self.declared
        if self._is_method():
            return self.function(f, declared)
        if type(declared) is staticmethod:
            return self.function(f, declared.__func__)
        if type(declared) is classmethod:
            return method(self.function(f, declared.__func__), f.lift(cls))
        if self.is_descriptor:
            raise Unsupported(f"it uses a {type(declared).__name__}", "Use a plain method, or a field set in start().")
        return f.lift(declared)

    def of_instance(self, f: Frame, instance: Value, cls: type) -> Value:
        """Return the member as it is read from an instance, binding a method or calling a property."""
        declared = self.declared
        if self._is_method():
            return method(self.function(f, declared), instance)
        if type(declared) is property:
            return self.function(f, declared.fget).call(f, instance)
        return self.of_class(f, cls)

    def set_on(self, f: Frame, instance: Value, name: str, new: Value) -> None:
        """Emit an assignment through a descriptor, which must be a property with a setter."""
        if type(self.declared) is not property or self.declared.fset is None:
            raise Unsupported(f"it sets .{name}, which is a {type(self.declared).__name__}", "Use a plain field.")
        self.function(f, self.declared.fset).call(f, instance, new)

    def _is_method(self) -> bool:
        return type(self.declared) in (FunctionType, CACHED) or self.declared is object.__init__


def member_of(order: Sequence[type], name: str) -> Member | None:
    """Find an attribute in the first class that declares it. `order` is a class's `__mro__`, or the tail of one."""
    return next((Member(vars(home)[name], home) for home in order if name in vars(home)), None)
