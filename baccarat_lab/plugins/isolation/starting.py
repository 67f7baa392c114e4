"""Run `start()` so that it gives the same state on every run, and so that one entry's cannot change another's."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from ...engine.saved_state import Saved
from ...engine.snapshot import Snapshot
from ...engine.strategy import Strategy
from ..libraries import is_bundled
from .generators import seeded_generators
from .guard import KEEP_IN_A_FIELD, SharedState
from .reachable import PLAY_HOOKS, START_HOOKS, ReachableState
from .set_order import fix_order_in


class StartGuard:
    """Starts the strategies of one config.

    What `start()` changes outside the strategy is put back, unless play needs it, as with a model loaded into a global.
    """

    def __init__(self) -> None:
        self._reachable: dict[type[Strategy], ReachableState] = {}  # kept until a start changes some of it
        self._started: dict[type[Strategy], Snapshot] = {}

    def start(self, cls: type[Strategy], parameters: Mapping[str, object], run: Callable[[], Snapshot]) -> Snapshot:
        """Call `run`, which starts a strategy of this class."""
        if is_bundled(cls):
            return run()
        if cls not in self._reachable:
            self._reachable[cls] = ReachableState([cls], [parameters], hooks=START_HOOKS)
            fix_order_in(ReachableState([cls], [parameters], hooks=START_HOOKS + PLAY_HOOKS, quick=True).functions)
        reachable = self._reachable[cls]
        with seeded_generators():
            snapshot = run()
        if changed := reachable.saved.changed():
            self._reachable.clear()
            self._settle(changed, snapshot, reachable)
        self._started[cls] = snapshot
        return snapshot

    def _settle(self, changed: list[Saved], snapshot: Snapshot, reachable: ReachableState) -> None:
        own = ReachableState([snapshot.cls], [snapshot.values])
        earlier = ReachableState(self._started, [start.values for start in self._started.values()])
        for saved in changed:
            if saved.key not in own.saved.by_key:
                saved.put_back()
            elif saved.key in earlier.saved.by_key and not _has_only_gained_keys(saved, reachable):
                problem = f"start() changes `{saved.label}`, which an earlier entry plays with too."
                raise SharedState(problem, KEEP_IN_A_FIELD, place=reachable.place_of(saved.label))


def _has_only_gained_keys(saved: Saved, reachable: ReachableState) -> bool:
    """Return whether this is a dict that still has all its old items, like a memo with a key for each entry."""
    is_dict = isinstance(saved.key, int) and isinstance(reachable.known.get(saved.key), dict)
    return is_dict and list(map(id, saved.read()[: len(saved.was)])) == list(map(id, saved.was))
