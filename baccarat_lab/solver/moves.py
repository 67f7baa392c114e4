"""What one hand can do to a state, found by calling the user's plugin through the simulator's own seat."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace
from typing import Any, NamedTuple

from ..engine.chain import Picker
from ..engine.money import MAX_BANKROLL
from ..engine.seat import Seat
from ..engine.snapshot import Snapshot
from ..engine.terms import PLAYING, RESTARTED, SHORT, Terms
from ..game.bets import WINNERS, Bet, rule_of
from ..game.drawing import HANDS_PER_FRESH_SHOE
from ..game.enumeration import full_shoe
from .freezing import Freezer
from .probes import Detail, ProbePaytable, ProbeTable, Recent, Refused, probe_hand

FIRST_STATE = 8  # the numbers below are the end reasons
_CHECKED, _REPEATS = 400, 20  # the first moves are worked out again, to catch chance that the strategy brings in

# The windows of history and decisions, the hands dealt, then each frozen strategy.
# The windows of history and decisions, the hands dealt, then each frozen strategy.
State = tuple[Any, ...]


class Move(NamedTuple):
    """The session ends with `end` before the hand, or takes one of the `branches`: (chance, profit, next state)."""

    end: int
    stake: int
    branches: tuple[tuple[float, int, int], ...]
    holds_from: int  # the move is the same for every bankroll from this up


class Moves:
    def __init__(self, starts: list[Snapshot], terms: Terms, detail: Detail, hands: int) -> None:
        self.detail, self.longest = detail, min(hands, HANDS_PER_FRESH_SHOE) - 1
        self.seat = Seat(starts, replace(terms, paytable=ProbePaytable(terms.paytable, detail)), lambda *_: 0)
        self.seat.hand_type = probe_hand(detail)
        self.table = ProbeTable.take_over(self.seat.table, detail)
        self.pickers: list[Picker] = []
        while picker := (self.pickers[-1] if self.pickers else self.seat).picker:
            self.pickers.append(picker)
        players: list[Any] = [self.seat, *self.pickers]
        self.freezers = [Freezer(player.strategy, player.start.shared) for player in players]
        self.outcomes = _outcomes(terms, detail)
        self.states: list[State] = [()] * FIRST_STATE
        self._numbers: dict[State, int] = {}
        self._known: dict[int, Move] = {}
        self._length_free: dict[State, int] = {}
        self._unchecked = _CHECKED

    def first(self) -> int:
        return self.number(((0, ()), (0, ()), 0, *self._frozen()))

    def number(self, state: State) -> int:
        number = self._numbers.setdefault(state, len(self.states))
        if number == len(self.states):
            self.states.append(state)
        return number

    def forget(self) -> list[State]:
        """Drop every state, to free memory, and return them as they were numbered."""
        states, self.states, self._numbers, self._known = self.states, self.states[:FIRST_STATE], {}, {}
        return states

    def new_shoe(self, number: int) -> int:
        self._thaw(self.states[number][3:])
        self.seat.new_shoe(0)
        return self.first()

    def move(self, number: int, cash: int) -> Move:
        move = self._known.get(number)
        if move is not None and cash >= move.holds_from:
            return move
        state = self.states[number]
        move = self._work_out(state, cash)
        repeats = min(self._unchecked, _REPEATS)
        self._unchecked -= repeats
        if repeats and any(self._work_out(state, cash) != move for _ in range(repeats)):
            raise Refused("it does not always do the same thing in the same position")
        if cash >= move.holds_from:
            self._known[number] = move
        return move

    def _work_out(self, state: State, cash: int) -> Move:
        seat, table = self.seat, self.table
        end = self._ask(state, cash)
        if table.recent_history.length_reads or table.recent_decisions.length_reads:
            self._check_lengths(state, cash, end)
        # A move that the bankroll had no part in also holds for any that covers its stakes.
        depends = table.read_bankroll or seat.limits & SHORT
        if end != PLAYING:
            return Move(end, 0, (), 2 * MAX_BANKROLL if depends else cash)
        asked, branches, stake = self._frozen(), defaultdict[tuple[int, int], float](float), 0
        history, decisions, dealt = state[:3]
        for at, (chance, coup, winner) in enumerate(self.outcomes):
            if at:
                self._thaw(asked)
            table._cash = cash
            stake = seat.settle(coup)
            decided = decisions if winner is Bet.TIE else table.recent_decisions.after(decisions, winner)
            after = (
                table.recent_history.after(history, winner),
                decided,
                dealt + self.detail.hand_number,
                *self._frozen(),
            )
            branches[table._cash - cash, self.number(after)] += chance
        table._history.clear()
        table._decisions.clear()
        table._unseen.shown.clear()
        return Move(
            PLAYING,
            stake,
            tuple((chance, *to) for to, chance in branches.items()),
            2 * MAX_BANKROLL if depends else stake,
        )

    def _ask(self, state: State, cash: int, stretched: Recent | None = None, length: int = 0) -> int:
        self._set_up(state, cash)
        if stretched is not None:
            stretched.length = length
        return self.seat.take_bets()

    def _set_up(self, state: State, cash: int) -> None:
        table = self.table
        table.recent_history.show(state[0])
        table.recent_decisions.show(state[1])
        table.hands_dealt, table._cash, table._left, table.read_bankroll = state[2], cash, False, False
        self._thaw(state[3:])

    def _check_lengths(self, state: State, cash: int, end: int) -> None:
        """The strategy used a length known only to be `cap` or more. Ask again at every length that it could be."""
        table, answer = self.table, self._answer(end)
        read = [recent for recent in (table.recent_history, table.recent_decisions) if recent.length_reads]
        read = [recent for recent in read if recent.kept.cap < self.longest]
        if not read:
            return
        if len(read) > 1:
            read[0].kept.widen(cap=self.longest)
        recent, reads, read_bankroll = read[0], read[0].length_reads, table.read_bankroll
        inner = (*state[:3], *state[4:], cash * read_bankroll)
        if self._length_free.get(inner) == reads and not self.seat.limits & RESTARTED:
            return  # only the inner strategies read it, and they have been checked in this position
        for length in range(state[2] if self.detail.hand_number else self.longest, recent.kept.cap, -1):
            try:
                same = self._answer(self._ask(state, cash, recent, length)) == answer
            except Exception:
                same = False
            read_bankroll |= table.read_bankroll
            if not same:
                recent.kept.widen(cap=max(length + 1, 2 * recent.kept.cap))
        if self.pickers and not read_bankroll:
            self._set_up(state, cash)
            self.seat.slip.count = 0
            self.pickers[0].pick(table)
            self._length_free[inner] = recent.length_reads
        self._ask(state, cash)
        table.read_bankroll = read_bankroll

    def _answer(self, end: int) -> object:
        slips = [self.seat.slip, *(picker.paper for picker in self.pickers)]
        return (
            end,
            self.seat.limits,
            self._frozen(),
            [(slip.bets[: slip.count], slip.stakes[: slip.count]) for slip in slips],
        )

    def _frozen(self) -> list[Any]:
        return [freezer.freeze() for freezer in self.freezers]

    def _thaw(self, frozen: Any) -> None:
        for freezer, part in zip(self.freezers, frozen, strict=False):
            freezer.thaw(part)


def _outcomes(terms: Terms, detail: Detail) -> list[tuple[float, int, Bet]]:
    """One coup, with the chance of all like it, for each kind that the strategy can tell apart."""
    paytable = terms.paytable
    with_pairs = any(rule_of(Bet(bet), paytable.variant).needs in ("ranks", "suits") for bet in detail.bets)
    kinds: dict[object, list[Any]] = {}
    for coup, chance in full_shoe(terms.decks).coups(with_pairs).items():
        kind = coup & (0xFF3 if detail.totals else 3), *(paytable.line(bet, coup) for bet in detail.bets)
        kinds.setdefault(kind, [0.0, coup, WINNERS[(coup & 3) - 1]])[0] += chance
    return [(chance, coup, winner) for chance, coup, winner in kinds.values()]
