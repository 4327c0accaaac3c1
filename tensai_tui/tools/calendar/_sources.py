"""Where the calendar is read from: the user's files, and the copies kept of private addresses."""

from typing import NamedTuple

from tensai_tui.i18n import _, ngettext
from tensai_tui.settings import Settings
from tensai_tui.settings.calendars import Feed, feeds


class Source(NamedTuple):
    #: An .ics file or a folder of them. A copy is not there until its first fetch.
    path: str
    #: What it is a copy of, if it is one. Show `feed.name`, never the path.
    feed: Feed | None = None


def calendar_sources(settings: Settings) -> list[Source]:
    """Every one of them, with no network. Empty if no calendar is set."""
    copies = [Source(str(feed.copy), feed) for feed in feeds()]
    return [*map(Source, settings["calendar.paths"]), *copies]


def age(feed: Feed, now: float) -> str:
    if (fetched := feed.fetched) is None:
        return _("not fetched yet")
    minutes = int(now - fetched) // 60
    if minutes < -1:  # The clock was set back.
        return _("fetched at an unknown time")
    if minutes < 1:
        return _("fetched just now")
    if minutes < 60:
        return _("fetched {count} min ago").format(count=minutes)
    if minutes < 24 * 60:
        return _("fetched {count} h ago").format(count=minutes // 60)
    days = minutes // (24 * 60)
    return ngettext("fetched {count} day ago", "fetched {count} days ago", days).format(count=days)
