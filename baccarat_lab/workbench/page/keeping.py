"""Draw the dialogs that open and save configs."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from nicegui import ui

from ...errors import LabError
from ...system.shell import command_line
from ..draft import Draft
from ..files import Saving, configs_here, opened
from . import markup
from .form import text_button


class _Dialog:
    def __init__(self, heading: str) -> None:
        self.dialog = ui.dialog(value=True)
        self.dialog.on("hide", self.dialog.delete)
        self.dialog.props["aria-label"] = heading
        with self.dialog:
            self.body = ui.card().classes("dialog stack")
        with self.body:
            markup.shown(markup.heading(heading))


class OpenDialog(_Dialog):
    def __init__(self, take: Callable[[Draft], None]) -> None:
        super().__init__("Open a config")
        self._take = take
        names = configs_here()
        with self.body:
            said = "It takes the place of the work in this tab." if names else "The working folder has no configs yet."
            ui.label(said).classes("caption")
            self._choice = ui.select(names, label="Config", value=names[0] if names else None)
            self._choice.props("outlined dense options-dense behavior=menu autofocus").set_visibility(bool(names))
            self._message = ui.label().classes("message").props("role=alert")
            with ui.element().classes("buttons"):
                text_button("Open", self._open, look="unelevated").set_enabled(bool(names))
                text_button("Cancel", self.dialog.close, look="flat")

    def _open(self) -> None:
        try:
            draft = opened(Path(self._choice.value))
        except LabError as fault:
            self._message.text = str(fault)
        else:
            self.dialog.close()
            self._take(draft)


class SaveDialog(_Dialog):
    def __init__(self, draft: Draft, uploads: Path, fault: str) -> None:
        """Work with a `fault` can be saved too, so that it is not lost."""
        super().__init__("Save as a config")
        self._draft = draft
        self._uploads = uploads
        self._asked_about: list[Path] = []
        has_record = bool(draft.record.get("path"))
        plays_record = has_record and (draft.view == "shoes" or not Path(draft.record["path"]).is_relative_to(uploads))
        self._fault = fault
        with self.body:
            markup.shown(markup.paragraphs([fault and f"This config will not run as it is. {fault}"], "warning"))
        with self.body, ui.element().classes("stack") as self._form:
            self._name = ui.input("File name", value=draft.file or "my_system.yaml", on_change=self._forget)
            self._name.props("outlined dense autofocus").on("keydown.enter", lambda: self._save(may_replace=False))
            self._with_record = ui.checkbox("Play my shoes", value=plays_record)
            self._with_record.on_value_change(self._forget).set_visibility(has_record)
            self._message = ui.label().classes("message").props("role=alert")
            with ui.element().classes("buttons"):
                self._button = text_button("Save", lambda: self._save(may_replace=False), look="unelevated")
                self._replace = text_button("Replace", lambda: self._save(may_replace=True))
                text_button("Cancel", self.dialog.close, look="flat")
        self._forget()

    def _forget(self) -> None:
        self._asked_about = []
        self._message.text = ""
        self._replace.visible = False

    def _save(self, may_replace: bool) -> None:
        try:
            saving = Saving(self._draft, self._name.value, bool(self._with_record.value), self._uploads)
            if (there := saving.in_the_way()) and not (may_replace and there == self._asked_about):
                self._asked_about = there
                self._message.text = f"There is already {' and '.join(map(str, there))}. Replace, or use another name?"
                self._replace.visible = True
                return
            saving.write()
        except LabError as fault:
            self._message.text = str(fault)
            return
        self._draft.file = str(saving.path)
        with self._form.clear():
            ui.label(f"Saved {' and '.join(map(str, saving.paths))}.").props("role=status")
            if not self._fault:
                ui.label("To run it from a terminal:")
                ui.label(command_line(["lab", "backtest", self._draft.file])).classes("command")
            text_button("Done", self.dialog.close, look="unelevated autofocus")
