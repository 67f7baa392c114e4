"""Draw the view of a backtest on seeded shoes."""

from __future__ import annotations

from functools import partial

from ..draft import Draft
from ..work import jobs
from ..work.news import Finished, Job, Truth
from .extras import DOWNLOADS, EXACT, Extras
from .findings import Findings
from .work_bar import WorkBar


class TruthView:
    def __init__(self, draft: Draft, bar: WorkBar) -> None:
        self._draft = draft
        self._config = ""
        self._extras = Extras(bar, EXACT | DOWNLOADS)
        self._findings = Findings(draft, self._extras.draw)

    def job(self) -> Job:
        self._config = self._draft.as_yaml()
        return partial(jobs.truth, self._config)

    def outdate(self) -> None:
        self._findings.outdate()
        self._extras.withdraw()

    def take(self, news: object) -> None:
        if isinstance(news, Truth):
            self._findings.show(news)
        elif isinstance(news, Finished):
            self._extras.offer(self._config)
