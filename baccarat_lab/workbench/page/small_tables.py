"""Edit steps and rules as small tables."""

from __future__ import annotations

from functools import partial
from typing import Any

from nicegui import ui

from ...config.source import Invalid, Plain
from ...config.values import convert
from ...errors import KeyPath
from ..draft import Rows, as_typed, typed
from ..fields import FieldKind, FormField
from .form import Form, focus, icon_button, text_button, title_of

_COLUMNS = {
    FieldKind.STEPS: ("Step",),
    FieldKind.RULES: ("When", "Then"),
    FieldKind.RULES_BY_STEP: ("At", "When", "Then"),
}
_MOST_ROWS = 60  # more are left as text


def edit(form: Form, key: KeyPath, field: FormField) -> None:
    """Draw a value as a table if it fits one, and otherwise as a field."""
    value = form.draft.get(key)
    rows = _rows_of(field.default if value is None else value, field.kind) if field.kind in _COLUMNS else None
    if rows is None or len(rows) > _MOST_ROWS:
        form.field(key, field)
    else:
        _SmallTable(form, key, field, rows)


def _rows_of(value: Any, kind: FieldKind) -> Rows | None:
    """Return a value as rows, or None for what no table can show, such as a sweep."""
    if isinstance(value, Rows) or not value:
        return Rows(value or [])
    if kind is FieldKind.STEPS:
        try:
            items = value if isinstance(value, list) else convert(value, list[str], ())
        except Invalid:
            return None
        assert isinstance(items, list)
        return Rows([as_typed(item)] for item in items)
    if not isinstance(value, dict) or "sweep" in value:
        return None
    if kind is FieldKind.RULES:
        return Rows([as_typed(when), as_typed(then)] for when, then in value.items())
    inner = {as_typed(at): _rows_of(rules, FieldKind.RULES) for at, rules in value.items()}
    return None if None in inner.values() else Rows([at, *row] for at, rows in inner.items() for row in rows or ())


class _SmallTable:
    def __init__(self, form: Form, key: KeyPath, field: FormField, rows: Rows) -> None:
        self._form = form
        self._key = key
        self._rows = rows
        self._title = title_of(field.name)
        self._columns = _COLUMNS[field.kind]
        self._has_steps = field.kind is FieldKind.STEPS
        with ui.element("fieldset").classes("wide small-table"):
            with ui.element("legend"):
                ui.label(self._title)
            self._body = ui.element().classes("steps" if self._has_steps else "rules")
            with ui.element().classes("buttons"):
                said = "Add a step" if self._has_steps else "Add a rule"
                self._add_button = text_button(said, self._add, "add", "flat dense")
                if self._has_steps:
                    text_button("Drop the last", partial(self._remove, -1), "remove", "flat dense")
            form.message_for(key, self._title)
        self._draw()

    def _draw(self, focus_last: bool = False) -> None:
        self._form.unmark()
        with self._body.clear():
            for number, row in enumerate(self._rows, 1):
                with ui.element().classes("line"):
                    for at, column in enumerate(self._columns):
                        box = ui.input(str(number) if self._has_steps else column, value=row[at])
                        box.props("outlined dense stack-label no-error-icon hide-bottom-space").on_value_change(
                            partial(self._edited, row, at)
                        )
                        box.props["aria-label"] = f"{self._title} {number}{'' if self._has_steps else f': {column}'}"
                        box.props["autofocus"] = focus_last and at == 0 and number == len(self._rows)
                    if self._has_steps:
                        self._form.message_by((*self._key, number - 1), box, f"Step {number}")
                    else:
                        icon_button("close", f"Remove rule {number}", partial(self._remove, number - 1))

    def _edited(self, row: list[str], at: int, event: Any) -> None:
        row[at] = event.value
        self._keep()

    def _add(self) -> None:
        last_step = list(self._rows[-1]) if self._rows else ["1"]
        self._rows.append(last_step if self._has_steps else [""] * len(self._columns))
        self._draw(focus_last=True)
        self._keep()

    def _remove(self, at: int) -> None:
        if self._rows:
            del self._rows[at]
            if not self._has_steps:
                focus(self._add_button)
            self._draw()
            self._keep()

    def _keep(self) -> None:
        steps = [typed(row[0]) or Plain("") for row in self._rows]
        self._form.set(self._key, steps if self._has_steps else self._rows)
