"""Print how much each strategy must bring."""

from __future__ import annotations

from fractions import Fraction

from ...report.bankrolls import bankroll_answer, bankroll_listing, bankroll_remarks
from ...run.bankroll import BANKROLLS, Bankrolls
from .. import terminal
from .listings import show_listing
from .shortlist import show_fitted


def show_csv(found: Bankrolls) -> None:
    terminal.write_csv(BANKROLLS.to_csv(found.needed))


def show(name: str, risk: Fraction, found: Bankrolls) -> None:
    def show_rows(most: int) -> None:
        terminal.say(bankroll_answer(found, risk), "bold")
        show_listing(bankroll_listing(found, most))
        terminal.say()
        for remark in bankroll_remarks(found, name):
            terminal.say(remark)

    show_fitted(show_rows, len(found.needed))
