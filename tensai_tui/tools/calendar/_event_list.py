"""The events of some days in words, with how fresh the files are and what could not be read."""

import json
import re
import sys
import time
from collections.abc import Iterable, Mapping
from datetime import date, datetime, timedelta, tzinfo
from pathlib import Path
from typing import Any, NamedTuple

from tensai_tui.i18n import N_, _
from tensai_tui.language.display import format_day, format_moment
from tensai_tui.language.kin import has_kin
from tensai_tui.language.lexicon import grammar, listed
from tensai_tui.settings.calendars import Feed
from tensai_tui.termux.process import NoAnswer, run
from tensai_tui.text import estimate_tokens, fold, shorten, words
from tensai_tui.tools import ToolError
from tensai_tui.tools.calendar._calendar_span import Span
from tensai_tui.tools.calendar._sources import age
from tensai_tui.tools.results import RESULT_TOKENS

#: For all files, within a tool's 30 s, and of processor time for one recurring event.
SECONDS = 18.0
SERIES_SECONDS = 2.0
NOTES_SHOWN = 3
UPCOMING_SHOWN = 5

_PROBLEMS = {
    "missing": N_("There is no file {name}. Check calendar.paths."),
    "denied": N_("Termux may not read {name}. For shared storage, run termux-setup-storage."),
    "empty_folder": N_("There is no .ics file in {name}."),
    "too_big": N_("{name} is over the limit of 20 MB. Export fewer years."),
    "encoding": N_("{name} is not UTF-8 text. Export it again as an .ics file in UTF-8, unzipped."),
    "broken": N_("{name} is not a whole iCalendar file. Export it again."),
    "slow": N_("{name} takes too long to read. Export fewer years."),
    "endless": N_('"{name}" was left out: its repeats take too long to work out.'),
    "bad_event": N_('"{name}" was left out: its dates are not valid.'),
    "bad_zone": N_('"{name}" was left out: its time zone is unknown.'),
}


class Event(NamedTuple):
    """In the phone's own clock time."""

    start: datetime
    timed: bool
    end: datetime
    title: str
    place: str
    #: The file has it end before it starts, so `end` is only its start again.
    has_doubtful_end: bool

    def line(self, dated: bool, today: date) -> str:
        """Not `dated` where the heading gives the one day."""
        last_day = max(self.start, self.end - timedelta(seconds=1)).date()
        if self.start.date() != last_day:
            if self.timed:
                ends = [format_moment(moment, today) for moment in (self.start, self.end)]
            else:
                ends = [format_day(day, today) for day in (self.start, last_day)]
            when = _("{first} to {last}").format(first=ends[0], last=ends[1])
        else:
            hours = dict.fromkeys(f"{moment:%H:%M}" for moment in (self.start, self.end))
            when = "-".join(hours) if self.timed else _("all day")
            if dated:
                when = f"{format_day(self.start, today)}, {when}"
        if self.has_doubtful_end:
            when += " " + _("(end unclear)")
        place = f" ({shorten(self.place, 50)})" if self.place.strip() else ""
        return f"- {when}: {shorten(self.title, 80) or _('(no title)')}{place}"


def _local(text: str, zone: tzinfo | None) -> datetime:
    moment = datetime.fromisoformat(text)
    return moment.astimezone(zone).replace(tzinfo=None) if moment.tzinfo else moment


def within(rows: list[list[Any]], span: Span, now: datetime) -> list[Event]:
    (begin, end), zone = span.bounds(now), now.tzinfo
    # A set, as a shared event is in several calendars.
    events = {
        Event(_local(start, zone), "T" in start, _local(stop, zone), *rest)
        for start, stop, *rest in rows
    }
    return sorted(
        event
        for event in events
        if event.start < end and (event.end > begin or event.start >= begin)
    )


def expansion(paths: list[str], first: date, last: date, seconds: float) -> tuple[list[str], str]:
    """The command that works out the events of some days, and its input."""
    request = {"paths": paths, "first": first.isoformat(), "last": last.isoformat()}
    limits = {"seconds": seconds, "series_seconds": SERIES_SECONDS}
    # -P keeps this folder's modules from hiding the standard library's.
    command = [sys.executable, "-P", str(Path(__file__).with_name("_ics.py"))]
    return command, json.dumps(request | limits)


def unread(found: dict[str, Any], feeds: Iterable[Feed]) -> list[str]:
    hosts = {str(feed.copy): feed.name for feed in feeds}
    return [_(_PROBLEMS[kind]).format(name=hosts.get(n, n)) for kind, n in found["problems"]]


async def _expand(paths: list[str], first: date, last: date) -> dict[str, Any]:
    command, request = expansion(paths, first, last, SECONDS)
    try:
        done = await run(command, stdin=request, timeout=SECONDS + 10)
    except NoAnswer:
        raise ToolError(_(_PROBLEMS["slow"]).format(name=", ".join(paths))) from None
    if done.code:
        raise ToolError(_("The calendar could not be read ({reason}).").format(reason=done.reason))
    return dict(json.loads(done.stdout))


def _some(notes: list[str], separator: str) -> str:
    more = _("and {count} more").format(count=len(notes) - NOTES_SHOWN)
    return separator.join(notes[:NOTES_SHOWN] + [more] * (len(notes) > NOTES_SHOWN))


def key_words_of(query: str) -> list[str]:
    """Few people write "appointment" in an appointment's title."""
    empty = {word for entry in listed("empty_word") for word in words(entry)}
    said = re.findall(r"[^\W_]+", query)
    return [
        word
        for word in said
        if fold(word) not in empty and not grammar("<any_event>").fullmatch(fold(word))
    ]


def _mentioned(event: Event, key_words: list[str]) -> list[str]:
    """Whatever their endings: "doctors" finds "Doctor", and "dentist" finds "Dentiste"."""
    known = words(f"{event.title} {event.place}")
    return [word for word in key_words if has_kin(fold(word), known)]


def _search(events: list[Event], query: str, span: Span, days: str) -> tuple[str, list[Event]]:
    """A heading, and the events that have the most words of `query`."""
    if not events:
        return _("No events for {days}.").format(days=days), []
    if not (wanted := key_words_of(query)):
        heading = _("Next events:") if span.is_upcoming else _("Events for {days}:")
        return heading.format(days=days), events
    hits = {event: _mentioned(event, wanted) for event in events}
    if most := max(map(len, hits.values())):
        events = [event for event in events if len(hits[event]) == most]
        found = dict.fromkeys(word for event in events for word in hits[event])
        heading = _('Events with "{words}", {days}:')
        return heading.format(words=" ".join(found), days=days), events
    heading = _('No event has "{words}" in its title or place, {days}.')
    heading = heading.format(words=" ".join(wanted), days=days)
    # It may well be there under another name.
    return (f"{heading} {_('That day has:')}", events) if span.first == span.last else (heading, [])


async def report(
    paths: list[str], span: Span, query: str, now: datetime, feeds: Mapping[Feed, str] = {}
) -> str:
    """`feeds` are the private addresses, each with why its copy could not be refreshed, if so."""
    copies = {feed.copy.name: feed for feed in feeds if feed.fetched is not None}
    paths = [*paths, *(str(feed.copy) for feed in copies.values())]
    found, today = await _expand(paths, span.first, span.last), now.date()
    unfetched = [
        f"{_('{host} was not fetched.').format(host=feed.name)} {why}"
        for feed, why in feeds.items()
        if feed.copy.name not in copies
    ]
    heading, events = _search(within(found["events"], span, now), query, span, span.describe(now))
    events = events[:UPCOMING_SHOWN] if span.is_upcoming else events
    problems = _some(unfetched + unread(found, feeds), " ")
    if problems and not events:
        raise ToolError(_("The calendar could not be read in full.") + " " + problems)
    sources = [
        f"{copies[name].name}, {age(copies[name], time.time())}"
        if name in copies
        else _("{name}, saved {day}").format(
            name=name, day=format_day(datetime.fromtimestamp(changed, now.tzinfo), today)
        )
        for name, changed in found["sources"]
    ]
    notes = [_("From {sources}.").format(sources=_some(sources, "; "))] if sources else []
    if reasons := list(dict.fromkeys(filter(None, map(feeds.get, copies.values())))):
        notes.append(_("No newer copy could be fetched.") + " " + _some(reasons, " "))
    notes += [_("Some events may be missing.") + " " + problems] if problems else []
    # The notes come last, so they must not be what a cut removes.
    room = RESULT_TOKENS - 20 - estimate_tokens(" ".join([heading, *notes]))
    lines: list[str] = []
    for event in events:
        line = event.line(span.first != span.last, today)
        if (room := room - estimate_tokens(line) - 1) < 0:
            lines.append(_("and {count} more").format(count=len(events) - len(lines)))
            break
        lines.append(line)
    # A French month may end with a full stop of its own.
    return re.sub(r"(?<=\w)\.\.(?=\s|$)", ".", "\n".join([heading, *lines, *notes]))
