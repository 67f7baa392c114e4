"""The engine's own code compiles as Python reads it, or as the dialect declares, or not at all."""

from dataclasses import replace

import pytest
from compiler.both_ways import compiled, job_for

from baccarat_lab.compiler.program import SESSION
from baccarat_lab.compiler.refusal import Unsupported
from baccarat_lab.engine.ledger import Ledger
from baccarat_lab.engine.purse import Purse
from baccarat_lab.engine.slip import Slip
from baccarat_lab.engine.table import Table
from baccarat_lab.running.play import play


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
    add_field(monkeypatch, Slip, "stakes", [0, 0, 3, 0, 4, 0, 0])
    job = compiled(job_for("table.decks"))
    assert job.contenders[0].session().seat.table.decks == 43


def test_a_list_on_the_stack_keeps_its_length():
    (contender,) = compiled(job_for("1")).contenders
    session = contender.session()
    session.seat.slip.stakes.append(0)
    with pytest.raises(Unsupported, match="its length varies"):
        contender.program.image(SESSION, session)


def test_the_boards_own_lists_never_fill_the_heap():
    """So a strategy that makes nothing on the heap is never collected."""
    job = compiled(job_for("len(H) + len(table.decisions) + len(table.small_road) + table.unseen[3]"))
    (contender,) = job.contenders
    endless = replace(contender.terms, bankroll=10**15, shoes=300_000)
    ledger = Ledger(1, 1, 1)
    assert not play(replace(job, contenders=[replace(contender, terms=endless)]), [0], ledger).replays
    assert ledger.by_record()["hands"][0, 0] > 1_500_000
