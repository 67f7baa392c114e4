from typing import Annotated

from baccarat_lab import Amount, BadParameter, Bet, Range, Strategy, Table, hookimpl


class Pattern(Strategy):
    """Bet one unit by the longest of the `rules` that matches the latest decisions, or sit out.

    A rule's letters are B and P, oldest first: {BBP: banker} bets Banker after Banker, Banker, Player.

    Its kind is side selection, with flat stakes.
    """

    name = "pattern"

    unit: Amount = 10
    rules: Annotated[dict[str, Bet], Range(min=1)] = {"BBP": Bet.BANKER, "PP": Bet.PLAYER}
    _longest_first: tuple[tuple[str, Bet], ...] = ()

    def start(self) -> None:
        for letters in sorted(self.rules, key=len, reverse=True):
            if not letters or set(letters.upper()) - set("BP"):
                problem = f"the pattern {letters!r} must be made of the letters B and P."
                raise BadParameter("rules", letters, problem=problem, fix="Write it oldest first, as in BBP.")
            if letters.upper() in dict(self._longest_first):
                raise BadParameter("rules", letters, problem=f"{letters.upper()} is given twice.", fix="Keep one.")
            self._longest_first += ((letters.upper(), self.rules[letters]),)

    def bet(self, table: Table) -> None:
        longest, _ = self._longest_first[0]
        latest = "".join("B" if side is Bet.BANKER else "P" for side in table.decisions[-len(longest) :])
        for letters, bet in self._longest_first:
            if latest.endswith(letters):
                table.place(bet, self.unit)
                return

    def show_state(self, state: dict[str, object]) -> None:
        del state["_longest_first"]


@hookimpl
def lab_strategies() -> list[type[Strategy]]:
    return [Pattern]
