"""Stand in for `dict` and `defaultdict`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Generic, Self, TypeVar

from .catching import catchable
from .intrinsics import changing, serialise, storage, view
from .keyed import ABSENT, FIRST_ROOM, Keyed
from .sequences import same

K = TypeVar("K")
V = TypeVar("V")
T = TypeVar("T")
Source = Mapping[K, V] | Iterable[tuple[K, V]]


class Dict(Keyed[K], Generic[K, V]):
    def __init__(self) -> None:
        super().__init__()
        self._values: list[V] = storage(FIRST_ROOM)

    @classmethod
    def fields_of(cls, thing: Mapping[object, object]) -> dict[str, object]:
        """Return the fields that stand for a Python dict. This runs in Python, before play."""
        return cls.keys_of(thing) | {"_values": list(thing.values())}

    def _empty(self) -> Self:
        return Dict()  # type: ignore[return-value]

    def _put(self, key: K, value: V) -> None:
        at = self._find(key)
        if at == ABSENT:
            self._add_key(key)
            self._values.append(value)
        else:
            self._values[at] = value

    @catchable
    def _put_all(self, source: Source[K, V]) -> Self:
        for key, value in source.items() if isinstance(source, dict) else source:  # type: ignore[misc]
            self._put(key, value)
        return self

    def _take(self, at: int) -> V:
        self._delete_key(at)
        return self._values.pop(at)

    @catchable
    def __missing__(self, key: K) -> V:
        raise KeyError

    @catchable
    def __getitem__(self, key: K) -> V:
        at = self._find(key)
        return self.__missing__(key) if at == ABSENT else self._values[at]

    def __setitem__(self, key: K, value: V) -> None:
        changing(self)
        self._put(key, value)

    @catchable
    def __delitem__(self, key: K) -> None:
        self.pop(key)

    def __iter__(self) -> Iterator[object]:
        return iter(self.keys())

    def __reversed__(self) -> Iterator[K]:
        return walk(self, _key_at, True)

    def __eq__(self, other: Dict[K, V]) -> bool:  # type: ignore[override]
        return self._has_entries_of(other)

    def _has_entries_of(self, other: Dict[K, V]) -> bool:
        return len(self) == len(other) and all(has_entry(other, entry) for entry in walk(self, _entry_at, False))

    def __or__(self, other: Source[K, V]) -> Self:
        if isinstance(other, defaultdict) and not isinstance(self, defaultdict):
            raise TypeError  # Python would make a defaultdict
        return self.copy()._put_all(other)

    def __ior__(self, other: Source[K, V]) -> Self:
        self.update(other)
        return self

    def keys(self) -> Iterable[object]:
        return view(self, "keys")

    def values(self) -> Iterable[object]:
        return view(self, "values")

    def items(self) -> Iterable[object]:
        return view(self, "items")

    def get(self, key: K, default: V | None = None, /) -> V | None:
        at = self._find(key)
        return default if at == ABSENT else self._values[at]

    def setdefault(self, key: K, default: V = None, /) -> V:  # type: ignore[assignment]
        changing(self)
        at = self._find(key)
        if at != ABSENT:
            return self._values[at]
        self._add_key(key)
        self._values.append(default)
        return default

    @catchable
    def pop(self, key: K, /, *default: V) -> V:
        changing(self)
        at = self._find(key)
        if len(default) > 1:
            raise TypeError
        if at == ABSENT and not default:
            raise KeyError
        return default[0] if at == ABSENT else self._take(at)

    def popitem(self) -> tuple[K, V]:
        changing(self)
        return self._keys[-1], self._take(len(self) - 1)

    def update(self, source: Source[K, V] = (), /, **named: V) -> None:
        changing(self)
        self._put_all(source)._put_all(named)  # type: ignore[arg-type]

    def clear(self) -> None:
        changing(self)
        self._clear_keys()
        self._values.clear()

    def copy(self) -> Self:
        return self._empty()._put_all(self)  # type: ignore[arg-type]


class DefaultDict(Dict[K, V]):
    def __init__(self, factory: Callable[[], V] | None) -> None:
        super().__init__()
        self._factory = factory

    @classmethod
    def fields_of(cls, thing: Mapping[object, object]) -> dict[str, object]:
        assert isinstance(thing, defaultdict)
        return super().fields_of(thing) | {"_factory": thing.default_factory}

    def _empty(self) -> Self:
        return DefaultDict(self._factory)  # type: ignore[return-value]

    def __missing__(self, key: K) -> V:
        assert self._factory is not None
        value = self[key] = self._factory()
        return value


@catchable
def dict_(source: Source[K, V] = (), /, **named: V) -> Dict[K, V]:
    made: Dict[K, V] = Dict()
    return made._put_all(source)._put_all(named)  # type: ignore[arg-type]


def defaultdict_(factory: Callable[[], V] | None = None, source: Source[K, V] = (), /, **named: V) -> Dict[K, V]:
    if factory is not None and not callable(factory):
        raise TypeError
    made: Dict[K, V] = DefaultDict(factory)
    return made._put_all(source)._put_all(named)  # type: ignore[arg-type]


def fromkeys(keys: Iterable[K], value: V = None, /) -> Dict[K, V]:  # type: ignore[assignment]
    return dict_((key, value) for key in keys)


def put(made: Dict[K, V], key: K, value: V) -> None:
    """Set an item of a dict that is being built. This does not count as a change to it."""
    made._put(key, value)


def put_all(made: Dict[K, V], source: Mapping[K, V]) -> None:
    made._put_all(source.items())


def merge_all(sources: Iterable[Mapping[K, V]]) -> Dict[K, V]:
    """Build `{**source for source in sources}`."""
    made: Dict[K, V] = Dict()
    for source in sources:
        put_all(made, source)
    return made


def has_entry(entries: Dict[K, V], entry: tuple[K, V]) -> bool:
    if not isinstance(entry, tuple) or len(entry) != 2:
        return False
    at = entries._find(entry[0])
    return at != ABSENT and same(entries._values[at], entry[1])


def serialise_entries(entries: Dict[K, V]) -> None:
    for key, value in walk(entries, _entry_at, False):
        serialise(key)
        serialise(value)


def walk(entries: Dict[K, V], pick: Callable[[Dict[K, V], int], T], backwards: bool) -> Iterator[T]:
    """Return an iterator of `pick(entries, position)` for each position in the dict."""
    return (pick(entries, at) for at in entries._positions(backwards))


def _key_at(entries: Dict[K, V], at: int) -> K:
    return entries._keys[at]


def _value_at(entries: Dict[K, V], at: int) -> V:
    return entries._values[at]


def _entry_at(entries: Dict[K, V], at: int) -> tuple[K, V]:
    return entries._keys[at], entries._values[at]


PICKERS: dict[str, Callable[..., object]] = {"keys": _key_at, "values": _value_at, "items": _entry_at}
