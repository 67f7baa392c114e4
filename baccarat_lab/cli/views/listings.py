"""Print a table, with what is said under it."""

from __future__ import annotations

from ...report.listings import Listing
from .. import terminal


def show_listing(listing: Listing) -> None:
    if not listing.lines:
        return
    terminal.say()
    terminal.table(listing.headers, listing.lines, listing.left)
    if listing.caption:
        terminal.say(listing.caption, "dim")
    if listing.warning:
        terminal.say(listing.warning, "yellow")
