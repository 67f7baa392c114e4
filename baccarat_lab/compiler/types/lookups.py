"""Search a dict or a set whose entries are known while compiling, without building it."""

from __future__ import annotations

from collections.abc import Sequence

from ..emitter import WORD
from ..frame import Frame
from ..refusal import Unreachable
from ..runtime import sequences
from ..values import UNKNOWN, Value
from .functions import temporary_builtin
from .none import NONE
from .numbers import as_int, boolean
from .tuples import Tuple, tuple_of

MOST_TRIED = 32
Entries = Sequence[tuple[Value, Value]]


def look_up(f: Frame, entries: Entries, key: Value, default: Value | None = None) -> Value:
    """Emit a read of a table, or else a search that tries each key in turn. Of two equal keys, the later counts.

    With no `default`, a missing key raises.
    """
    key.hash(f)  # refuses an unhashable key
    if numbers := _numbers_of(entries, key, default):
        return _from_table(f, numbers, entries, key, default)
    code = f.code
    slot, found = f.once("entry", f.unit.new_slot), code.name()
    is_reached = default is not None
    for at, (candidate, entry) in enumerate(reversed(entries)):
        matches = f.within(at).run(sequences.same, candidate, key)
        if matches.known is False:
            continue
        other = code.name()
        code.jump_unless(matches.ir, other)
        f.store(slot, entry)
        code.jump(found)
        code.start(other)
        is_reached = True
    if default is not None:
        f.store(slot, default)
    code.jump(code.exception_label(KeyError) if default is None else found)
    if not is_reached:
        raise Unreachable
    code.start(found)
    return f.load(slot)


def _numbers_of(entries: Entries, key: Value, default: Value | None) -> range | None:
    """Return the ints that index a table of the entries, or None if no short table can hold them."""
    keys = {candidate.known for candidate, _ in entries if isinstance(candidate.known, int)}
    are_distinct_ints = 0 < len(keys) == len(entries)
    seeks_an_int = key.known is UNKNOWN and key.type.is_number and not key.type.may_be_float
    if not (are_distinct_ints and seeks_an_int):
        return None
    longest = len(keys) if default is None else MOST_TRIED  # only a default can fill a gap between the keys
    return range(min(keys), max(keys) + 1) if max(keys) - min(keys) < longest else None


def _from_table(f: Frame, numbers: range, entries: Entries, key: Value, default: Value | None) -> Value:
    """Emit a look-up that takes no branch on the key, which mostly follows the cards."""
    code = f.code
    by_number = {candidate.known: entry for candidate, entry in entries}
    position = code.word_op("sub", as_int(f, key).ir, numbers.start)
    if default is None:
        code.throw_unless(code.word_op("icmp ult", position, len(numbers)), KeyError)
        table = tuple_of(by_number[number] for number in numbers)
    else:
        position = code.call(WORD, "llvm.umin.i64", WORD, position, len(numbers))
        table = tuple_of([*(by_number.get(number, default) for number in numbers), default])
    assert isinstance(table.type, Tuple)
    return table.type.at(f, table, position)


def is_among(f: Frame, keys: Sequence[Value], wanted: Value) -> Value:
    return look_up(f, [(key, boolean(True)) for key in keys], wanted, boolean(False))


def getter(entries: Entries) -> Value:
    """Return the `get` method of a dict with these entries."""
    return temporary_builtin(dict.get, lambda f, key, default=NONE, /: look_up(f, entries, key, default))
