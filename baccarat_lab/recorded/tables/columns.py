"""Find a sheet's winner, shoe and card columns, from their names and contents."""

from __future__ import annotations

from dataclasses import dataclass, field

from ...errors import DataError, quote, suggest
from ...game.bets import WINNERS, Bet
from ..doubt import Doubt, Reading
from ..hands import NoHands
from ..labels import CODES_HINT, WINNERS_ALONE, WON_OR_LOST, Labels, folded
from ..names import bare
from ..options import NO_COLUMN, advice
from .cards import card_columns
from .lookalikes import bets_doubt, doubt_of_bets
from .scores import mark_columns, total_columns
from .sheet import Sheet
from .times import time_columns, times_in

_MOST_OFFERED = 6
_FEWEST_IN_A_RUN = 3


@dataclass
class Columns:
    """`Columns` holds positions in a sheet. Winners come from `winner`, or else the cards, `marks` or `totals`."""

    winner: int | None = None
    shoe: list[int] = field(default_factory=list)
    player: list[int] = field(default_factory=list)
    banker: list[int] = field(default_factory=list)
    marks: dict[Bet, int] = field(default_factory=dict)
    totals: list[int] = field(default_factory=list)  # Player's, then Banker's
    holds_runs: bool = False  # whether a cell of `winner` is a whole shoe
    at_pauses: bool = False  # whether a long pause begins a shoe
    doubt: Doubt | None = None  # to raise, if the sheet is read by these columns

    @property
    def result_columns(self) -> list[int]:
        """Return the columns that say who won."""
        return [*([] if self.winner is None else [self.winner]), *self.player, *self.marks.values(), *self.totals]


def find_columns(sheet: Sheet) -> Columns:
    _check_one_strategy(sheet)
    options, labels, found = sheet.options, sheet.options.labels, Columns()
    found.player, found.banker = card_columns(sheet)
    found.shoe = sheet.with_role("shoe", "visit") if "shoe" in sheet.roles else []
    if options.shoe_column == NO_COLUMN and NO_COLUMN not in sheet.names:
        found.shoe = []
    elif options.shoe_column:
        asked = _asked_for(sheet, options.shoe_column, "shoe_column")
        times = times_in({asked: sheet.column(asked)}) if asked in time_columns(sheet) else None
        found.at_pauses = bool(times and times.has_dates and (found.shoe or times.tell_hands_apart))
        found.shoe = found.shoe if found.at_pauses or sheet.with_role("shoe") == [asked] else [asked]
    if options.column:
        found.winner = _asked_for(sheet, options.column, "column")
    else:
        _find_winners(sheet, labels, found)
    if found.winner is not None and not found.player:
        runs = [labels.split(text) for text in sheet.sample(found.winner)]
        long = sum(len(run) >= _FEWEST_IN_A_RUN and bool(labels.winner(run[0])) for run in runs)
        found.holds_runs = 2 * long >= len(runs) > 0
    return found


def described(sheet: Sheet, found: Columns) -> list[str]:
    used = {
        "winner": [] if found.winner is None else [found.winner],
        "winners marked": list(found.marks.values()),
        "winners worked out": found.totals,
        "shoe": found.shoe,
        "cards": found.player + found.banker,
    }
    how = [f"{role} from {sheet.titles(columns)}" for role, columns in used.items() if columns]
    return [*how, "winners worked out from the cards"] if found.winner is None and found.player else how


def _asked_for(sheet: Sheet, asked: str, key: str) -> int:
    named = [at for at, name in enumerate(sheet.names) if name == asked]
    named = named or [at for at, name in enumerate(sheet.names) if name and bare(name) == bare(asked)]
    named = named or [at for at, name in enumerate(sheet.names) if name.endswith(f".{asked}")]
    if len(named) == 1:
        return named[0]
    if asked.isdecimal() and 1 <= int(asked[:6]) - sheet.grid.left <= len(sheet.names):
        return int(asked[:6]) - sheet.grid.left - 1
    if named or not any(sheet.names):
        numbers = f"from {sheet.grid.left + 1} to {sheet.grid.left + len(sheet.names)}"
        fix = f"Give {advice(key)} its number, {numbers}."
        raise DataError(f"{quote(asked)} names no single column.", fix, place=sheet.source)
    fix = suggest(asked, filter(None, sheet.names[:30]))
    raise NoHands(f"{sheet.source} has no column {quote(asked)}.", fix, about=sheet.source)


def _find_winners(sheet: Sheet, labels: Labels, found: Columns) -> None:
    taken = {*found.player, *found.banker, *found.shoe, *sheet.with_role("shoe", "visit", "strategy")}
    samples = {at: sample for at in range(len(sheet.names)) if at not in taken and (sample := sheet.sample(at))}
    named = [at for at in samples if sheet.roles[at] == "winner"]
    holding = [at for at, sample in samples.items() if _holds_winners(sample, labels, at in named)]
    bets = [at for at in holding if sheet.roles[at] == "wager"]
    verdicts = [at for at, sample in samples.items() if at not in holding and _says_won_or_lost(sample)]
    likeliest = [at for at in named if bare(sheet.names[at]) == "winner" and at not in verdicts]
    likeliest = likeliest or _likeliest(sheet, [at for at in holding if at not in bets], samples)
    if not (found.player or {*likeliest} & {*named}) and (marks := mark_columns(sheet, labels)):
        found.marks = marks if {*likeliest} <= {*marks.values()} else {}
        likeliest = [] if found.marks else likeliest
    if len(likeliest) > 1:
        offered = likeliest[:_MOST_OFFERED]
        readings = [Reading("column", sheet.option_for(at), f"the winners are in {sheet.title(at)}") for at in offered]
        if not sheet.grid.records and not found.shoe:
            readings.append(Reading("layout", "shoe_columns", "a shoe a column"))
        raise Doubt(f"{sheet.titles(offered)} could each be the winner. Which is?", readings, place=sheet.source)
    if likeliest:
        found.winner = likeliest[0]
        if not bets and found.winner not in named:
            found.doubt = doubt_of_bets(sheet, found.winner, verdicts)
    elif not found.marks:
        found.totals = [] if found.player else total_columns(sheet, labels)
        is_worked_out = bool(found.player or found.totals)
        unread = [at for at in named if at not in verdicts]
        if unread and (not is_worked_out or (found.player and all(text.isdigit() for text in samples[unread[0]]))):
            found.winner = unread[0]  # reading it names the first label that is not known
        elif not is_worked_out:
            raise _no_winners(sheet, samples, bets, verdicts)


def _holds_winners(sample: list[str], labels: Labels, is_named_so: bool) -> bool:
    if not is_named_so and any(text.isdigit() and not labels.winner(text) for text in sample):
        return False  # a count or a score, some of which happen to be codes
    runs = (labels.split(text) for text in sample)
    return 2 * sum(bool(run) and all(map(labels.winner, run)) for run in runs) >= len(sample)


def _says_won_or_lost(sample: list[str]) -> bool:
    return 2 * sum(bool(WON_OR_LOST.fullmatch(folded(text))) for text in sample) > len(sample)


def _likeliest(sheet: Sheet, columns: list[int], samples: dict[int, list[str]]) -> list[int]:
    """Narrow the candidates for the winner, dropping a small table of counts, and columns named for something else."""
    full = [at for at in columns if len(samples[at]) > len(WINNERS)] or columns
    others = [at for at in full if sheet.roles[at] not in ("hand", "serial", "player", "banker", "other_hand")]
    return others or full


def _no_winners(sheet: Sheet, samples: dict[int, list[str]], bets: list[int], verdicts: list[int]) -> DataError:
    if verdicts:
        problem = f"{sheet.title(verdicts[0])} says whether a bet won or lost, not which side won."
        problem += f" {sheet.title(bets[0]).capitalize()} holds the bets, which are not the winners." if bets else ""
        return NoHands(problem, f"A diary of bets misses ties and hands sat out. {WINNERS_ALONE}", place=sheet.source)
    if bets:
        return bets_doubt(sheet, bets[0], "no column holds winners but one named for a bet or a prediction")
    for at, sample in samples.items():
        if not (sheet.options.labels.has_codes or sheet.roles[at]) and len({*sample}) > 1 and {*sample} <= {*"0123"}:
            problem = f"{sheet.title(at)} holds digits, and people number the sides differently."
            return DataError(problem, f"If they are the winners, say how, as in {CODES_HINT}.", place=sheet.source)
    fix = f"Name it with {advice('column')}, and say what its labels mean with --codes."
    return NoHands("no column holds winners such as B, P and T, or both sides' cards.", fix, place=sheet.source)


def _check_one_strategy(sheet: Sheet) -> None:
    if sheet.names[:4] == ["strategy", "session", "hand", "shoe"] and sheet.column(0).n_unique() > 1:
        problem = "holds the trajectories of several strategies, so each hand is there more than once."
        raise DataError(f"{sheet.source} {problem}", "Keep the rows of one strategy.", about=sheet.source)
