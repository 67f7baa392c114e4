"""Draw the view in which results are pressed one by one."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from markupsafe import Markup
from nicegui import ui
from nicegui.events import KeyEventArguments

from ...game.bets import WINNERS
from ..draft import Draft
from ..work import by_hand
from ..work.news import HandsPlayed, Job, SystemPlay
from . import markup
from .findings import OUT_OF_DATE
from .form import text_button, title_of

_LETTERS = {winner.name[0]: winner for winner in WINNERS}


class ByHandView:
    def __init__(self, draft: Draft, changed: Callable[[], None]) -> None:
        self._draft = draft
        self._changed = changed
        self._hands = HandsPlayed([], [])
        self._shoes_dealt = draft.dealt
        self._is_dealing = False
        with ui.element().classes("card stack"):
            ui.label("Press each winner, or the keys B, P and T. U takes one back.").classes("caption")
            with ui.element().classes("buttons"):
                for letter, winner in _LETTERS.items():
                    text_button(title_of(str(winner)), partial(self._press, letter), look="unelevated").classes(
                        f"press {winner}"
                    )
                text_button("Undo", self._undo, "undo")
                text_button("Deal a shoe", self._deal, "style")
                text_button("Clear", partial(self._set, ""), look="flat")
            self._road = markup.shown(markup.road([]))
        with ui.element().classes("stack") as self._box:
            self._outdated = ui.label(OUT_OF_DATE).classes("caption outdated")
            self._seats = markup.shown().classes("seats").props("aria-live=polite")
            with ui.element().classes("card stack") as self._list:
                self._followed = ui.select({}, label="The hands of", on_change=self._follow)
                self._followed.props("outlined dense behavior=menu")
                self._table = markup.shown()
        self._list.visible = self._outdated.visible = False
        ui.keyboard(self._key, repeating=False, ignore=["input", "select", "textarea"])

    def job(self) -> Job:
        return partial(by_hand.hands, self._draft.as_yaml(career=None), self._draft.results, self._draft.dealt)

    def outdate(self) -> None:
        self._box.classes("stale").props("inert")
        self._outdated.visible = bool(self._hands.seats)

    def take(self, news: object) -> None:
        if not isinstance(news, HandsPlayed):
            return
        self._hands = news
        self._box.classes(remove="stale").props(remove="inert")
        self._outdated.visible = self._is_dealing = False
        if self._draft.dealt:  # so that pressing goes on from it
            self._draft.results = "".join(winner.name[0] for winner in news.winners)
        self._road.content = markup.joined([markup.road(news.winners)])
        self._seats.content = markup.joined(map(_seat, news.seats))
        labels = dict(enumerate(seat.label for seat in news.seats))
        followed = self._draft.followed
        self._followed.set_options(labels, value=followed if followed in labels else len(labels) - 1)
        self._list.visible = bool(news.winners)
        self._follow()

    def _follow(self) -> None:
        if self._followed.value is not None and self._hands.seats:
            is_last = self._followed.value == len(self._hands.seats) - 1
            self._draft.followed = None if is_last else self._followed.value
            hands = self._hands.seats[self._followed.value].hands
            self._table.content = markup.joined([markup.table(hands._replace(lines=hands.lines[::-1]))])

    def _key(self, event: KeyEventArguments) -> None:
        has_modifier = event.modifiers.ctrl or event.modifiers.meta or event.modifiers.alt
        if self._draft.view != "hands" or not event.action.keydown or has_modifier:
            return
        if any(isinstance(element, ui.dialog) for element in event.client.elements.values()):
            return
        letter = event.key.name.upper()
        if letter in _LETTERS:
            self._press(letter)
        elif letter in ("U", "BACKSPACE"):
            self._undo()

    def _press(self, letter: str) -> None:
        if not self._is_dealing:
            self._set(self._draft.results + letter)

    def _undo(self) -> None:
        if not self._is_dealing:
            self._set(self._draft.results[:-1])

    def _set(self, results: str) -> None:
        self._draft.results = results
        self._draft.dealt = 0
        self._is_dealing = False
        self._road.content = markup.joined([markup.road([_LETTERS[letter] for letter in results])])
        self._changed()

    def _deal(self) -> None:
        self._shoes_dealt += 1
        self._is_dealing = True
        self._draft.dealt = self._shoes_dealt
        self._changed()


def _seat(seat: SystemPlay) -> Markup:
    said = {"Bankroll": seat.bankroll} | ({"Next bet": title_of(seat.next_bet)} if seat.next_bet else {})
    inside = markup.heading(seat.label, 3) + markup.facts(said) + markup.paragraphs([seat.outcome], "caption")
    return Markup('<div class="card">{}</div>').format(inside)
