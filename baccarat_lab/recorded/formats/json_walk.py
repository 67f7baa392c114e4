"""Find the hands in a JSON document: records, or lists and strings of winners, nested as people nest them."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from itertools import count

from ...errors import quote
from ..doubt import Doubt, Reading
from ..labels import Labels
from ..names import bare, role_of
from ..options import Options
from .json_values import NESTED, Record, as_text, deeper, flattened

_GROUP = "shoe (by nesting)"
_NOT_HANDS = ("wager", "other_hand")
_LISTS_OF_HANDS = re.compile("(?:hand|round|game|coup|shoe|result|outcome|winner|decision)s")
_CELL = re.compile(r"|\w?\d+")  # empty, a code, or a streak such as B3
_SAMPLE = 100  # items of a list, or characters of a text
_SAMPLED_RECORDS = 5
_MOST_OFFERED = 5

Path = tuple[str, ...]  # the keys that lead to a value


@dataclass
class Run:
    """A `Run` is a list or a string of winners, with what the enclosing objects say of them."""

    cells: list[str]
    context: Record

    def records(self, labels: Labels) -> list[Record]:
        words = labels.split(self.cells[0]) if len(self.cells) == 1 else self.cells
        return [self.context | {"winner": word} for word in words]


def find_hands(source: str, document: object, options: Options) -> tuple[list[Record | Run], str | None]:
    """Return the hands, and the key of the winner in their records."""
    walk = _Walk(options)
    for is_whole_path in (True, False) if options.column else ():
        walk.seek(document, (), {}, 0, is_whole_path)
        if walk.found:
            return [item for _, item in walk.found], walk.column
    walk.visit(document, (), {}, 0)
    by_path: dict[Path, list[Record | Run]] = defaultdict(list)
    for path, item in walk.found:
        by_path[path].append(item)
    paths = [path for path, items in by_path.items() if any(map(walk.shows_a_hand, items[:_SAMPLE]))] or list(by_path)
    kept = set(paths)
    kinds = {re.sub(r"\d+", "", ".".join(path)): ".".join(path) for path in paths}  # `night 1` is like `night 2`
    if not options.column and (walk.rivals or (len(kinds) > 1 and not options.layout)):
        keys = [*(walk.rivals or kinds.values())][:_MOST_OFFERED]
        readings = [Reading("column", key, f"the winners are under {quote(key)}") for key in keys]
        each = (("layout", "shoe_rows"), *(("column", key) for key in paths[0][-1:]))
        readings += [] if walk.rivals else [Reading(*option, "each key has shoes of its own") for option in each]
        raise Doubt("there are winners under several keys. Which holds the hands?", readings, place=source)
    return [item for path, item in walk.found if path in kept], options.column


@lru_cache(maxsize=256)
def _names_a_role(*keys: str) -> bool:
    return any(role_of(key) not in ("", "time", "other_hand") for key in keys)


@lru_cache(maxsize=4096)
def _is_asked(path: Path, asked: str, is_whole_path: bool) -> bool:
    starts = range(1 if is_whole_path else len(path))
    return any(".".join(path[at:]) == asked or "" != bare(".".join(path[at:])) == bare(asked) for at in starts)


class _Walk:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.labels = options.labels
        self.found: list[tuple[Path, Record | Run]] = []
        self.rivals: dict[str, None] = {}  # the keys of a single winner and of a list of them, in one object
        self.column: str | None = None
        self._groups = count(1)

    def seek(self, node: object, path: Path, context: Record, depth: int, is_whole_path: bool) -> None:
        """Collect only the hands under the key that was asked for."""
        if isinstance(node, list):
            for item in node:
                own = self._shoe(context, {}) if isinstance(item, list) else context
                self.seek(item, path, own, deeper(depth), is_whole_path)
        if not isinstance(node, dict):
            return
        flat = node if dict not in map(type, node.values()) else flattened(node)
        asked = [key for key in flat if _is_asked((*path, *key.split(".")), str(self.options.column), is_whole_path)]
        singles = [key for key in asked if not isinstance(flat[key], list)]
        before = len(self.found)
        for key, value in node.items() if len(singles) != 1 or list in map(type, flat.values()) else ():
            if type(value) not in NESTED or (singles and role_of(key) in _NOT_HANDS):
                continue
            inner = self._shoe(context, node)
            if not singles and _is_asked((*path, key), str(self.options.column), is_whole_path):
                self.visit(value, (*path, key), inner, deeper(depth))
            elif isinstance(value, list) or len(singles) != 1:
                self.seek(value, (*path, key), inner, deeper(depth), is_whole_path)
        if singles and len(self.found) == before:
            self.column = singles[0]
            self.found.append((path, context | flat if context else flat))

    def visit(self, node: object, path: Path, context: Record, depth: int) -> None:
        """Collect the hands in `node`. `context` is what the enclosing objects say of every one of them."""
        if isinstance(node, dict):
            self._object(node, path, context, depth)
        elif not isinstance(node, list):
            self.found.append((path, Run([text], context) if (text := as_text(node)) else {"winner": None}))
        elif self._is_a_row(node):
            self.found.append((path, Run([item or "" for item in node], context)))
        else:
            are_shoes = self._are_shoes(node)
            for item in node:
                if isinstance(item, str) and not are_shoes:
                    self.found.append((path, context | {"winner": item}))
                else:
                    own = context if isinstance(item, dict) or item is None else self._shoe(context, {})
                    self.visit(item, path, own, deeper(depth))

    def shows_a_hand(self, item: Record | Run) -> bool:
        if isinstance(item, Run):
            return bool(item.cells)
        return any(
            role_of(key) in ("winner", "player") or (role_of(key) not in _NOT_HANDS and self._hands_in(value))
            for key, value in item.items()
        )

    def _object(self, node: Record, path: Path, context: Record, depth: int) -> None:
        if NESTED.isdisjoint(map(type, node.values())) and _names_a_role(*node):  # the usual record, and the quick way
            self.found.append((path, context | node if context else node))
            return
        inside = [key for key, value in node.items() if type(value) in NESTED and self._holds_hands(key, value, depth)]
        own = [key for key, value in node.items() if role_of(key) == "winner" and self._is_one_winner(value)]
        if inside and own and depth:  # a hand with a list beside its winner, or a shoe with a winner beside its list
            is_shoe = any(_LISTS_OF_HANDS.fullmatch(bare(key)) for key in inside)
            lists = [] if is_shoe else [key for key in inside if role_of(key) not in _NOT_HANDS]
            self.rivals |= dict.fromkeys(".".join((*path, key)) for key in lists and own + lists)
            inside = inside if is_shoe else []
        elif inside and depth:
            others = [key for key, value in node.items() if not role_of(key) and self._is_one_winner(value)]
            self.rivals |= dict.fromkeys(".".join((*path, key)) for key in others and inside + others)
        elif not inside and node and not _names_a_role(*node) and self._hands_in(next(iter(node.values()))) > 1:
            inside = list(node)  # shoes by name
        if not inside:
            self.found.append((path, context | flattened(node)))
        for key in inside:
            self.visit(node[key], (*path, key), self._shoe(context, node), deeper(depth))

    def _shoe(self, context: Record, node: Record) -> Record:
        """Return the context of a new shoe, with the names and the time that the object around it gives."""
        names = (key for key in node if role_of(key) in ("shoe", "visit", "time") or key == self.options.shoe_column)
        own = {key: node[key] for key in names if type(node[key]) not in NESTED}
        return context | own | {_GROUP: str(next(self._groups))}

    def _is_a_row(self, items: list[object]) -> bool:
        """Return whether a list holds single winners, or whatever cells the layout that was asked for has."""
        if not set(map(type, items)) <= {str, type(None)} or (any(items) and self._are_shoes(items)):
            return False
        return bool(self.options.layout) or all(
            isinstance(item, str) and (self.labels.winner(item) or _CELL.fullmatch(item)) for item in set(items)
        )

    def _are_shoes(self, items: list[object]) -> bool:
        texts = [item for item in items[:_SAMPLE] if isinstance(item, str)]
        return 2 * sum(len(self.labels.split(text[:_SAMPLE])) > 1 for text in texts) >= len(texts)

    def _is_one_winner(self, value: object) -> bool:
        return isinstance(value, str) and not value.isdigit() and bool(self.labels.winner(value))

    def _hands_in(self, value: object) -> int:
        """Return how many labels the start of a text has, or 0 if the first is no winner."""
        words = self.labels.split(value[:_SAMPLE]) if isinstance(value, str) else []
        return len(words) if any(map(self.labels.winner, words[:1])) else 0

    def _holds_hands(self, key: str, value: object, depth: int) -> bool:
        if not value or role_of(key) in ("player", "banker"):
            return False
        if isinstance(value, dict):
            return role_of(key) != "wager" and any(
                self._holds_hands(inner, item, deeper(depth)) if type(item) in NESTED else self._hands_in(item) > 1
                for inner, item in value.items()
            )
        assert isinstance(value, list)
        first = value[0]
        if isinstance(first, list):
            return self._holds_hands(key, first, deeper(depth))
        if isinstance(first, dict):
            records = (record for record in value[:_SAMPLED_RECORDS] if isinstance(record, dict))
            fields = (field for record in records for field in record.items())
            return depth == 0 or (
                role_of(key) != "wager"
                and any(role_of(name) in ("winner", "shoe", "player") or type(item) in NESTED for name, item in fields)
            )
        if role_of(key) == "wager":
            return False
        is_named_so = role_of(key) == "winner" or key.lower() in ("hands", "shoes")
        return is_named_so or self._hands_in(first) > 1 or all(self.labels.winner(str(item)) for item in value[:3])
