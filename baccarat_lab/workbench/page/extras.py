"""Offer what can be asked for once a backtest is whole: the exact answer, the ceiling and the downloads."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial

from nicegui import ui

from ..work import jobs
from ..work.news import Download, Exactly, Fault, Finished
from . import markup
from .form import sentence, text_button
from .settings import in_the_forms_words
from .work_bar import Stopped, WorkBar

Question = Callable[[str, jobs.Bench], Iterable[object]]

EXACT: dict[str, Question] = {"Work it out exactly": jobs.exact, "What is the best possible?": jobs.ceiling}
DOWNLOADS: dict[str, Question] = {"Download the report": jobs.report, "Download the CSVs": jobs.csvs}


class Extras:
    def __init__(self, bar: WorkBar, questions: dict[str, Question]) -> None:
        self._bar = bar
        self._questions = questions
        self._config = ""
        self._buttons: list[ui.button] = []
        self._answers: dict[str, ui.html] = {}

    def draw(self) -> None:
        with ui.element().classes("buttons"):
            for text in self._questions:
                icon = "download" if text in DOWNLOADS else "functions"
                self._buttons.append(text_button(text, partial(self._ask, text), icon))
        self._answers = {
            text: markup.shown().classes("card extra").props("aria-live=polite") for text in self._questions
        }
        self.withdraw()

    def offer(self, config: str) -> None:
        self._config = config
        self._enable(True)

    def withdraw(self) -> None:
        self._enable(False)
        for answer in self._answers.values():
            answer.visible = False

    def _enable(self, is_on: bool) -> None:
        for button in self._buttons:
            button.enabled = is_on

    def _ask(self, text: str) -> None:
        self._enable(False)
        self._answers[text].visible = False
        self._bar.ask(partial(self._questions[text], self._config), partial(self._take, self._answers[text]))

    def _take(self, answer: ui.html, news: object) -> None:
        if isinstance(news, Download):
            ui.download.file(news.path)
        elif isinstance(news, Exactly):
            said = markup.paragraphs([news.answer], "lead")
            remarks = markup.paragraphs(news.remarks, "caption")
            answer.content = markup.joined([markup.heading(news.heading, 3), said, markup.table(news.listing), remarks])
        elif isinstance(news, Fault):
            answer.content = markup.joined([markup.paragraphs([sentence(in_the_forms_words(news).message)], "note")])
        if isinstance(news, Exactly | Fault):
            answer.visible = True
            ui.run_javascript(f"setTimeout(() => getHtmlElement({answer.id}).scrollIntoView({{block: 'nearest'}}), 50)")
        if isinstance(news, Finished | Fault | Stopped):
            self._enable(True)
