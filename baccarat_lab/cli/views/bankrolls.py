"""Print how much each strategy must bring."""

from __future__ import annotations

from fractions import Fraction

from ...api.bankroll import Bankrolls
from ...report.wording import counted
from ...run.bankroll import BANKROLLS
from .. import terminal


def show_csv(found: Bankrolls) -> None:
    terminal.write_csv(BANKROLLS.to_csv(found.needed))


def show(name: str, risk: Fraction, found: Bankrolls) -> None:
    share = f"{100 * float(risk):.6g}%"
    terminal.say(f"{name}: what to bring for a risk of {share}, from {counted(found.sessions, 'session')}\n", "bold")
    lines = [
        [one.strategy, _amount(one.bankroll), f"{_amount(one.bankroll_low)} to {_amount(one.bankroll_high)}"]
        for one in found.needed
    ]
    terminal.table(["Strategy", "Bring", "95% interval"], lines)
    terminal.say(f"\nWith that much, at most {share} of sessions want a stake that they cannot cover.")
    terminal.say("A larger bankroll lets a system play on. It does not change the house edge.")


def _amount(cents: int | None) -> str:
    return "unknown" if cents is None else f"{cents / 100:,.2f}"
