"""The calendar with no network and no wait: its repeats are worked out once, and kept."""

import json
import os
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from tensai_tui import paths
from tensai_tui.i18n import _
from tensai_tui.settings.calendars import events_file
from tensai_tui.tools import Context
from tensai_tui.tools.calendar import _event_list
from tensai_tui.tools.calendar._calendar_span import YEAR, Span
from tensai_tui.tools.calendar._event_list import Event
from tensai_tui.tools.calendar._sources import age, calendar_sources

PAST = timedelta(60)
#: Worked out beyond the year, so that what is kept still serves on the days that follow.
_SPARE = timedelta(30)
#: Within the 10 s of a local tool.
_SECONDS = 7.0
_OLD_SECONDS = 86400


class Kept(NamedTuple):
    events: list[Event]
    #: Why some may be missing or out of date.
    caveat: str = ""


def kept_events(ctx: Context, span: Span | None = None) -> Kept:
    """Those of `span`, or of the last two months and the coming year."""
    today, sources = ctx.now.date(), calendar_sources(ctx.settings)
    usual = Span(today - PAST, today + YEAR)
    span = span or usual
    feeds = [each.feed for each in sources if each.feed]
    notes = [
        f"{feed.name}, {age(feed, ctx.timestamp)}."
        for feed in feeds
        if ctx.timestamp - (feed.fetched or 0) > _OLD_SECONDS
    ]
    names = [each.path for each in sources if not each.feed or each.feed.fetched is not None]
    if not names:
        events_file().unlink(missing_ok=True)
        found: dict[str, Any] = {"events": [], "problems": []}
    elif usual.first <= span.first and span.last <= usual.last:
        found = _remembered(names, usual.first, usual.last)
    else:
        found = _expanded(names, span.first, span.last)
    notes += _event_list.unread(found, feeds)[:1]
    if found.get("has_died"):
        notes.append(_("The calendar could not be read in full."))
    caveat = " ".join([_("Some events may be missing."), *notes]) if notes else ""
    return Kept(_event_list.within(found["events"], span, ctx.now), caveat)


def _remembered(names: list[str], first: date, last: date) -> dict[str, Any]:
    stamp = repr([names, *_versions(names)])
    with suppress(OSError, ValueError, KeyError, TypeError):
        kept = json.loads(events_file().read_bytes())
        if (
            kept["stamp"] == stamp
            and timedelta() <= first - date.fromisoformat(kept["first"]) <= _SPARE
        ):
            return dict(kept)
    found = _expanded(names, first, last + _SPARE)
    # These can pass with no change to any file.
    is_passing = any(kind in ("slow", "denied") for kind, _name in found["problems"])
    if not (is_passing or found.get("has_died")):
        kept = found | {"stamp": stamp, "first": first.isoformat()}
        with suppress(OSError):
            paths.write_atomically(events_file(), json.dumps(kept).encode())
    return found


def _versions(names: list[str]) -> Iterator[tuple[str, int, int]]:
    for name in names:
        path = Path(os.path.expandvars(os.path.expanduser(name)))  # noqa: PTH111
        for file in [path, *sorted(path.rglob("*.[iI][cC][sS]"))]:
            with suppress(OSError):
                status = file.stat()
                yield str(file.absolute()), status.st_ctime_ns, status.st_size


def _expanded(names: list[str], first: date, last: date) -> dict[str, Any]:
    command, request = _event_list.expansion(names, first, last, _SECONDS)
    try:
        done = subprocess.run(
            command, input=request, capture_output=True, text=True, timeout=_SECONDS + 2, check=True
        )
    except subprocess.TimeoutExpired:
        return {"events": [], "problems": [("slow", name) for name in names]}
    except subprocess.CalledProcessError:  # Android may have killed it: no file is to blame.
        return {"events": [], "problems": [], "has_died": True}
    return dict(json.loads(done.stdout))
