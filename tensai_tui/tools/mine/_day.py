"""A day's events, reminders, alarms and timers in one list, with its weather."""

import asyncio
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from tensai_tui.errors import TensaiError
from tensai_tui.i18n import _
from tensai_tui.language.display import format_day, format_moment
from tensai_tui.language.durations import format_duration
from tensai_tui.language.lexicon import is_a
from tensai_tui.reminders import timing
from tensai_tui.text import estimate_tokens, printable, shorten
from tensai_tui.tools import Card, Context, ToolError
from tensai_tui.tools.calendar._calendar_span import Span, parse_span
from tensai_tui.tools.calendar._kept import Kept, kept_events
from tensai_tui.tools.calendar._sources import calendar_sources
from tensai_tui.tools.calendar.agenda import refresh
from tensai_tui.tools.mine._finding import not_read
from tensai_tui.tools.results import RESULT_TOKENS
from tensai_tui.tools.things import CALENDAR, REMINDERS, may_read, sought

_CLOCK = "manage_clock"
_WEATHER_SECONDS = 12
_MOST_DAYS = 7


class Line(NamedTuple):
    """In the phone's own clock time."""

    at: datetime
    text: str
    is_over: bool = False


def span_of(ctx: Context, day: str) -> Span:
    """Whole days: a part of one stands for all of it. "My day" names none, and is today."""
    today = ctx.now.date()
    try:
        first, last = parse_span(day, ctx.now)[:2] if day else (today, today)
    except TensaiError:
        if not all(is_a("own_day", word) for word in sought(day, ctx.language)):
            raise
        first = last = today
    if (last - first).days >= _MOST_DAYS:
        raise ToolError(_("Name a day, or a week at most."))
    return Span(first, last)


def glance(ctx: Context) -> list[str]:
    """What is left of today, or else tomorrow, under a heading. It asks Android for nothing."""
    if not may_read(ctx, "my_day"):
        return []
    today = ctx.now.date()
    events = _calendar(ctx, Span(today, today + timedelta(1)))
    for heading, day in ((_("Today"), today), (_("Tomorrow"), today + timedelta(1))):
        if lines := [each.text for each in _lines(ctx, day, events) if not each.is_over]:
            return [f"{heading}, {format_day(day, today)}", *map(printable, lines)]
    return []


async def report(ctx: Context, card: Card, span: Span) -> str:
    calendar, weather = await asyncio.gather(_fresh(ctx, card, span), _weather(ctx, card, span))
    today, lines = ctx.now.date(), []
    for day in (span.first + timedelta(n) for n in range((span.last - span.first).days + 1)):
        if found := _lines(ctx, day, calendar):
            lines += [f"{format_day(day, today)}:", *(f"- {each.text}" for each in found)]
    lines = lines or [
        _("I have nothing for {days}.").format(days=span.describe(ctx.now)).replace("..", ".")
    ]
    notes = [calendar.caveat, weather]
    sources = {CALENDAR: _("the calendar"), REMINDERS: _("reminders")}
    if off := [name for tool, name in sources.items() if not may_read(ctx, tool)]:
        notes.insert(0, not_read(off))
    elif not calendar_sources(ctx.settings):
        notes.insert(0, _("No calendar is set: see Settings > Calendar."))
    # The notes come last, so they must not be what a cut removes.
    room, shown = RESULT_TOKENS - 20 - estimate_tokens(" ".join(notes)), lines[:1]
    while lines[len(shown) :] and estimate_tokens("\n".join(lines[: len(shown) + 1])) < room:
        shown.append(lines[len(shown)])
    if left := sum(line.startswith("- ") for line in lines[len(shown) :]):
        shown.append(_("and {count} more").format(count=left))
    return "\n".join([*shown, *filter(None, notes)])


def _calendar(ctx: Context, span: Span) -> Kept:
    return kept_events(ctx, span) if may_read(ctx, CALENDAR) else Kept([])


async def _fresh(ctx: Context, card: Card, span: Span) -> Kept:
    if may_read(ctx, CALENDAR):
        await refresh(
            ctx, card, [each.feed for each in calendar_sources(ctx.settings) if each.feed]
        )
    return await asyncio.to_thread(_calendar, ctx, span)


async def _weather(ctx: Context, card: Card, span: Span) -> str:
    if not may_read(ctx, "weather") or span.first != span.last or span.first < ctx.now.date():
        return ""
    from tensai_tui.tools.internet._forecast import plan_report

    try:
        async with asyncio.timeout(_WEATHER_SECONDS):
            return await plan_report(ctx, "", span.first.isoformat()).result(card)
    except TimeoutError:
        return _("No weather: it took too long.")
    except Exception as error:  # Whatever the service sent, it costs only this line.
        reason = error.message if isinstance(error, TensaiError) else type(error).__name__
        return _("No weather: {reason}").format(reason=shorten(reason, 160))


def _lines(ctx: Context, day: date, calendar: Kept) -> list[Line]:
    now, begin = ctx.now.replace(tzinfo=None), datetime.combine(day, time())
    lines = [
        Line(event.start, event.line(False, now.date()).removeprefix("- "), event.end < now)
        for event in calendar.events
        if event.start.date() <= day and (event.end > begin or event.start >= begin)
    ]
    if may_read(ctx, REMINDERS):
        lines += _reminders(ctx, day)
    if may_read(ctx, _CLOCK):
        lines += _clock(ctx, day)
    return sorted(lines)


def _reminders(ctx: Context, day: date) -> Iterator[Line]:
    for at, text in timing.on_day(ctx.store.reminders.all(), day, ctx.now):
        when = f"{at:%H:%M}" if at.date() == day else format_moment(at, ctx.now.date())
        kind = _("overdue") if at <= ctx.now else _("reminder")
        yield Line(at.replace(tzinfo=None), f"{when}: {shorten(text, 80)} ({kind})")


def _clock(ctx: Context, day: date) -> Iterator[Line]:
    """Only what tensai set: Clock tells nobody the rest."""
    eve = datetime.combine(day, time(), ctx.now.tzinfo) - timedelta(seconds=1)
    rings = [
        (at, alarm.label or _("Alarm"), _("alarm set by tensai"))
        for at, alarm in ctx.store.alarms.coming(max(ctx.now, eve))
    ]
    for timer in ctx.store.timers.current(ctx.timestamp):
        if (left := timer.left(ctx.timestamp)) > 0:
            end = datetime.fromtimestamp(ctx.timestamp + left, ctx.now.tzinfo)
            kind = _("timer of {length}").format(length=format_duration(timer.seconds))
            rings.append((end, timer.label or _("Timer"), kind))
    for at, label, kind in rings:
        if at.date() == day:
            yield Line(at.replace(tzinfo=None), f"{at:%H:%M}: {shorten(label, 60)} ({kind})")
