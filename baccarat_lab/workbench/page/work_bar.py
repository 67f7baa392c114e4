"""Start a page's jobs, show how they are getting on, and let them be stopped."""

from __future__ import annotations

from collections.abc import Callable

from nicegui import ui

from ..runner import Listener, Runner
from ..work.news import Fault, Finished, Job, Working
from .form import text_button


class WorkBar:
    """A `WorkBar` shows the progress of the current job. `again` starts over what was stopped."""

    def __init__(self, runner: Runner, again: Callable[[], None]) -> None:
        self._runner = runner
        self._listener: Listener | None = None
        with ui.element().classes("work-bar") as self._bar:
            self._said = ui.label().props("role=status")
            self._progress = ui.linear_progress(show_value=False).props("instant-feedback rounded aria-label=Progress")
            self._stop = text_button("Stop", self._stopped, look="flat dense")
            self._again = text_button("Start again", again, look="flat dense")
        self._show("Working…", is_busy=True)

    def ask(self, job: Job, listener: Listener) -> None:
        self._listener = listener
        self._show("Working…", is_busy=True)
        self._runner.ask(job, self._take)

    def drop(self, is_busy: bool) -> None:
        """Cancel the current job, which is out of date."""
        self._runner.ask(None)
        self._show("Working…" if is_busy else "", is_busy)

    def _take(self, news: object) -> None:
        if isinstance(news, Working):
            self._said.text = f"{news.stage}…"
            self._progress.props["indeterminate"] = not news.done
            self._progress.value = news.done / max(news.total, 1)
        elif isinstance(news, Finished | Fault):
            self._show("", is_busy=False)
        if self._listener:
            with self._bar:
                self._listener(news)

    def _stopped(self) -> None:
        self._runner.ask(None)
        self._show("Stopped.", is_busy=False)
        self._again.visible = True
        if self._listener:
            self._listener(Stopped())

    def _show(self, said: str, is_busy: bool) -> None:
        self._said.text = said
        self._progress.props["indeterminate"] = True
        self._progress.visible = self._stop.visible = is_busy
        self._again.visible = False
        self._bar.props["aria-busy"] = str(is_busy).lower()


class Stopped:
    """`Stopped` says that the user ended the job."""
