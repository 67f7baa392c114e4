"""Draw fields that write to the draft, each with a place for its message."""

from __future__ import annotations

import bisect
import contextlib
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

from nicegui import ui

from ...config.numbers import number
from ...config.source import BadValue
from ...errors import KeyPath
from ...game.names import plain_name
from ..draft import Draft, as_typed, typed
from ..fields import FieldKind, FormField

_STOPS = [round(step * 10**power) for power in range(6) for step in (1, 1.5, 2, 2.5, 3, 4, 5, 7.5)]
_SLIDER_STOPS = {"unit": sorted(set(_STOPS[:25])), "bankroll": _STOPS[16:41]}
_LOOK = "outlined dense stack-label no-error-icon hide-bottom-space"


class _MessageSlot(NamedTuple):
    element: ui.element
    name: str
    show: Callable[[str | None], object]


def sentence(message: str) -> str:
    """Capitalise a message, unless it opens with a file's or a strategy's own name."""
    first, _, _ = message.partition(" ")
    return message[:1].upper() + message[1:] if first.isalpha() else message


def focus(element: ui.element) -> None:
    ui.run_javascript(f"setTimeout(() => getHtmlElement({element.id})?.focus(), 100)")


def title_of(name: str) -> str:
    return name.replace("_", " ").capitalize()


def icon_button(icon: str, said: str, on_click: Callable[[], object]) -> ui.button:
    button = ui.button(icon=icon, on_click=lambda: on_click(), color="grey-8").props("flat round dense")
    button.props["aria-label"] = button.props["title"] = said
    return button


def text_button(text: str, on_click: Callable[[], object], icon: str | None = None, look: str = "outline") -> ui.button:
    return ui.button(text, icon=icon, on_click=lambda: on_click()).props(f"{look} no-caps")


class Form:
    """A `Form` draws fields that write to a draft, and calls `changed` after every edit."""

    def __init__(self, draft: Draft, changed: Callable[[], None]) -> None:
        self.draft = draft
        self.changed = changed
        self._slots: dict[KeyPath, _MessageSlot] = {}
        self._marked: KeyPath | None = None

    def set(self, key: KeyPath, value: object) -> None:
        self.draft.set(key, value)
        self.changed()

    def mark(self, key: KeyPath, message: str) -> str | None:
        """Put a message beside the nearest field, and return that field's name. None if there is no such field."""
        self.unmark()
        self._marked = next((key[:end] for end in range(len(key), 0, -1) if self._has(key[:end])), None)
        if self._marked is None:
            return None
        slot = self._slots[self._marked]
        slot.show(sentence(message))
        folds = [above for above in slot.element.ancestors() if isinstance(above, ui.expansion)]
        for fold in folds:
            fold.open()
        systems = [fold.text for fold in folds if "system" in fold.classes]
        return ", ".join(filter(None, [*systems, slot.name]))

    def unmark(self) -> None:
        if self._marked and self._has(self._marked):
            self._slots[self._marked].show(None)
        self._marked = None

    def _has(self, key: KeyPath) -> bool:
        return key in self._slots and not self._slots[key].element.is_deleted

    def message_for(self, key: KeyPath, name: str = "") -> None:
        """Add a place for the message of something that has no single field, such as a table of rules."""
        label = ui.label().classes("message wide").props("role=alert")
        self._slots[key] = _MessageSlot(label, name, lambda message: label.set_text(message or ""))

    def message_by(self, key: KeyPath, cell: ui.element, name: str) -> None:
        """Register a table's cell, so that its error marks it, and names it in the message at the key above."""

        def show(message: str | None) -> None:
            cell.props["error"] = message is not None
            self._slots[key[:-1]].show(message and f"{name}: {message}")

        self._slots[key] = _MessageSlot(cell, name, show)

    @contextlib.contextmanager
    def folded(self, heading: str, is_open: bool = False) -> Iterator[None]:
        with ui.expansion(heading, value=is_open).props("dense").classes("wide fold"), ui.element().classes("fields"):
            yield

    def field(self, key: KeyPath, field: FormField, label: str = "", words: Mapping[str, str] | None = None) -> None:
        """Draw a field. `words` has plain names for its choices, and under "" what leaving it empty means."""
        label, words = label or title_of(field.name), words or {}
        value = self.draft.get(key)
        now = field.default if value is None else value
        if field.kind is FieldKind.FLAG and not isinstance(now, dict | list):
            is_on = as_typed(now).lower() in ("true", "yes", "on")
            ui.switch(label, value=is_on, on_change=lambda event: self.set(key, event.value)).classes("wide")
            self.message_for(key, label)
        elif field.kind is FieldKind.CHOICE and not isinstance(now, dict | list):
            options = {choice: words.get(choice) or title_of(choice) for choice in field.choices}
            if field.default is None:
                options = {"": words.get("", "None")} | options
            self.choice(key, label, options, as_typed(now), lambda choice: self.set(key, typed(choice)))
        else:
            self._input(key, label, field, as_typed(now), words.get("", as_typed(field.default)))

    def choice(
        self, key: KeyPath, label: str, options: dict[str, str], now: str, chosen: Callable[[str], None]
    ) -> ui.select:
        now = next((option for option in options if plain_name(option) == plain_name(now)), now)
        select = ui.select(options | {now: options.get(now, now)}, label=label, value=now)
        select.props(f"{_LOOK} options-dense behavior=menu")
        select.props["virtual-scroll-slice-size"] = len(options) + 1  # so that a search of the page finds every option
        select.on_value_change(lambda event: chosen(event.value))
        self._slots[key] = _MessageSlot(select, label, partial(_set_error, select))
        return select

    def _input(self, key: KeyPath, label: str, field: FormField, text: str, placeholder: str) -> None:
        def edited(event: Any) -> None:
            self.set(key, (event.value or None) if field.kind is FieldKind.TEXT else typed(event.value))

        box = ui.input(label, value=text, placeholder=placeholder, on_change=edited).props(_LOOK)
        self._slots[key] = _MessageSlot(box, label, partial(_set_error, box))
        if key[0] != "career" and (stops := _SLIDER_STOPS.get(field.name)):
            _slider(box, label, stops)


def _set_error(element: ui.element, message: str | None) -> None:
    element.props["error"] = message is not None
    element.props["error-message"] = message


def _slider(box: ui.input, label: str, stops: list[int]) -> None:
    """Draw a slider that moves with the box. The box can also hold a number between its stops."""

    def position() -> int:
        with contextlib.suppress(BadValue):
            return min(bisect.bisect_left(stops, number(box.value, "plain")), len(stops) - 1)
        return 0

    def slid(event: Any) -> None:
        if event.value != position():
            box.value = str(stops[event.value])

    slider = ui.slider(min=0, max=len(stops) - 1, value=position(), on_change=slid).classes("slider")
    slider.props["aria-label"] = f"{label} slider"
    box.on_value_change(lambda: slider.set_value(position()))
