"""The session loop, for compiled, interpreted, traced and recorded play alike."""

from __future__ import annotations

from ..codegen.dialect import in_a_register, part, rare, unchecked, with_safepoints
from ..game.paytable import LARGEST_PAY
from .counters import note_counters
from .endings import CLEARED, COMPLETED, LEFT, NEXT_SHOE, PLAYING
from .hand import Hand
from .hand_buffer import BUFFER_HANDS, HandBuffer
from .ledger import Ledger
from .money import MAX_BANKROLL, UNLIMITED, TooRich
from .seat import Seat
from .shoes import NO_SHOE, Shoes, burn_card_of, hands_in

MOST_EMPTY_SHOES = 1000  # in a row; then a session with no limit on shoes has left the table


@part
class Session:
    """A `Session` plays one strategy's sessions, one after another."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.buffer = HandBuffer()  # the hands that the tally has yet to see

    def hands_played(self) -> int:
        return self.seat.tally.hands + self.buffer.count

    @property
    def hand(self) -> int:
        """Return the number of the hand that is being played, for a fault to name."""
        return self.hands_played() if self.seat.tally.end_reason else self.hands_played() + 1

    def play_all(self, shoes: Shoes, ledger: Ledger, column: int, first: int, last: int) -> None:
        """Play rows `first` to `last` of one strategy's `column` of the ledger."""
        seat = self.seat
        terms = seat.terms
        for row in range(first, last + 1):
            ledger.open(column, row)
            funds = self._funds(ledger, row)
            if self._is_played(row, funds):
                number = terms.session_at(row)
                ledger.stakes.open(column, row - ledger.first, number)
                deposit = min(terms.bankroll, funds)
                seat.open(shoes.stream(number), deposit)
                end = self._play(shoes, ledger, number)
                self._flush_hands(ledger)
                seat.close(end or COMPLETED, deposit)
                note_counters(seat, ledger)
            else:
                seat.tally.open(0)
            seat.tally.career_bankroll = funds + seat.tally.profit
            if seat.tally.career_bankroll >= MAX_BANKROLL:
                raise TooRich
            ledger.close(seat.tally, seat.purse.cash)

    def _funds(self, ledger: Ledger, row: int) -> int:
        """Return all that the player has."""
        terms = self.seat.terms
        if terms.career is None:
            return terms.bankroll
        return terms.career.bankroll if terms.career.is_first_visit(row) else ledger.last_career_bankroll()

    def _is_played(self, row: int, funds: int) -> bool:
        career = self.seat.terms.career
        return career is None or (career.is_visit(row) and funds >= self.seat.terms.least_for_a_visit)

    def _play(self, shoes: Shoes, ledger: Ledger, number: int) -> int:
        """Return why the session ended, or PLAYING if it ran its length."""
        terms = self.seat.terms
        shoe = 0
        last_played = 0  # the last shoe of which a hand was dealt
        while shoe < terms.shoes and self.hands_played() < terms.hands and not ledger.cancelled():
            shoe += 1
            at = shoes.find(number, shoe)
            if at == NO_SHOE:
                break
            hands_before = self.hands_played()
            end = self._play_shoe(shoes, at, ledger, shoe)
            if end != NEXT_SHOE:
                return end
            if self.hands_played() > hands_before:
                last_played = shoe
            elif shoe - last_played >= MOST_EMPTY_SHOES and terms.shoes == UNLIMITED:
                return LEFT
        return PLAYING

    @unchecked
    def _play_shoe(self, shoes: Shoes, at: int, ledger: Ledger, shoe: int) -> int:
        """Return NEXT_SHOE, or why the session ends."""
        seat = self.seat
        header = shoes.words[at]
        count = min(seat.rules.hands_to_deal(hands_in(header)), seat.terms.hands - self.hands_played())
        seat.new_shoe(burn_card_of(header))
        dealt = 0
        sampled = ledger.stakes.first_hand(shoe)
        while dealt < count:
            if self.buffer.count == BUFFER_HANDS:
                self._flush_hands(ledger)
            buffered = self.buffer.count
            fitting = min(min(count, sampled) - dealt, BUFFER_HANDS - buffered)
            end = self._play_hands(shoes, at + 1, dealt, fitting, ledger, shoe)
            dealt += self.buffer.count - buffered
            if dealt == sampled:
                sampled = ledger.stakes.note(shoe, dealt, seat.slip)
            if end != PLAYING:
                return end
        return NEXT_SHOE

    @unchecked
    def _play_hands(self, shoes: Shoes, start: int, dealt: int, count: int, ledger: Ledger, shoe: int) -> int:
        """Play the next `count` hands of a shoe whose coups begin at `start`. Return PLAYING if none ends it."""
        seat = self.seat
        purse = seat.purse
        rules = seat.rules
        buffer = self.buffer
        stakes = buffer.stakes
        lines = buffer.lines
        bankrolls = buffer.bankrolls
        coups = shoes.words[start + dealt : start + dealt + count]
        offset = dealt + 1 - buffer.count  # from a hand's position in the buffer to its number in the shoe
        count_after = buffer.count + count
        # While hands are logged, every bankroll is under the floor, which saves the loop a test.
        floor = in_a_register(LARGEST_PAY if ledger.logging else rules.floor)
        ceiling = rules.ceiling
        cash = purse.cash
        for at, coup in with_safepoints(enumerate(coups, buffer.count)):
            buffer.count = at
            if rules.sit_out(at + offset):
                seat.sit_out()
            elif end := seat.take_bets():
                return end
            bankrolls[at] = cash
            hand = seat.settle(coup)
            stakes[at] = hand._stake
            lines[at] = hand._line
            cash = purse.cash
            may_end = cash <= floor or cash >= ceiling or seat.is_cleared()
            if may_end and (end := self._log_and_check_stops(hand, ledger, shoe)):
                buffer.count = at + 1
                return end
            if rules.leave_shoe(purse):
                buffer.count = at + 1
                return NEXT_SHOE
        buffer.count = count_after
        return PLAYING

    @rare
    @unchecked
    def _log_and_check_stops(self, hand: Hand, ledger: Ledger, shoe: int) -> int:
        """Deal with a hand that is logged or may end the session. Return why it does, or PLAYING."""
        seat = self.seat
        cash = seat.purse.cash
        if cash >= LARGEST_PAY:
            raise TooRich
        if ledger.logging:
            profit = cash - self.buffer.bankrolls[self.buffer.count]
            number = self.hands_played() + 1
            ledger.log(number, shoe, hand._coup, hand.won, seat.slip, seat.limits.applied, profit, cash)
        return CLEARED if seat.is_cleared() else seat.rules.end_reason(seat.purse, hand)

    @unchecked
    def _flush_hands(self, ledger: Ledger) -> None:
        buffer = self.buffer
        buffer.bankrolls[buffer.count] = self.seat.purse.cash
        ledger.native.copy(buffer)
        ledger.look(buffer, self.seat.tally.hands)
        self.seat.tally.add_hands(buffer, ledger.native)
        buffer.count = 0
