"""Define what the page asks of each of its three views."""

from __future__ import annotations

from typing import Protocol

from ..work.news import Job


class PageView(Protocol):
    def job(self) -> Job | None:
        """Return what works it out, or None while there is nothing to. Raise ConfigError."""

    def outdate(self) -> None:
        """Mark what is shown as out of date, since the draft has changed."""

    def take(self, news: object) -> None:
        """Show something that the view's job has sent."""
