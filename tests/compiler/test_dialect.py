"""The engine's own code compiles as Python reads it, or as the dialect declares, or not at all."""

from dataclasses import replace

import numpy as np
import pytest
from compiler.both_ways import compiled, job_for

from baccarat_lab.codegen.native import Effort
from baccarat_lab.compiler.program import SESSION
from baccarat_lab.compiler.refusal import Unsupported
from baccarat_lab.engine.bet_slip import BetSlip
from baccarat_lab.engine.ledger import Ledger
from baccarat_lab.engine.purse import Purse
from baccarat_lab.engine.shoes import Recording
from baccarat_lab.engine.table import Table
from baccarat_lab.game.bets import WINNERS
from baccarat_lab.game.coup import without_cards
from baccarat_lab.run.playing.compiling import translate_one
from baccarat_lab.run.playing.play import play


def add_field(monkeypatch, cls, name, value):
    made = cls.__init__

    def init(self, *arguments):
        setattr(self, name, value)
        made(self, *arguments)
        setattr(self, name, value)

    monkeypatch.setattr(cls, "__init__", init)


def open_with_chips(self, bankroll):
    self.opening = self.shoe_opening = bankroll
    self.was_read = False
    self.cash = bankroll + self.chips[0] + self.chips[-1]


@pytest.mark.parametrize("chips", [[500, 100], (500, 100)])
def test_an_undeclared_list_keeps_its_items(monkeypatch, chips):
    add_field(monkeypatch, Purse, "chips", chips)
    monkeypatch.setattr(Purse, "open", open_with_chips)
    job = compiled(job_for("table.bankroll"))
    seat = job.contenders[0].session().seat
    seat.open(0, 1000)
    assert seat.purse.cash == seat.purse.opening + 600


@pytest.mark.parametrize("chips", [bytes([5, 1]), memoryview(bytes(16)).cast("q"), bytearray(2)])
def test_what_the_dialect_does_not_declare_is_refused(monkeypatch, chips):
    add_field(monkeypatch, Purse, "chips", chips)
    monkeypatch.setattr(Purse, "open", open_with_chips)
    with pytest.raises(Unsupported, match="not declared in its dialect"):
        compiled(job_for("1"))


def read_the_slip(table):
    return table._slip.stakes[2] + table._slip.stakes[4] * 10 + table._slip.stakes[5] * 100


def test_a_list_on_the_stack_starts_with_its_items(monkeypatch):
    monkeypatch.setattr(Table, "decks", property(read_the_slip))
    add_field(monkeypatch, BetSlip, "stakes", [0, 0, 3, 0, 4, 0, 0])
    job = compiled(job_for("table.decks"))
    assert job.contenders[0].session().seat.table.decks == 43


def test_a_list_on_the_stack_keeps_its_length():
    (contender,) = compiled(job_for("1")).contenders
    session = contender.session()
    session.seat.slip.stakes.append(0)
    with pytest.raises(Unsupported, match="its length varies"):
        contender.program.image(SESSION, session)


def test_the_board_of_a_vast_shoe_is_collected():
    """Its strategy makes no garbage, but the board's lists leave some each time that they double."""
    marks = "len(table.big_eye_boy) + len(table.small_road) + len(table.cockroach_pig)"
    job = job_for(f"len(H) + len(table.decisions) + {marks}")
    (contender,) = job.contenders
    winners = np.random.default_rng(0).choice([without_cards(winner) for winner in WINNERS], 300_000)
    rich = replace(contender, terms=replace(contender.terms, bankroll=10**15))
    job = replace(job, contenders=[rich], recording=Recording.of(winners, np.array([len(winners)])))
    rich.program = replace(translate_one(job, rich), effort=Effort.NONE)
    ledger = Ledger(1, 1, 1)
    assert not play(job, [0], ledger).replays
    assert ledger.by_record()["hands"][0, 0] == len(winners)
