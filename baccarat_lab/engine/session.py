"""The session loop, for compiled, interpreted, traced and recorded play alike."""

from __future__ import annotations

from ..game.bets import BET_SLOTS
from .ledger import Ledger
from .money import MAX_BANKROLL, TooRich
from .seat import Seat
from .shoes import BURN_AT, HAND_COUNT, Shoes
from .terms import COMPLETED, PLAYING

COMPILED = False  # the compiler reads this as True


def collect_garbage() -> None:
    """Where compiled code may move its lists: between hands, when only fields refer to them."""


class Session:
    """Plays one strategy's sessions, one after another."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.hands = self.bets = self.max_stake = self.peak = self.drawdown = 0

    def play_all(self, shoes: Shoes, ledger: Ledger, column: int, first: int, last: int) -> None:
        """Play sessions `first` to `last` into one strategy's `column` of the ledger."""
        for number in range(first, last + 1):
            ledger.open(column, number)
            self.seat.open(shoes.stream(number))
            self.hands = self.bets = self.max_stake = self.drawdown = 0
            self.peak = self.seat.terms.bankroll
            self._record(ledger, self._play(shoes, ledger, number))

    def _play(self, shoes: Shoes, ledger: Ledger, number: int) -> int:
        seat = self.seat
        terms, table = seat.terms, seat.table
        lowest, goal = max(terms.minimum[1], terms.give_up + 1), terms.goal
        shoe = 0
        while shoe < terms.shoes and self.hands < terms.hands and not ledger.cancelled():
            shoe += 1
            at = shoes.find(number, shoe)
            if at < 0:
                break
            header = shoes.words[at]
            count = min(header & HAND_COUNT, terms.hands - self.hands)
            self.hands += 1  # so that a fault in new_shoe names the coming hand
            seat.new_shoe(header >> BURN_AT)
            self.hands -= 1
            for coup in shoes.words[at + 1 : at + 1 + count]:
                if COMPILED:
                    collect_garbage()
                self.hands += 1
                end = seat.take_bets()
                if end != PLAYING:
                    self.hands -= 1
                    return end
                before = table._cash
                stake = seat.settle(coup)
                cash = table._cash
                if stake:
                    self.bets += 1
                    self.max_stake = stake if stake > self.max_stake else self.max_stake
                    peak = self.peak = cash if cash > self.peak else self.peak
                    self.drawdown = peak - cash if peak - cash > self.drawdown else self.drawdown
                    if cash > MAX_BANKROLL:
                        raise TooRich
                if self.hands >= ledger.next_look:
                    ledger.look(self.hands, cash)
                    if ledger.logging:
                        ledger.log(self.hands, shoe, coup, seat.slip.mask(), seat.limits, stake, cash - before, cash)
                if not lowest <= cash < goal:
                    return terms.stop_reason(cash)
        return COMPLETED

    def _record(self, ledger: Ledger, end: int) -> None:
        seat = self.seat
        cash = seat.table._cash
        wagered = 0
        for bet in range(BET_SLOTS):
            wagered += seat.wagered[bet]
        if wagered >> 63:
            raise TooRich
        rebate = seat.terms.rebate(cash)
        profit = cash + rebate - seat.terms.bankroll
        varied = seat.picker is not None and seat.picker.stakes_varied()
        raised, over_max, short, restarted = seat.bitten[0], seat.bitten[1], seat.bitten[2], seat.bitten[3]
        counted = seat.table._unseen.was_read
        played = (self.hands, self.bets, wagered, profit, self.drawdown, self.max_stake, end, rebate)
        ledger.close(played + (raised, over_max, short, restarted, int(counted), int(varied)), cash)
        for bet in range(BET_SLOTS):
            if seat.wagered[bet]:
                ledger.add_wagered(bet, seat.wagered[bet])
